"""A file that arrives in pieces."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from campaigns.jobs import files, tasks
from campaigns.jobs.models import Piece, StoredFile
from tests.archives.campaigns import FROZEN
from tests.helpers.factories import UserFactory
from tests.helpers.tab import Tab

ARCHIVE = (FROZEN / "anygame-3.json").read_bytes()
PIECE = len(ARCHIVE) // 3 + 1


@pytest.fixture
def send(client, owner, monkeypatch):
    monkeypatch.setattr(files, "PIECE", PIECE)
    client.force_login(owner)

    def send(start, **changed):
        piece = SimpleUploadedFile("piece", changed.pop("piece", ARCHIVE[start : start + PIECE]))
        fields = {"key": "1 a.json", "name": "a.json", "size": len(ARCHIVE), "start": start, "piece": piece}
        return client.post(reverse("upload-piece"), fields | changed).json()

    return send


def finish(user, number):
    form = Tab(user).get(reverse("import")).form("#import-form")
    return form.send(form.data() | {"uploaded": number})


def test_pieces_that_come_twice_or_too_soon_make_one_file(owner, send):
    answers = [send(start) for start in (0, 0, 2 * PIECE, PIECE, 0, 2 * PIECE, 2 * PIECE)]
    assert [each["received"] for each in answers] == [PIECE] * 3 + [2 * PIECE] * 2 + [len(ARCHIVE)] * 2
    assert "is imported." in finish(owner, answers[0]["upload"]).text()
    assert not Piece.objects.exists()


def test_neither_half_a_file_nor_anothers_is_imported(owner, send):
    number = send(0)["upload"]
    assert "no longer here" in finish(owner, number).error_beside("file")
    send(PIECE), send(2 * PIECE)
    assert "no longer here" in finish(UserFactory(), number).error_beside("file")


@pytest.mark.parametrize(
    ("changed", "words"),
    [({"size": 2**40}, "larger than 2,252 MB"), ({"piece": b"a"}, "Every piece"), ({"size": 5}, "Every piece")],
)
def test_a_bad_piece_is_refused_in_words(send, changed, words):
    assert words in send(0, **changed)["error"]
    assert not StoredFile.objects.exists()


def test_an_abandoned_upload_gives_way_to_a_new_one_and_one_under_way_does_not(send, settings):
    settings.IMPORT_SIZE = len(ARCHIVE)
    send(0, key="first"), send(0, key="second")
    assert "fill the room" in send(0, key="third")["error"]
    StoredFile.objects.filter(key="first").update(written_at=timezone.now() - timedelta(minutes=2))
    assert send(0, key="third")["received"] == PIECE
    assert sorted(StoredFile.objects.values_list("key", flat=True)) == ["second", "third"]


def test_an_upload_that_nobody_finishes_goes_after_a_day(send):
    send(0)
    for hours, count in ((23, 1), (25, 0)):
        StoredFile.objects.update(written_at=timezone.now() - timedelta(hours=hours))
        tasks.sweep.call_local()
        assert Piece.objects.count() == count


def test_the_page_names_the_limit_without_javascript(tab):
    assert "without JavaScript only 25 MB" in tab.get(reverse("import")).text("noscript")

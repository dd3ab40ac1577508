"""An account's layouts."""

import io
import json
from zipfile import ZipFile

import pytest
from django.urls import reverse

from campaigns.archive import account
from campaigns.archive.refusals import BadArchive
from campaigns.games.anygame.layouts import LAYOUTS
from campaigns.games.anygame.rules.layouts import LAYOUT_FILE, Layout
from campaigns.games.anygame.rules.starters import STARTERS
from campaigns.jobs.work import Work
from campaigns.journal import quota
from campaigns.play.account_data import MAX_KEPT
from tests.helpers.anygame_stages import blank, with_parts
from tests.helpers.factories import UserFactory
from tests.helpers.tab import Tab, state_of

PLAIN = STARTERS["journal"].layout


def names(owner):
    return [each.name for each in LAYOUTS.of_owner(owner.pk)]


def bring(tab, content):
    page = tab.get(reverse("layouts")).form("main form").upload("Bring it in", "sheet.json", content)
    return tab.get(reverse("layouts")) if page.status == 302 else page


def test_one_is_saved_downloaded_brought_in_by_a_friend_and_used(tab, owner):
    campaign, friend = with_parts(owner), Tab(UserFactory())
    assert (
        "among your layouts"
        in tab.sheet(campaign).follow("Save the layout").press("Save it", {"name": "A/smith"}).text()
    )
    file = tab.get(reverse("layouts")).follow("Download", "main").response
    assert 'filename="A smith.json"' in file["Content-Disposition"]
    bring(friend, file.content)
    theirs = blank(friend.client.get(reverse("layouts")).wsgi_request.user)
    page = friend.card(theirs, "add-sheet")
    page.press("Add the sheet", {"name": "Osk", "layout": page.soup.select_one("[name=layout]")["value"]})
    ours, made = (state_of(each).sheets[0].parts for each in (campaign, theirs))
    assert [(each.kind, each.name) for each in made] == [(each.kind, each.name) for each in ours]
    tab.get(reverse("layouts")).follow("Delete").press("Delete it")
    assert (names(owner), names(theirs.owner)) == ([], ["A/smith"])


def test_none_is_replaced_and_none_is_kept_twice(tab, owner):
    other = Layout(name=PLAIN.name.upper(), parts=())
    for layout in (PLAIN, PLAIN, other, other):
        bring(tab, LAYOUT_FILE.write(layout))
    assert names(owner) == ["A plain journal", "A PLAIN JOURNAL (2)"]


def test_a_refusal_names_its_cause(tab, owner, settings):
    assert "At parts[0].kind" in bring(tab, LAYOUT_FILE.write(PLAIN).replace(b'"text"', b'"prose"')).error_beside(
        "file"
    )
    LAYOUTS.add(owner.pk, [Layout(name=str(at), parts=()) for at in range(MAX_KEPT)])
    assert "at most 100 layouts" in bring(tab, LAYOUT_FILE.write(PLAIN)).error_beside("file")
    LAYOUTS.of_owner(owner.pk)[0].delete()
    quota.recount(owner.pk)
    settings.QUOTA = quota.use(owner.pk).used
    assert "Your account has used" in bring(tab, LAYOUT_FILE.write(PLAIN)).error_beside("file")
    assert len(names(owner)) == MAX_KEPT - 1


def test_an_accounts_zip_carries_them_and_a_bad_one_changes_nothing(owner):
    LAYOUTS.add(owner.pk, [PLAIN])
    packed, heir = io.BytesIO(), UserFactory()
    account.pack(owner, packed, Work())
    manifest, spoilt = json.loads(ZipFile(packed).read("manifest.json")), io.BytesIO()
    manifest["kept"]["anygame"].append({"name": "", "parts": []})
    with ZipFile(spoilt, "w") as file:
        file.writestr("manifest.json", json.dumps(manifest))
    with pytest.raises(BadArchive, match=r"At kept.anygame\[1\].name: A layout needs a name"):
        account.import_account(heir, spoilt, Work())
    assert names(heir) == []
    account.import_account(heir, packed, Work())
    assert list(LAYOUTS.contents(heir.pk)) == [PLAIN]

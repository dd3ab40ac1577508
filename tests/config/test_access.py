"""Every address, as its owner, as another account and signed out."""

from uuid import uuid4

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from campaigns.games.anygame.layouts import LAYOUTS
from campaigns.games.anygame.rules.layouts import Layout
from campaigns.games.postfactum.rules.facts import Departed
from campaigns.games.postfactum.rules.settings import Setting
from campaigns.games.postfactum.settings import SETTINGS
from campaigns.library import catalogue
from campaigns.rulesets import sample, shelf
from tests.helpers.anygame_stages import with_parts
from tests.helpers.factories import UserFactory
from tests.helpers.stages import campaign_at, enrol, jot, shelve, tell
from tests.helpers.tab import HTMX, Tab, rolled_back, state_of, stored, url
from tests.pictures.making import add, shown

PUBLIC, ACCOUNT, OWNED, BINNED = "public", "any account", "its owner", "its owner, from the bin"
SHELVED = "the owner of the table, the ruleset, the layout or the job"

# Who may use each route, and the owner's answers to a GET and to an empty POST.
ROUTES = {
    "front": (PUBLIC, 302, 405),
    "rules": (PUBLIC, 200, 405),
    "game-rules": (PUBLIC, 200, 405),
    "credits": (PUBLIC, 200, 405),
    "theme": (PUBLIC, 405, 302),
    "read": (PUBLIC, 200, 405),
    "read-chapter": (PUBLIC, 200, 405),
    "read-entry": (PUBLIC, 302, 405),
    "read-portrait": (PUBLIC, 200, 405),
    "read-cast": (PUBLIC, 200, 405),
    "read-chronicle": (PUBLIC, 200, 405),
    "read-feed": (PUBLIC, 200, 405),
    "read-news": (PUBLIC, 200, 405),
    "read-picture": (PUBLIC, 200, 405),
    "account_signup": (PUBLIC, 302, 302),
    "invitation": (PUBLIC, 302, 302),
    "account_login": (PUBLIC, 302, 302),
    "account_logout": (PUBLIC, 200, 302),
    "account_inactive": (PUBLIC, 200, 405),
    "account_change_password": (ACCOUNT, 200, 200),
    "account_email": (ACCOUNT, 200, 422),
    "send-confirmation": (ACCOUNT, 405, 302),
    "account_confirm_email": (ACCOUNT, 200, 302),
    "delete-account": (ACCOUNT, 200, 422),
    "account_reset_password": (PUBLIC, 200, 200),
    "account_reset_password_done": (PUBLIC, 200, 405),
    "account_reset_password_from_key": (PUBLIC, 200, 200),
    "health": (PUBLIC, 200, 405),
    "manifest": (PUBLIC, 200, 405),
    "service-worker": (PUBLIC, 200, 405),
    "no-connection": (PUBLIC, 200, 405),
    "outbox": (ACCOUNT, 401, 401),
    "offline-copy": (OWNED, 200, 405),
    "account": (ACCOUNT, 200, 405),
    "job": (SHELVED, 200, 405),
    "job-file": (SHELVED, 200, 405),
    "stop-job": (SHELVED, 405, 302),
    "remove-job": (SHELVED, 405, 302),
    "upload-piece": (ACCOUNT, 405, 422),
    "shelf": (ACCOUNT, 200, 405),
    "archive": (ACCOUNT, 200, 405),
    "bin": (ACCOUNT, 200, 405),
    "new-campaign": (ACCOUNT, 200, 422),
    "import": (ACCOUNT, 200, 422),
    "import-journal": (ACCOUNT, 302, 302),
    "download-account": (ACCOUNT, 200, 405),
    "download-archive": (OWNED, 200, 405),
    "play": (OWNED, 200, 405),
    "move": (OWNED, 200, 409),
    "preview-move": (OWNED, 405, 200),
    "undo": (OWNED, 405, 409),
    "redo": (OWNED, 405, 409),
    "go-back": (OWNED, 200, 409),
    "branch": (OWNED, 200, 302),
    "sheet": (OWNED, 200, 405),
    "switch-dice": (OWNED, 405, 302),
    "pin": (OWNED, 405, 200),
    "manage": (OWNED, 200, 422),
    "archive-campaign": (OWNED, 405, 302),
    "unarchive-campaign": (OWNED, 405, 302),
    "bin-campaign": (OWNED, 405, 302),
    "restore-campaign": (BINNED, 405, 302),
    "destroy-campaign": (BINNED, 200, 302),
    "chronicle": (OWNED, 200, 405),
    "forecast": (OWNED, 200, 405),
    "advice": (OWNED, 200, 405),
    "departure-forecast": (OWNED, 200, 405),
    "switch-forecast": (OWNED, 405, 302),
    "journal": (OWNED, 200, 405),
    "unwritten": (OWNED, 200, 405),
    "entry": (OWNED, 302, 405),
    "note": (OWNED, 302, 422),
    "edit-note": (OWNED, 200, 405),
    "keep-note": (OWNED, 405, 302),
    "move-note": (OWNED, 200, 422),
    "delete-note": (OWNED, 200, 409),
    "versions": (OWNED, 200, 302),
    "add-note": (OWNED, 200, 405),
    "tell": (OWNED, 200, 405),
    "preview-note": (OWNED, 405, 200),
    "draft": (OWNED, 405, 200),
    "recover": (OWNED, 200, 405),
    "contents": (OWNED, 200, 405),
    "catch-up": (OWNED, 200, 405),
    "search": (ACCOUNT, 200, 405),
    "search-campaign": (OWNED, 200, 405),
    "cast": (OWNED, 200, 405),
    "add-subject": (OWNED, 200, 422),
    "find-subject": (OWNED, 302, 405),
    "subject": (OWNED, 200, 405),
    "cast-names": (OWNED, 200, 405),
    "keep-subject": (OWNED, 405, 302),
    "list-subject": (OWNED, 405, 302),
    "previously": (OWNED, 200, 302),
    "edit-subject": (OWNED, 200, 422),
    "delete-subject": (OWNED, 200, 302),
    "edit-entry": (OWNED, 200, 302),
    "add-heading": (OWNED, 200, 422),
    "pictures": (OWNED, 200, 422),
    "picture": (OWNED, 200, 302),
    "picture-file": (OWNED, 200, 405),
    "delete-picture": (OWNED, 200, 302),
    "cover": (OWNED, 200, 422),
    "portrait": (OWNED, 302, 302),
    "pin-picture": (OWNED, 405, 302),
    "edition": (OWNED, 200, 422),
    "share": (OWNED, 200, 302),
    "download": (OWNED, 200, 405),
    "revoke-link": (OWNED, 405, 302),
    "move-link": (OWNED, 200, 409),
    "switch-private": (OWNED, 405, 302),
    "show-entry": (OWNED, 405, 302),
    "private-name": (OWNED, 200, 302),
    "tables": (ACCOUNT, 200, 405),
    "new-table": (ACCOUNT, 200, 422),
    "table": (SHELVED, 200, 405),
    "edit-table": (SHELVED, 200, 422),
    "delete-table": (SHELVED, 200, 302),
    "pin-table": (SHELVED, 405, 302),
    "download-table": (SHELVED, 200, 405),
    "table-collection": (SHELVED, 200, 302),
    "delete-collection": (SHELVED, 200, 302),
    "choose-collections": (OWNED, 200, 302),
    "copy-tables": (SHELVED, 405, 302),
    "rulesets": (ACCOUNT, 200, 422),
    "ruleset": (SHELVED, 200, 405),
    "ruleset-entry": (SHELVED, 200, 405),
    "download-ruleset": (SHELVED, 200, 405),
    "delete-ruleset": (SHELVED, 200, 302),
    "layouts": (ACCOUNT, 200, 422),
    "download-layout": (SHELVED, 200, 405),
    "delete-layout": (SHELVED, 200, 302),
    "save-layout": (OWNED, 200, 422),
    "settings": (ACCOUNT, 200, 422),
    "download-setting": (SHELVED, 200, 405),
    "delete-setting": (SHELVED, 200, 302),
    "keep-setting": (OWNED, 200, 422),
    "title-entry": (OWNED, 405, 302),
    "reopen": (OWNED, 405, 409),
}
# Where a public route answers otherwise to someone who is signed out.
SIGNED_OUT = {
    ("front", "GET"): 200,
    ("account_signup", "GET"): 200,
    ("account_signup", "POST"): 200,
    ("invitation", "GET"): 200,
    ("invitation", "POST"): 200,
    ("account_login", "GET"): 200,
    ("account_login", "POST"): 200,
    ("account_logout", "GET"): 302,
}


def routes(resolver=None, parameters=()):
    for each in (resolver or get_resolver()).url_patterns:
        named = (*parameters, *each.pattern.regex.groupindex)
        if getattr(each, "namespace", None) == "admin":
            # test_admin.py goes through these.
            continue
        if isinstance(each, URLResolver):
            yield from routes(each, named)
        else:
            yield each.name, named


def ask(user, method, address, headers=None):
    """Rolled back, so that each request finds the same world."""
    with rolled_back():
        client = Client()
        if user:
            client.force_login(user)
        response = client.generic(method, address, headers=headers)
        if response.streaming:
            response.streaming_content = [response.getvalue()]
        return response


def test_every_route_is_classified():
    assert sorted(str(name) for name, _ in routes()) == sorted(ROUTES)


@pytest.mark.slow
def test_every_route_answers_owner_stranger_and_anonymous(owner, subtests):
    stranger = UserFactory()
    campaign, binned = campaign_at(owner, "road"), campaign_at(owner, "empty")
    binned.binned_at = timezone.now()
    binned.save()
    link = campaign.share_links.create()
    values = {
        "key": campaign.game,
        "name": "face",
        "number": campaign.entries.exclude(chapter="").last().number,
        "note_code": tell(campaign, "A rider came.").code,
        "link": link.pk,
        "token": link.token,
    }
    # Where a parameter means something else.
    subject = enrol(campaign, "Voss")
    special = {name: {"number": subject.number} for name in ("subject", "edit-subject", "delete-subject")}
    special["list-subject"] = special["pin-picture"] = special["subject"]
    special["private-name"] = {"number": enrol(campaign, "Vashti", private=True).number}
    picture = add(campaign)
    jot(campaign, shown(picture))
    special |= {name: {"key": picture.key} for name in ("picture", "picture-file", "delete-picture", "read-picture")}
    values["size"] = 320
    special["departure-forecast"] = {"number": campaign.entries.get(kind=Departed.kind).number}
    special["draft"] = {"key": uuid4()}
    table = shelve(owner, "Weather\n\n1 Rain\n2 Sun")
    special |= {name: {"key": table.code} for name, (who, *_) in ROUTES.items() if who == SHELVED}
    (collected,) = catalogue.add(owner.pk, [table.table], "Skies")
    special["table-collection"] = special["delete-collection"] = {"key": collected.collection.code}
    special |= {name: {} for name in ROUTES if "ruleset" in name or name == "copy-tables"}
    values |= {"short": shelf.add(owner.pk, sample.data("saltmarsh")).short, "id": "move:saltmarsh/fate/pay_the_cost"}
    (layout,), built = LAYOUTS.add(owner.pk, [Layout(name="Bare", parts=())]), with_parts(owner)
    special["download-layout"] = special["delete-layout"] = {"key": layout.code}
    (setting,) = SETTINGS.add(owner.pk, [Setting(name="Bare")])
    special["download-setting"] = special["delete-setting"] = {"key": setting.code}
    special["save-layout"] = {"code": built.code, "number": state_of(built).sheets[0].number}
    Tab(owner).client.get(url("download", campaign, format="markdown"))
    special |= {name: {"code": owner.jobs.get().code} for name in ROUTES if "job" in name}
    values["extension"] = "csv"
    values["uidb36"] = values["invitation"] = "0"
    for name, parameters in routes():
        who, *expected = ROUTES[name]
        assert ("code" in parameters) == (who in (OWNED, BINNED) or "job" in name), name
        values["code"] = (binned if who == BINNED else campaign).code
        address = reverse(name, kwargs={each: values[each] for each in parameters} | special.get(name, {}))
        for method, status in zip(("GET", "POST"), expected, strict=True):
            with subtests.test(f"{method} {name}"):
                mine, theirs, anonymous = (ask(user, method, address) for user in (owner, stranger, None))
                assert mine.status_code == status
                assert theirs.status_code == (404 if who in (OWNED, BINNED, SHELVED) and status != 405 else status)
                if who == PUBLIC:
                    assert anonymous.status_code == SIGNED_OUT.get((name, method), status)
                    assert "?next=" not in anonymous.get("Location", "")
                else:
                    assert anonymous["Location"] == f"{reverse('account_login')}?next={address}"
                    assert ask(None, method, address, HTMX).status_code == 401
                if "token" not in parameters:
                    assert campaign.title.encode() not in theirs.getvalue() + anonymous.getvalue()
                for response in (mine, theirs, anonymous):
                    is_picture = response.get("Content-Type", "").startswith("image/")
                    assert ("private, no-cache" if is_picture else "no-store") in response["Cache-Control"]
                    assert "HX-Request" in response["Vary"]
                    assert "default-src 'none'" in response["Content-Security-Policy"]


@pytest.mark.parametrize("name", ["edit-note", "keep-note", "move-note", "delete-note", "versions"])
def test_a_campaign_of_ones_own_is_no_way_to_anothers_notes(owner, name):
    address = url(name, campaign_at(owner, "empty"), tell(campaign_at(UserFactory(), "called"), "Private.").code)
    assert ask(owner, "GET" if name == "edit-note" else "POST", address).status_code == 404


def test_a_link_can_be_revoked_twice_and_only_by_its_own_campaign(owner, client):
    mine, theirs = campaign_at(owner, "empty"), campaign_at(UserFactory(), "called")
    own, other = mine.share_links.create(), theirs.share_links.create()
    client.force_login(owner)
    for link in (own, own, other):
        assert client.post(url("revoke-link", mine, link.pk))["Location"] == url("share", mine)
    assert (mine.share_links.count(), theirs.share_links.count()) == (0, 1)


@pytest.mark.parametrize("name", ["subject", "edit-subject", "delete-subject", "add-note", "tell"])
def test_a_campaign_of_ones_own_is_no_way_to_anothers_cast_and_entries(owner, name):
    theirs = campaign_at(UserFactory(), "called")
    row = theirs.entries.last() if name in ("add-note", "tell") else enrol(theirs, "Voss")
    assert ask(owner, "GET", url(name, campaign_at(owner, "empty"), row.number)).status_code == 404


def test_a_post_without_its_csrf_token_changes_nothing(owner, tab):
    campaign = campaign_at(owner, "home")
    before, form = stored(campaign), tab.play(campaign).form()
    assert form.press(typed={"csrfmiddlewaretoken": []}).status == 403
    assert stored(campaign) == before


def test_a_tab_whose_login_has_ended_gets_401_and_no_page(owner, tab):
    campaign = campaign_at(owner, "home")
    tab.htmx = True
    form = tab.play(campaign).form("#composer form")
    tab.client.logout()
    page = form.press(typed={"markdown": "Not saved yet."})
    assert (page.status, page.is_partial, campaign.notes.count()) == (401, True, 0)

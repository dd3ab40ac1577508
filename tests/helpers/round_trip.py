"""Play, then undo everything: the check that every game's store has to pass."""

from uuid import uuid4

from django.apps import apps

from campaigns.journal.writing import notes
from campaigns.play.engine import steps
from oracle.dice import SystemDice
from tests.helpers.playing import present

FOUR_BLANKS = "Four blanks: choose the oracle’s answer"


def rows(campaign, game):
    """The game's tables, the oracle's, and the facts. Keys that an undo may renew are left out."""
    found = {"steps": list(campaign.steps.order_by("number").values_list("number", "label"))}
    found["facts"] = list(campaign.entries.exclude(kind="note").values_list("number", "data"))
    for model in (model for app in (game.key, "oracle") for model in apps.get_app_config(app).get_models()):
        columns = [field.attname for field in model._meta.concrete_fields if field.name != "id"]
        found[model.__name__] = sorted(model.objects.values_list(*columns), key=repr)
    return found


def play_then_undo_everything(owner, game, first_state, choose, chance, length):
    """`choose(state, chance)` gives a legal move. Some steps are undone on the way, so play goes on from undos."""
    campaign = steps.begin(owner, game, "There and back", first_state)
    history, prose = [], {}

    def take_back(locked):
        revision, last_number = campaign.revision, campaign.last_number
        steps.undo(locked, revision)
        state, stored = history.pop()
        assert locked.state == state
        assert present(campaign) == state
        assert rows(campaign, game) == stored
        assert (campaign.revision, campaign.last_number) == (revision + 1, last_number)
        assert campaign.waiting == (FOUR_BLANKS if state.oracle.waiting else game.waiting(state))

    with steps.lock_game(campaign) as locked:
        for _ in range(length):
            history.append((locked.state, rows(campaign, game)))
            added = steps.play(locked, campaign.revision, choose(locked.state, chance), SystemDice(chance))
            assert present(campaign) == locked.state
            for entry in added:
                if entry.unwritten and chance.random() < 0.5:
                    note = notes.write(campaign, uuid4(), f"About {entry.number}", tells=entry.number)
                    prose[note.code] = (f"About {entry.number}", entry.caption, True)
            while history and chance.random() < 0.1:
                take_back(locked)
        while history:
            take_back(locked)
    assert {note.code: (note.markdown, note.caption, note.undone) for note in campaign.notes.all()} == prose
    assert campaign.entries.count() == len(prose)

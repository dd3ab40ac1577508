"""Campaigns with some of everything that an archive holds, and ways to compare them."""

import io
import json
import random
from functools import partial
from pathlib import Path
from uuid import uuid4

from django.apps import apps

from campaigns.games.anygame.game import ANY_GAME
from campaigns.games.fate.game import FATE_SOLO
from campaigns.games.postfactum.game import POST_FACTUM
from campaigns.journal.cast import subjects
from campaigns.journal.models import Subject
from campaigns.journal.privacy import hiding
from campaigns.journal.writing import drafts, notes
from campaigns.journal.writing.editors import NoteEditor
from campaigns.play.demo import performing
from campaigns.play.engine import steps
from campaigns.play.rules import asking, random_pick, tray
from oracle.dice import ScriptedDice, SystemDice
from oracle.dice.notation import read_several
from oracle.rules.answers import Odds
from oracle.tables.table import Row, Table
from tests.games.anygame.rules import player as anygame_player
from tests.games.fate.rules import player as fate_player
from tests.games.postfactum.rules import player as postfactum_player
from tests.helpers.archiving import export, import_campaign
from tests.helpers.playing import undo
from tests.pictures.making import add, shown

FROZEN = Path(__file__).parent
GAMES = {
    "postfactum": (POST_FACTUM, postfactum_player),
    "fate": (FATE_SOLO, fate_player),
    "anygame": (ANY_GAME, anygame_player),
}
WEATHER = Table("Wëather", "1d6", (Row(1, 4, "Rain for [[1d4]] days"), Row(5, 6, "A storm")), "By a player, CC0")
AWKWARD = '    code\n\n“Ünï” 竜 🐉 "q" \\u0000 \\b [[Voss|him]] <script>alert(1)</script> {[[[\ttab'
BEGUN, FINISHED = "The boats at the ford number", "three, and one is ours."


def load(owner, data):
    file = io.BytesIO(data if isinstance(data, bytes) else json.dumps(data).encode())
    return import_campaign(owner, file)


def frozen(key):
    """The game's oldest."""
    return json.loads(min(FROZEN.glob(f"{key}-*.json")).read_bytes())


def play_on(campaign, chance, length):
    """Random moves and prose. Some steps are undone, which leaves gaps in the numbers and notes adrift."""
    player = GAMES[campaign.game][1]
    with steps.lock_game(campaign) as locked:
        for _ in range(length):
            added = steps.play(locked, campaign.revision, player.choose(locked.state, chance), SystemDice(chance))
            for entry in added:
                if entry.unwritten and chance.random() < 0.5:
                    notes.write(campaign, uuid4(), f"About {entry.caption}", tells=entry.number)
            if chance.random() < 0.1:
                steps.undo(locked, campaign.revision)


def played(owner, key, seed, length):
    (game, player), chance = GAMES[key], random.Random(seed)
    campaign = steps.begin(owner, game, "There and back", player.first_state(chance))
    play_on(campaign, chance, length)
    return campaign


def rich(owner, key):
    return enrich(performing.perform(owner, GAMES[key][0]))


def enrich(campaign):
    """Adds every kind of prose, and four blanks that wait for a choice."""
    voss = Subject(kind="character", name="Captain Vóss", markdown="Owes us a boat.", private=True)
    subjects.save(campaign, voss)
    voss.name, voss.markdown = "Voss", "Paid, at [[The Ford]]."
    subjects.save(campaign, voss, 1)
    subjects.save(campaign, Subject(kind="place", name="The Ford", closed=True, unlisted=True))

    def step(move, *faces, typed="", **choices):
        with steps.lock_game(campaign) as locked:
            dice = ScriptedDice(*faces)
            return steps.play(locked, campaign.revision, partial(move, **choices), dice, name="ask", typed=typed)

    step(random_pick.draw, 1, what="character", lots=[random_pick.Lot(voss.number, "Voss", private=False)])
    step(tray.roll_dice, 1, 4, 5, 6, 6, 2, rolls=read_several("4d6kh3+1, 1d6!"), label="Luck")
    step(tray.roll_on_table, 2, 3, table=WEATHER, lookup=lambda name: None)
    (answer,) = step(asking.ask, 1, 1, 1, 0, -1, -1, -1, -1, text="Is it safe?", odds=Odds.EVEN)
    notes.write(campaign, uuid4(), "It was, for a while.", tells=answer.number)
    undo(campaign)
    edited = notes.write(campaign, uuid4(), "A first try.", after=campaign.entries.first().number)
    notes.write(campaign, edited.code, AWKWARD, version=1)
    notes.write(campaign, uuid4(), "Only for me.", private=True)
    notes.delete(campaign.notes.filter(tells__isnull=False).earliest("number"))
    begun = notes.write(campaign, uuid4(), BEGUN)
    step(tray.roll_dice, 3, rolls=read_several("1d6"), label="")
    notes.write(campaign, uuid4(), FINISHED, continues=begun.number)
    box = uuid4()
    drafts.keep(campaign, box, 6, "Half a sentence", NoteEditor.editing(edited).hidden)
    drafts.keep(campaign, box, 7, "Half a sent", NoteEditor.editing(edited).hidden)
    step(asking.ask, 0, 0, 0, 0, text="Do they follow?", odds=Odds.EVEN, typed="text=Do+they+follow%3F&draft=1")
    campaign.own_dice, campaign.shows_odds, campaign.blurb = True, False, "A tale in several parts."
    campaign.save()
    return campaign


def illustrate(campaign):
    """Gives it some of all that an edition is made of."""
    cover, chart = add(campaign, 1, alt="A cover"), add(campaign, 2, (400, 30), caption="The fen")
    notes.write(campaign, uuid4(), shown(chart, "A map"))
    notes.write(campaign, uuid4(), "An interlude", heading="chapter")
    subjects.illustrate(campaign, subjects.keep(campaign, "The fen", "place"), picture=chart.key, pinned=True)
    retitled = campaign.entries.exclude(chapter="").first()
    retitled.retitle("Deep water")
    retitled.save()
    hiding.set_hidden(campaign, campaign.entries.exclude(kind="note").last(), True)
    campaign.cover, campaign.byline, campaign.dedication, campaign.sums_up = cover.key, "A player", "For the dice", True
    campaign.save()
    return campaign


def copied(owner, campaign):
    return load(owner, export(campaign))


# What an archive leaves behind on purpose.
NOT_CARRIED = {
    "Campaign.names_stamp",
    "Campaign.code",
    "Campaign.owner",
    "Campaign.revision",
    "Campaign.imported_at",
    "DepartureForecast",
    "Storage",
    "SavedLayout",
    "SavedSetting",
    # The smaller sizes are made again. The full one is compared as the archive has it.
    "PictureFile.content",
}
TO_CAMPAIGN = {
    "Campaign": "pk",
    "NoteVersion": "note__campaign",
    "PictureFile": "picture__campaign",
    "Expertise": "adventurer__campaign",
    "Encounter": "expedition__campaign",
    "OracleRoll": "oracle__campaignoracle__campaign",
}


def rows(campaign):
    """Every column of the campaign's tables, with numbers in place of keys. A new column is compared by itself."""
    models = [model for app in ("journal", "play", campaign.game) for model in apps.get_app_config(app).get_models()]
    found = {}
    for model in (*models, apps.get_model("oracle", "OracleRoll")):
        name = model.__name__
        if name not in NOT_CARRIED:
            fields = [each for each in model._meta.concrete_fields if f"{name}.{each.name}" not in NOT_CARRIED]
            columns = [
                f"{each.name}__number" if each.is_relation else each.name
                for each in fields
                if not each.primary_key and (not each.is_relation or hasattr(each.related_model, "number"))
            ]
            own = model.objects.filter(**{TO_CAMPAIGN.get(name, "campaign"): campaign.pk}).values(*columns)
            found[name] = sorted(json.dumps(row, sort_keys=True, default=str) for row in own)
    return found

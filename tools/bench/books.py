"""A PDF of 1,000 entries beside typst on the same bare text, and the memory that a full volume takes."""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from uuid import uuid4

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

import typst  # noqa: E402
from django.conf import settings  # noqa: E402
from django.db import connection  # noqa: E402

from campaigns.common.fields import MAX_PROSE  # noqa: E402
from campaigns.journal.models import Campaign  # noqa: E402
from campaigns.journal.timeline.detail import Detail  # noqa: E402
from campaigns.journal.writing import notes  # noqa: E402
from campaigns.play.demo import performing  # noqa: E402
from campaigns.play.engine import games, steps  # noqa: E402
from campaigns.publishing.books import fonts, pdf  # noqa: E402
from campaigns.publishing.books.formats import FORMATS  # noqa: E402
from campaigns.publishing.books.manuscript import Manuscript  # noqa: E402
from campaigns.publishing.books.volumes import volumes  # noqa: E402
from campaigns.publishing.extent import Extent  # noqa: E402
from oracle.dice import SystemDice  # noqa: E402
from tests.helpers.factories import UserFactory  # noqa: E402
from tests.pictures.making import add, noise, saved, shown  # noqa: E402

ENTRIES, PICTURES, ROUNDS, MAX_RATIO = 1000, 50, 3, 5
# The book's paper, face and size, with typst's defaults for all else.
BARE = """
#set page(paper: "a5")
#set text(font: "afterword serif latin", size: 10pt)
#for line in sys.inputs.text.split("\\n") { par(line) }
"""
# In a fresh process like the book, since typst keeps its layouts; but only the compiling is timed.
TIMED = """
import sys, time, typst
text, start = sys.stdin.buffer.read().decode(), time.process_time()
typst.compile(sys.argv[1].encode(), font_paths=[sys.argv[2]], sys_inputs={"text": text})
print(time.process_time() - start)
"""
# A child inherits its parent's peak, so the press is started by a process that is small.
PEAK = """
import resource, sys
from functools import partial
from campaigns.publishing.books.press import typeset
from oracle.child_process import run_in_child
run_in_child(partial(typeset, sys.stdin.buffer.read()), seconds=300, megabytes=int(sys.argv[1]))
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10))
"""


def lengthen(campaign, length):
    """Seeded play, with a paragraph of the demonstration's prose for all that invites one."""
    chance, count = random.Random(1), campaign.entries.count()
    with steps.lock_game(campaign) as locked:
        prose = [text for beat in locked.game.demo.beats for text in beat.told if text]
        while count < length:
            added = steps.play(
                locked, campaign.revision, locked.game.demo.improvise(locked.state, chance), SystemDice(chance)
            )
            told = [entry for entry in added if entry.unwritten]
            for entry in told:
                # Typst sets a repeated paragraph only once.
                notes.write(campaign, uuid4(), f"{chance.choice(prose)} ({entry.number})", tells=entry.number)
            count += len(added) + len(told)


def lines(node):
    if node.kind in ("p", "h", "scene", "cell", "code"):
        return [node.text]
    return [line for child in node.nodes for line in lines(child)]


def seconds(work, *args):
    """CPU time, with that of the processes which it starts."""
    start = sum(os.times()[:4])
    work(*args)
    return sum(os.times()[:4]) - start


def bare(text):
    command = [sys.executable, "-c", TIMED, BARE, str(fonts.unpacked())]
    return float(subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout)


def compare(campaign):
    def write(key):
        return FORMATS[key].write(Manuscript(Extent(campaign), Detail.DICE))

    chapters = Manuscript(Extent(campaign), Detail.DICE).chapters
    text = "\n".join(line for each in chapters for block in each.blocks for line in lines(block))
    rounds = [(bare(text), seconds(write, "pdf")) for _ in range(ROUNDS)]
    base, ours = map(min, zip(*rounds, strict=True))
    others = ", ".join(f"{each.name} {seconds(write, key):.2f} s" for key, each in FORMATS.items() if key != "pdf")
    print(f"  {len(text.split()):,} words: PDF {ours:.2f} s, bare text {base:.2f} s, {ours / base:.1f} times; {others}")
    return ours / base


def weigh(campaign, what):
    """The press ends itself past its bound, which fails this."""
    campaign = Campaign.objects.get(pk=campaign.pk)
    with tempfile.TemporaryDirectory() as folder:
        job = pdf.for_press(
            Manuscript(Extent(campaign), Detail.DICE, next(iter(volumes(campaign)), None)), Path(folder)
        )
        command = [sys.executable, "-c", PEAK, str(pdf.MAX_MB)]
        done = subprocess.run(command, input=job, capture_output=True, check=True)
    print(f"  {what}: {int(done.stdout)} MB at its peak")


def illustrate(campaign):
    """With photographs of three megapixels, under notes all through the journal."""
    for seed, entry in enumerate(random.Random(0).sample(list(campaign.entries.all()), PICTURES)):
        picture = add(campaign, seed, content=saved(noise(seed, (200, 150)).resize((2000, 1500)), "JPEG"))
        notes.write(campaign, uuid4(), shown(picture), after=entry.number)


def longest_notes(game):
    campaign, chance = performing.perform(UserFactory(), game), random.Random(0)
    words = " ".join(campaign.notes.values_list("markdown", flat=True)).split()
    # Or the first volume would end at the demo's last heading.
    campaign.entries.update(chapter="", scene="")
    for _ in range(30):
        paragraphs = (" ".join(chance.choices(words, k=80)) for _ in range(300))
        notes.write(campaign, uuid4(), "\n\n".join(paragraphs)[:MAX_PROSE])
    return campaign


def main():
    original, ratios = connection.settings_dict["NAME"], []
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        for game in games.every():
            print(f"{game.title}, {ENTRIES:,} entries with dice, typst {typst.__version__}")
            campaign = performing.perform(UserFactory(), game)
            lengthen(campaign, ENTRIES)
            ratios.append(compare(campaign))
            illustrate(campaign)
            weigh(campaign, f"with {PICTURES} pictures, in {len(volumes(campaign)) or 1} volume")
            lengthen(campaign, settings.PDF_ENTRIES)
            weigh(campaign, "a full volume of play and pictures")
            weigh(longest_notes(game), "a full volume of the longest notes")
    finally:
        connection.creation.destroy_test_db(original, verbosity=0)
    return "A target was missed." if max(ratios) > MAX_RATIO else 0


if __name__ == "__main__":
    sys.exit(main())

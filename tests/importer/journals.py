"""Small journals, and short forms of what they become."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from campaigns.archive.staging import staged
from campaigns.importer import files
from campaigns.importer.plan import survey
from campaigns.importer.storing import stage_journal
from campaigns.jobs.work import Work
from campaigns.journal.markdown import prose
from campaigns.journal.models import Campaign
from campaigns.journal.timeline.story import without_dice
from tests.pictures.making import plain

VAULT = {
    "Fen/.obsidian/plugins/leaflet/manifest.json": "{}",
    "Fen/Sessions/Session 10.md": "---\ndate: 2024-05-02\n---\n# The weir\n\n[[Old Ansa]] waved.\n\n![[Chart.JPG|500]]",
    "Fen/Sessions/Session 2.md": (
        "---\ndate: 1 March 2024\ntags: [session]\nweather: sleet\n---\n## At the mill\n\n"
        "We met [[People/Ansa.md|the miller]] at [[Reedham#Quay]], and asked after [[Tom]].\n\n"
        "> [!spoiler]- Later\n> She lies.\n\n```dataview\nLIST\n```\n\nSee [[Session 10]], and ![[lost.png]]."
    ),
    "Fen/People/Ansa.md": "---\naliases: [Old Ansa]\nrole: miller\n---\n# Ansa\n![[ansa.png]]\n"
    "She grinds for [[Reedham]].",
    "Fen/Reedham.md": "---\ntype: location\n---\nA town on stilts. %%It is sinking.%%",
    "Fen/Templates/Session.md": "# {{title}}",
    "Fen/Art/chart.jpg": plain(1, kind="JPEG"),
    "Fen/Art/ansa.png": plain(2),
    "Fen/rules.pdf": b"%PDF",
}
MECHANICS = """```iron-vault-mechanics
move "[Wade](move:fen\\/wade)" {
    add 1 "with [[Ansa]]"
    roll "iron" action=2 stat=3 adds=1 vs1=4 vs2=9
    - "Cold."
}
meter "health" 5 4
```"""


def zipped(given, method=ZIP_DEFLATED):
    file = io.BytesIO()
    with ZipFile(file, "w", method) as packed:
        for name, data in given.items():
            packed.writestr(name, data)
    return file.getvalue()


def brought(owner, given):
    """`given` is one file's text, or several by their paths. Returns the campaign and the summary."""
    given = given if isinstance(given, dict) else {"Log.md": given}
    found = files.from_given([("Vault.zip", io.BytesIO(zipped(given)))])
    with staged(owner.pk, Work()) as stage:
        campaign, summary = stage_journal(stage, found, survey(found, "Vault", Work()))
    return Campaign.objects.get(pk=campaign.pk), summary


def outline(campaign):
    """A heading as # or ##, an event in angle brackets, and what readers don't see after a !."""

    def short(entry):
        if not entry.is_note:
            return f"<{entry.fact.searchable}>"
        return {"chapter": "# ", "scene": "## ", "": ""}[entry.note.heading] + entry.note.markdown

    return ["!" * (entry.private or entry.hidden) + short(entry) for entry in campaign.entries.all()]


def story(campaign):
    return [prose.plain_text(entry.note.html) for entry in without_dice(campaign.entries.all()) if entry.is_note]


def cast_of(campaign):
    return {each.name: (each.kind, each.markdown) for each in campaign.subjects.all()}

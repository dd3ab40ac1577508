"""An archive as bytes or as plain data, and a campaign from one file."""

import io
import json
from base64 import b64encode
from zipfile import ZipFile

import jsonpatch

from campaigns.archive import exporting, format, sources
from campaigns.archive.reading import Reading
from campaigns.importer.archives import import_archives
from campaigns.jobs.work import Work


def export(campaign):
    file = io.BytesIO()
    exporting.write(campaign, file, Work())
    return file.getvalue()


def import_campaign(owner, file):
    (campaign,), _ = import_archives(owner, [("archive", file)], Work())
    campaign.refresh_from_db()
    return campaign


def members(data):
    with ZipFile(io.BytesIO(data)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def as_document(data):
    """The archive as the one JSON document of release 1.1, made by the manual and with another program's JSON Patch."""
    files = members(data)
    document = json.loads(files["campaign.json"])
    document |= {name: [json.loads(line) for line in files[f"{name}.jsonl"].splitlines()] for name in format.LISTS}
    for name, key, state in (("steps", "before", None), ("undone_steps", "after", document["state"])):
        for step in document[name]:
            state = step[key] = jsonpatch.apply_patch(state, step[key]) if isinstance(step[key], list) else step[key]
    earlier = {note["number"]: note.setdefault("earlier", []) for note in document["notes"]}
    for text in document.pop("earlier_texts"):
        earlier[text.pop("note")].append(text)
    for picture in document["pictures"]:
        (content,) = (each for name, each in files.items() if name.startswith(f"pictures/{picture['key']}."))
        picture["base64"] = b64encode(content).decode()
    return document


def exported(campaign):
    return as_document(export(campaign))


def checked(data):
    """Read an archive through without storing it, and yield all that it holds."""
    reading = Reading(sources.opened(io.BytesIO(data)), Work())
    reading.history.present()
    yield from ((made.facts, made.before) for made in reading.history.follow())
    for name in ("notes", "earlier_texts", "cast", "former_cast", "gone_names", "drafts", "pictures"):
        yield from getattr(reading, name)()


def check(data):
    """Return how many records it has."""
    return sum(1 for _ in checked(data))

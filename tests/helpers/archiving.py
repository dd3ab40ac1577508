"""An archive as bytes, and a campaign from one file."""

import io

from campaigns.archive import exporting
from campaigns.importer.archives import import_archives
from campaigns.jobs.work import Work


def export(campaign):
    file = io.BytesIO()
    exporting.write(campaign, file, Work())
    return file.getvalue()


def import_campaign(owner, file):
    (campaign,), _ = import_archives(owner, [("archive.json", file)], Work())
    campaign.refresh_from_db()
    return campaign

"""What leaves a campaign, as text."""

import io
from itertools import product
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile, is_zipfile

from django.urls import resolve

from campaigns.journal.timeline.detail import Detail
from tests.helpers.tab import Tab, url
from tests.publishing.crawler import crawl, source
from tests.publishing.stories import text_of


def download(campaign, key, **ticked):
    response = Tab(campaign.owner).client.get(url("download", campaign, format=key, **ticked))
    assert response.status_code == 200
    return response


def files_in(response):
    content = response.getvalue()
    if not is_zipfile(io.BytesIO(content)):
        return {"Log.md": content}
    with ZipFile(io.BytesIO(content)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def downloaded(campaign, formats):
    """Without private content, in each detail, and with each file's name."""
    parts = []
    # The PDF and the EPUB get a gist from the tree that the Markdown is written from, and take far longer.
    in_words = [(key, Detail.OUTCOMES) for key in formats if key in ("markdown", "lonelog")]
    for key, detail in [*product(formats, (Detail.DICE, Detail.STORY)), *in_words]:
        response = download(campaign, key, dice=detail)
        parts.append(unquote(response["Content-Disposition"]))
        if key == "pdf":
            parts.append(text_of(key, response.getvalue()))
        else:
            parts += [
                f"{name} {data.decode()}"
                for name, data in files_in(response).items()
                if not name.endswith(("png", "jpg"))
            ]
    return " ".join(parts)


def sent(campaign, formats=("markdown", "lonelog", "epub"), **link):
    """All that a link and the files without private content give."""
    campaign.refresh_from_db()
    return f"{source(crawl(campaign.share_links.create(**link)))} {downloaded(campaign, formats)}"


def opened_by(pages):
    """The names of the routes that answered."""
    return {resolve(urlsplit(address).path).url_name for address, page in pages.items() if page.status != 404}

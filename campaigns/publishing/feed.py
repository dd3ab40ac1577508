"""An Atom feed of the newest prose, for following a story."""

from uuid import NAMESPACE_URL, uuid5

from django.http import HttpRequest, HttpResponse
from django.utils.feedgenerator import Atom1Feed
from django.utils.text import Truncator

from campaigns.journal import paging
from campaigns.journal.entries import to_read
from campaigns.journal.models import Entry
from campaigns.journal.prose import ENDING, plain_text, without_links
from campaigns.journal.story import without_dice
from campaigns.publishing.books.nodes import for_xml
from campaigns.publishing.reading import Reading, by_token

ITEMS = 30


@by_token
def read_feed(request: HttpRequest, reading: Reading) -> HttpResponse:
    def name(number: int) -> str:
        return uuid5(NAMESPACE_URL, f"{reading.link.token}/{number}").urn

    feed = Atom1Feed(
        title=for_xml(reading.title),
        link=reading.origin + reading.address("read"),
        description=None,
        subtitle=for_xml(reading.blurb),
        author_name="The player",
        feed_url=reading.origin + reading.address("read-feed"),
        feed_guid=name(0),
    )
    # By number, so that a story which is told late still comes as news.
    notes = to_read(reading.extent.entries.filter(kind=Entry.NOTE)).order_by("-number")
    for entry in without_dice(paging.first(notes, "note__html", ITEMS)[::-1])[::-1]:
        html = without_links(entry.note.html)
        told = entry.note.caption if entry.note.tells_id else ""
        feed.add_item(
            title=for_xml(told or Truncator(" ".join(plain_text(html)[:ENDING].split())).chars(60) or "An entry"),
            link=reading.origin + reading.entry_address(entry.number),
            description=for_xml(html),
            unique_id=name(entry.number),
            pubdate=entry.made_at,
            updateddate=entry.note.edited_at,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)

"""An Atom feed of the newest prose, for following a story."""

from uuid import NAMESPACE_URL, uuid5

from django.http import HttpRequest, HttpResponse
from django.utils.feedgenerator import Atom1Feed
from django.utils.text import Truncator
from django.utils.xmlutils import SimplerXMLGenerator

from campaigns.common import paging
from campaigns.journal.markdown.prose import ENDING, plain_text, without_links
from campaigns.journal.pictures.album import Album
from campaigns.journal.timeline.entries import to_read
from campaigns.journal.timeline.story import without_dice
from campaigns.publishing.books.nodes import for_xml
from campaigns.publishing.visits import Visit, by_token

ITEMS = 30


class _Feed(Atom1Feed):
    def add_root_elements(self, handler: SimplerXMLGenerator) -> None:
        super().add_root_elements(handler)
        if self.feed["logo"]:
            handler.addQuickElement("logo", self.feed["logo"])


@by_token
def read_feed(request: HttpRequest, visit: Visit) -> HttpResponse:
    def name(number: int) -> str:
        return uuid5(NAMESPACE_URL, f"{visit.link.token}/{number}").urn

    album = Album(visit.extent.campaign, lambda key, size: visit.origin + visit.picture_address(key, size))
    feed = _Feed(
        title=for_xml(visit.title),
        link=visit.origin + visit.address("read"),
        description=None,
        subtitle=for_xml(visit.blurb),
        author_name=for_xml(visit.byline) or "The player",
        logo=album.cover and visit.preview,
        feed_url=visit.origin + visit.address("read-feed"),
        feed_guid=name(0),
    )
    notes = to_read(visit.extent.notes.filter(note__heading="")).reverse()
    newest = without_dice(paging.first(notes, "note__html", ITEMS)[::-1])[::-1]
    events = visit.extent.entries.defer("folded").in_bulk(filter(None, (each.note.tells_id for each in newest)))
    for entry in newest:
        html, event = without_links(entry.note.html), events.get(entry.note.tells_id)
        told = ": ".join(filter(None, event.heading)) if event and event.level else ""
        feed.add_item(
            title=for_xml(told or Truncator(" ".join(plain_text(html)[:ENDING].split())).chars(60) or "An entry"),
            link=visit.origin + visit.entry_address(entry.number),
            description=for_xml(album.drawn_in(html)),
            unique_id=name(entry.number),
            pubdate=entry.made_at,
            updateddate=entry.note.edited_at,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)

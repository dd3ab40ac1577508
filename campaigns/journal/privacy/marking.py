"""Shows the owner what readers will not get: each secret and each private name is marked where it stands."""

import html
import re
from functools import cached_property
from urllib.parse import urlencode

from django.urls import reverse

from campaigns.journal.markdown import prose, secret_html
from campaigns.journal.models import Campaign
from campaigns.journal.privacy.covering import Text
from campaigns.journal.privacy.names import Names
from campaigns.journal.privacy.private_names import private_names

_TEXT = re.compile(r"<(textarea|select|title|script|pre|code)\b.*?</\1>|<[^>]*>|(?P<text>[^<]+)", re.DOTALL)
_MARKS = re.compile(r"\[(?=[\[!])|%(?=%)|\|(?=\|)|&[lg]t;(?=!)")
_CONTROL = re.compile(r"<(/?)(?:a|button|label|summary)\b")
_ENTRY = re.compile(r'<[^>]* id="entry-(\d+)"')


class Marker:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @cached_property
    def _names(self) -> Names:
        return private_names(self._campaign)

    def with_names(self, drawn: str, lead: str = "", rest: str = "") -> str:
        """Mark each private name, and link it to its privacy choices unless it is already in a link or a button."""
        if not (drawn.strip() and self._names):
            return drawn
        text = Text.of(drawn)
        if not (found := text.private_names(self._names, lead, rest)):
            return drawn
        depth, entry, places = 0, "", []
        for part in text.parts:
            depth += (-1 if tag[1] else 1) if (tag := _CONTROL.match(part)) and "</" not in part[1:] else 0
            entry = numbered[1] if (numbered := _ENTRY.match(part)) else entry
            places.append((depth > 0, entry))

        def mark(at: int, place: int, words: str) -> str:
            name, (is_in_control, entry) = found[at].name, places[place]
            rest = f'title="Readers get “{html.escape(name.stand_in)}”">{html.escape(words)}'
            if is_in_control:
                return f'<span class="covered" {rest}</span>'
            query = urlencode({"use": found[at].use, "entry": entry})
            address = reverse("private-name", args=[self._campaign.code, name.number])
            return f'<a class="covered" href="{address}?{html.escape(query)}" {rest}</a>'

        return text.rewritten([(each.start, each.end) for each in found], mark)


def as_read(drawn: str) -> str:
    """In HTML that contains a player's raw lines, replace each [[link]] with its words and mark each secret."""

    def marked(part: re.Match[str]) -> str:
        if not (part["text"] and _MARKS.search(part[0])):
            return part[0]
        line, held = secret_html.hold(html.unescape(part[0]))
        line = html.escape(prose.with_links_as_words(line), quote=False)
        words = [prose.with_links_as_words(each.markdown) for each in held]
        return secret_html.HELD.sub(lambda found: secret_html.as_mark(words[int(found[1])]), line)

    return _TEXT.sub(marked, drawn) if _MARKS.search(drawn) else drawn


def already_read(rendered: str) -> str:
    """Escape link and secret marks left in rendered prose, which are literal, so that `as_read()` ignores them."""
    return _MARKS.sub(lambda mark: f"&#{ord(html.unescape(mark[0]))};", rendered)

"""A player who finds a campaign's forms by its links, and fills each field to its limit."""

import re

from campaigns.common.fields import MAX_PROSE
from tests.helpers.tab import BUTTONS, Page, _owned
from tests.privacy.typist import Typist

# Four bytes, a letter that folds to eighteen, and what JSON escapes.
COSTLY = '🐉ﷺ"\\é'
_LIMIT = re.compile(r"at most ([\d,]+) characters")


class Largest(Typist):
    def __init__(self, campaign, chance):
        super().__init__(campaign, chance, lambda: None)

    def _wanted(self, field):
        return [] if field in self.taken or self.tries.get((field, "long"), 0) > 1 else ["long"]

    def text(self, way=None):
        return f"x{next(self.numbers)}{COSTLY * MAX_PROSE}"[:MAX_PROSE]

    def _send(self, form, typed, way):
        """Cuts each refused text to the length that the refusal names, and otherwise leaves its field alone."""
        buttons = [each for each in _owned(form.element, BUTTONS) if not each.css.match("[disabled], [formaction]")]
        buttons.sort(key=lambda each: not each.css.match(".primary, [name=odds]"))
        # No more than a request may hold.
        given = {name: text[: MAX_PROSE if len(typed) < 3 else 5000] for name, text in typed.items()}
        for _ in range(4 if buttons else 0):
            response = self.tab.client.post(form.action, form._data(buttons[0], given))
            if response.status_code == 302:
                return set(given)
            page = Page(self.tab, form.action, response)
            for field in page.soup.select("[aria-invalid=true][name]"):
                said = page.soup.find_all(id=field.get("aria-describedby", "").split())
                limit, text = _LIMIT.search(str(said)), given.pop(field["name"], "")
                given |= {field["name"]: text[: int(limit[1].replace(",", ""))]} if limit and text else {}
        return set()

"""A site: a track with a theme and a domain, which between them make its tables."""

import re
from collections.abc import Sequence
from typing import Literal

from campaigns.games.anygame.rules.parts import MAX_DENIZENS, MAX_LINE, Denizen, Site, TrackPart
from campaigns.games.anygame.rules.ruled.facts import Explored
from campaigns.games.anygame.rules.state import State
from campaigns.games.anygame.rules.whose import Whose
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome
from campaigns.play.rules.tray import ruleset_reading
from campaigns.rulesets.rules import contents
from campaigns.rulesets.rules.contents import Move, Row, SiteCard, Table
from campaigns.rulesets.rules.ruleset import Ruleset
from oracle.text import clipped

Finding = Literal["feature", "danger", "denizen"]
FINDINGS: tuple[Finding, ...] = ("feature", "danger", "denizen")
_SITE = re.compile("delve|site", re.IGNORECASE)
_UNKNOWN = "A denizen that is still to be thought of"


def kind_of_sites(ruleset: Ruleset) -> str:
    """The kind of track that is rolled by a move from the package that has the themes and domains."""
    packages = {_package(each.id) for each in ruleset.every(SiteCard)}
    kinds = [each.track_kind for each in ruleset.every(Move) if each.track_kind and _package(each.id) in packages]
    return next((kind for kind in kinds if _SITE.search(kind)), next(iter(kinds), ""))


def _package(id: str) -> str:
    return id.partition(":")[2].partition("/")[0]


def _card(ruleset: Ruleset, kit: Kit, id: str, *, is_theme: bool) -> SiteCard:
    """With no id, one at random."""
    cards, what = (
        [each for each in ruleset.every(SiteCard) if each.is_theme is is_theme],
        "theme" if is_theme else "domain",
    )
    if not cards:
        raise IllegalMove(f"The ruleset has no {what}.")
    return (
        ruleset.get(id, SiteCard)
        or cards[kit.roll(1, len(cards), f"the site’s {what}").total - 1 if len(cards) > 1 else 0]
    )


def site_of(ruleset: Ruleset, kit: Kit, theme_id: str, domain_id: str, known: contents.Site | None = None) -> Site:
    """A site of the player's own has the odds of the ruleset's first for its denizens, with nobody filled in."""
    theme, domain = _card(ruleset, kit, theme_id, is_theme=True), _card(ruleset, kit, domain_id, is_theme=False)
    like = known or next(iter(ruleset.every(contents.Site)), None)
    rows = like.denizens[:MAX_DENIZENS] if like else ()
    denizens = tuple(Denizen(row.low, row.high, clipped(row.text, MAX_LINE) if known else "") for row in rows)
    return Site(theme.id, domain.id, clipped(f"{theme.name} {domain.name}", MAX_LINE), denizens)


def _span(rows: Sequence[Row]) -> tuple[int, int]:
    return min((row.low for row in rows), default=0), max((row.high for row in rows), default=0)


def is_completed_by(ruleset: Ruleset, table: Table, site: Site) -> bool:
    """Whether the table has a row for just the numbers of the theme's dangers, and one for the domain's."""
    cards = [card for id in (site.theme, site.domain) if (card := ruleset.get(id, SiteCard))]
    return bool(cards) and {_span(each.dangers) for each in cards} <= {(row.low, row.high) for row in table.rows}


def _dangers(ruleset: Ruleset, site: Site, theme: SiteCard, domain: SiteCard) -> tuple[Row, ...]:
    spans = {_span(theme.dangers), _span(domain.dangers)}
    whole = next((each for each in ruleset.every(Table) if is_completed_by(ruleset, each, site)), None)
    rest = (row for row in whole.rows if (row.low, row.high) not in spans) if whole else ()
    return (*theme.dangers, *domain.dangers, *rest)


def _table(ruleset: Ruleset, site: Site, finding: Finding) -> Table:
    theme, domain = ruleset.get(site.theme, SiteCard), ruleset.get(site.domain, SiteCard)
    if not (theme and domain):
        raise IllegalMove("The campaign’s ruleset no longer has this site’s theme and domain.")
    rows = {
        "feature": lambda: (*theme.features, *domain.features),
        "danger": lambda: _dangers(ruleset, site, theme, domain),
        "denizen": lambda: tuple(
            Row(low=each.low, high=each.high, text=each.name or _UNKNOWN) for each in site.denizens
        ),
    }[finding]()
    if not rows:
        raise IllegalMove(f"This site has no {finding} to roll.")
    name = finding.capitalize()
    return Table(id="", name=name, full_name=name, dice=f"1d{_span(rows)[1]}", rows=rows, credit=theme.credit)


def explore(state: State, kit: Kit, *, ruleset: Ruleset, part: int, finding: Finding) -> Outcome[State]:
    sheet, track = state.find(part, TrackPart)
    if not track.site:
        raise IllegalMove("That track is no site.")
    reading = ruleset_reading(ruleset, _table(ruleset, track.site, finding), kit)
    return Outcome(state, f"the roll of a {finding}", (Explored(Whose.of(sheet, track), reading),))

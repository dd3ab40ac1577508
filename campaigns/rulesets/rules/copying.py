"""A ruleset's tables as tables of the library, for games that do not play by it."""

from campaigns.rulesets.rules.contents import Row, Table
from campaigns.rulesets.rules.ruleset import Ruleset
from campaigns.rulesets.rules.text import EMBED, plain
from oracle.tables import table as library


def library_tables(ruleset: Ruleset) -> list[library.Table]:
    tables = (
        library.Table(
            table.full_name,
            table.dice,
            tuple(
                library.Row(row.low, row.high, _text(ruleset, table, row)) for row in table.rows if row.low or row.high
            ),
            table.credit,
        )
        for table in ruleset.every(Table)
    )
    return [each for each in tables if each.rows]


def _text(ruleset: Ruleset, table: Table, row: Row) -> str:
    def called(id: str) -> str:
        other = ruleset.get(id, Table) if id else table
        # Escaped, since the text is still to be read as Markdown.
        return rf"\[\[{other.full_name}\]\]" if other else ""

    texts = [plain(EMBED.sub(lambda found: called(found[2]), each)) for each in (row.template or row.text, *row.more)]
    further = [plain(called(how.table)) for how in row.further if how.is_automatic for _ in range(how.times)]
    if any(further) and not row.template:
        texts[0] += f" ({'; '.join(filter(None, further))})"
    return " — ".join(filter(None, texts))

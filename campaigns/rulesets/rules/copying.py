"""A ruleset's tables as tables of the library, for games that do not play by it."""

from campaigns.rulesets.rules.contents import Row, Table
from campaigns.rulesets.rules.ruleset import Ruleset
from campaigns.rulesets.rules.text import EMBED, plain
from oracle.dice.faces import quoted
from oracle.dice.notation import read_notation
from oracle.dice.spread import is_costly
from oracle.dice.terms import BadNotation
from oracle.tables import table as library
from oracle.tables.rolling import MAX_USED_COSTLY


def library_tables(ruleset: Ruleset) -> list[library.Table]:
    """Raises `BadTable` if they are more than a file of tables may hold."""
    every, tables, size = ruleset.every(Table), [], 0
    library.check_tables(len(every))
    # Their exact chances take a while to work out.
    if sum(is_costly(read_notation(dice)) for dice in {each.dice for each in every}) > MAX_USED_COSTLY:
        raise library.BadTable(f"Its tables have more than {MAX_USED_COSTLY} different sums of large dice.")
    for table in every:
        rows = []
        for row in (each for each in table.rows if each.low or each.high):
            rows.append(library.Row(row.low, row.high, _text(ruleset, table, row)))
            library.check_size(size := size + len(rows[-1].text))
        if rows:
            tables.append(library.Table(table.full_name, _dice(table), tuple(rows), table.credit))
    return tables


def _dice(table: Table) -> str:
    try:
        return library.table_dice(table.dice)
    except BadNotation as error:
        raise library.BadTable(f"{quoted(table.full_name, 40)}: {error}") from None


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

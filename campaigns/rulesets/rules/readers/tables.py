from campaigns.rulesets.rules.contents import FurtherRoll, Row, Table
from campaigns.rulesets.rules.limits import MAX_ROWS
from campaigns.rulesets.rules.nodes import Node

MAX_FURTHER = 10
_TEXTS = ("text", "text2", "text3")


def read_table(node: Node, usual: str, within: tuple[str, ...], *, is_column: bool = False) -> str:
    name = node.words("name") or "".join(within[-1:]) or node.label()
    rows, labels, times = read_rows(node, "rows"), node.child("column_labels"), node.child("recommended_rolls")
    if not rows:
        raise node.fault("rows", "a table needs rows")
    labels.skip("roll")
    times.skip("max")
    table = Table(
        id=node.id(usual),
        name=name,
        full_name=name,
        text=node.text("summary", "description"),
        credit=node.credit,
        dice=node.dice(),
        rows=rows,
        match=node.child("match").text("text"),
        times=min(max(times.number("min", 1), 1), MAX_FURTHER),
        within=within,
        heads=tuple(labels.words(key) for key in _TEXTS),
        is_column=node.words("oracle_type").startswith("column") or is_column,
    )
    return node.reader.keep(table, node)


def inner_tables(node: Node, holder: str, within: tuple[str, ...]) -> tuple[str, ...]:
    """Those inside a move, an ability or a truth. Version 0.0.10 keeps them elsewhere, and lists their ids."""
    if isinstance(node.data.get("oracles"), list):
        return node.ids("oracles")
    return node.each(
        "oracles", lambda each: read_table(each, inner_id(holder, "oracle_rollable", each), within, is_column=True)
    )


def inner_id(holder: str, kind: str, node: Node) -> str:
    return f"{holder.replace(':', f'.{kind}:', 1)}.{node.key}"


def read_rows(node: Node, key: str) -> tuple[Row, ...]:
    return tuple(_row(each) for each in node.children(key, MAX_ROWS))


def read_range(node: Node) -> tuple[int, int]:
    bounds = node.child("roll") if "roll" in node.data else node
    if bounds.data.get("min") is None and bounds.data.get("max") is None:
        return 0, 0
    low, high = bounds.number("min"), bounds.number("max")
    if low > high:
        raise bounds.fault("min", f"a range cannot run from {low} down to {high}")
    return low, high


def _row(node: Node) -> Row:
    low, high = read_range(node)
    # Most rows are no more than this, and a package has tens of thousands.
    if node.data.keys() <= {"_id", "_i18n", "roll", "min", "max", "text"}:
        return Row(low=low, high=high, text=node.text("text"))
    further = read_further(node)
    if (shown := node.link("embed_table")) and all(each.table != shown for each in further):
        further += (FurtherRoll(table=shown, is_automatic=False),)
    template = node.child("template")
    more = [template.text(key) or node.text(key) for key in _TEXTS[1:]]
    node.skip(*_TEXTS)
    while more and not more[-1]:
        more.pop()
    text = node.text("text")
    return Row(low=low, high=high, text=text, more=tuple(more), template=template.text("text"), further=further)


def read_further(node: Node) -> tuple[FurtherRoll, ...]:
    return tuple(_further(each) for each in node.children("oracle_rolls", MAX_FURTHER))


def _further(node: Node) -> FurtherRoll:
    times = node.number("number_of_rolls", 1)
    if not 1 <= times <= MAX_FURTHER:
        raise node.fault("number_of_rolls", f"a row rolls from 1 to {MAX_FURTHER} times")
    return FurtherRoll(
        table=node.link("oracle"),
        dice=node.dice(""),
        times=times,
        rerolls_duplicates=node.words("duplicates", "reroll") == "reroll",
        is_automatic=node.flag("auto"),
    )

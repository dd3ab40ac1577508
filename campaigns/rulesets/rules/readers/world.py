"""Truths, sites, and what is only read."""

from campaigns.rulesets.rules.contents import Article, Row, Site, SiteCard, Truth, TruthOption
from campaigns.rulesets.rules.nodes import Node
from campaigns.rulesets.rules.readers.tables import inner_id, inner_tables, read_range, read_rows, read_table

RANKS = ("Troublesome", "Dangerous", "Formidable", "Extreme", "Epic")


def read_truth(node: Node, usual: str) -> str:
    id, name = node.id(usual), node.words("name", None)
    options = tuple(_option(each, inner_id(id, "option", each), name) for each in node.children("options"))
    if not options:
        raise node.fault("options", "a truth needs options")
    factions = "\n".join(f"* {each.text('text')}" for each in node.children("factions"))
    text = "\n\n".join(filter(None, (node.text("summary", "your_character"), factions)))
    return node.reader.keep(
        Truth(id=id, name=name, text=text, credit=node.credit, dice=node.dice(), options=options), node
    )


def _option(node: Node, id: str, truth: str) -> TruthOption:
    low, high = read_range(node)
    tables, text = inner_tables(node, id, (truth,)), node.text("description")
    # Version 0.0.10 has one table's bare rows.
    if rows := node.data.get("table"):
        node.skip("table")
        table = Node(rows if isinstance(rows, dict) else {"rows": rows}, node.reader, "table", node.place, node.credit)
        tables += (read_table(table, inner_id(id, "oracle_rollable", table), (truth,), is_column=True),)
        text += "\n\n{{table>" + tables[-1] + "}}"
    summary, quest = node.text("summary"), node.text("quest_starter")
    return TruthOption(low=low, high=high, summary=summary, text=text, quest=quest, tables=tables)


def read_site_card(node: Node, usual: str) -> str:
    card = SiteCard(
        id=node.id(usual),
        name=node.words("name", None),
        # The schema of 0.1.0 has the misspelling.
        text=node.text("summary", "description", "descriptipn"),
        credit=node.credit,
        is_theme=usual.startswith("delve_site_theme:"),
        features=read_rows(node, "features"),
        dangers=read_rows(node, "dangers"),
        names=node.link("name_oracle"),
    )
    return node.reader.keep(card, node)


def read_site(node: Node, usual: str) -> str:
    site = Site(
        id=node.id(usual),
        name=node.words("name", None),
        text=node.text("description"),
        credit=node.credit,
        rank=_rank(node),
        theme=node.link("theme"),
        domain=node.link("domain"),
        denizens=tuple(_denizen(each) for each in node.children("denizens")),
        region=node.link("region"),
        extra_card=node.link("extra_card"),
    )
    return node.reader.keep(site, node)


def _denizen(node: Node) -> Row:
    """The creature may be in another package, so merging puts in its real name."""
    low, high = read_range(node)
    name, npc = node.words("name"), node.link("npc")
    return Row(low=low, high=high, text=name, template=npc, more=(node.words("frequency").replace("_", " "),))


def _rank(node: Node) -> int:
    if not 1 <= (rank := node.number("rank")) <= len(RANKS):
        raise node.fault("rank", f"a rank is from 1 to {len(RANKS)}")
    return rank


def read_article(node: Node, usual: str) -> str:
    id = node.id(usual)
    variants = node.each("variants", lambda each: _variant(each, id)) if id.startswith("npc:") else ()
    asset = node.link("asset")
    facts = {
        "Rank": RANKS[_rank(node) - 1] if node.data.get("rank") else "",
        "Nature": node.text("nature"),
        "Asset": asset and f"[{asset.rpartition('/')[2].replace('_', ' ').capitalize()}](datasworn:{asset})",
        "Experience": str(node.number("xp_cost", 0) or ""),
        "Features": node.bullets("features"),
        "Drives": node.bullets("drives"),
        "Tactics": node.bullets("tactics"),
        "Variants": "\n".join(variants),
        "Quest starter": node.text("quest_starter"),
        "Your truth": node.text("your_truth"),
    }
    article = Article(
        id=id,
        name=node.words("name", None),
        text=node.text("summary", "description"),
        credit=node.credit,
        facts=tuple((label, text) for label, text in facts.items() if text),
    )
    return node.reader.keep(article, node)


def _variant(node: Node, npc: str) -> str:
    id = read_article(node, inner_id(npc, "variant", node))
    return f"* [{node.words('name')}](datasworn:{id})"

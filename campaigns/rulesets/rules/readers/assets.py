from campaigns.rulesets.rules.contents import Ability, Asset, Choice, Field, FieldKind
from campaigns.rulesets.rules.nodes import Node
from campaigns.rulesets.rules.readers.moves import read_enhancements, read_move, read_option
from campaigns.rulesets.rules.readers.tables import inner_id, inner_tables
from oracle.dice.faces import quoted

_KINDS = {
    "text": FieldKind.TEXT,
    "select_value": FieldKind.CHOICE,
    "select_enhancement": FieldKind.CHOICE,
    "checkbox": FieldKind.TICK,
    "card_flip": FieldKind.FLIP,
    "condition_meter": FieldKind.METER,
    "clock": FieldKind.CLOCK,
    "counter": FieldKind.COUNTER,
}


def read_asset(node: Node, usual: str) -> str:
    id, name = node.id(usual), node.words("name", None)
    asset = Asset(
        id=id,
        name=name,
        text=node.text("requirement"),
        credit=node.credit,
        category=node.words("category"),
        abilities=tuple(_ability(each, id, name) for each in node.children("abilities")),
        fields=_fields(node),
        is_impact=node.flag("count_as_impact"),
        attachments=_attachments(node),
    )
    return node.reader.keep(asset, node)


def _ability(node: Node, asset: str, asset_name: str) -> Ability:
    id, changes = node.id(inner_id(asset, "ability", node)), node.child("enhance_asset")
    ability = Ability(
        id=id,
        name=node.words("name"),
        text=node.text("text"),
        credit=node.credit,
        is_enabled=node.flag("enabled"),
        moves=node.each("moves", lambda each: read_move(each, inner_id(id, "move", each), ability=id)),
        enhancements=read_enhancements(node),
        fields=_fields(node),
        raises=changes.each("controls", _raised),
        tables=inner_tables(node, id, (asset_name,)),
        is_impact=_is_impact(changes),
        attachments=_attachments(changes),
    )
    node.reader.keep(ability, node)
    return ability


def _raised(node: Node) -> tuple[str, int]:
    node.skip("field_type")
    return node.key, node.number("max")


def _is_impact(changes: Node) -> bool | None:
    return changes.flag("count_as_impact") if "count_as_impact" in changes.data else None


def _attachments(node: Node) -> tuple[str, ...]:
    attachments = node.child("attachments")
    # How many fit is in the asset's text, and is left to the player.
    attachments.skip("max")
    return attachments.ids("assets")


def _fields(node: Node) -> tuple[Field, ...]:
    return tuple(field for key in ("options", "controls") for some in node.each(key, _with_ticks) for field in some)


def _with_ticks(node: Node) -> tuple[Field, ...]:
    return _field(node), *node.each("controls", _field)


def _field(node: Node) -> Field:
    named = node.words("field_type", None)
    if not (kind := _KINDS.get(named)):
        raise node.fault("field_type", f"{quoted(named, 40)} is not understood")
    key, label = node.key, node.label()
    if kind in (FieldKind.TEXT, FieldKind.CHOICE):
        return Field(key=key, label=label, kind=kind, choices=_choices(node), default=node.words("value"))
    if kind in (FieldKind.TICK, FieldKind.FLIP):
        value, is_impact, disables = int(node.flag("value")), node.flag("is_impact"), node.flag("disables_asset")
        return Field(key=key, label=label, kind=kind, high=1, value=value, is_impact=is_impact, disables_asset=disables)
    # The moves that harm or mend a meter are hints, which the asset's text repeats.
    node.skip("moves")
    low = node.number("min", 0)
    high = None if kind is FieldKind.COUNTER and node.data.get("max") is None else node.number("max")
    if high is not None and high < low:
        raise node.fault("max", "it is below the least value")
    value = max(node.number("value", low), low)
    return Field(key=key, label=label, kind=kind, low=low, high=high, value=value if high is None else min(value, high))


def _choices(node: Node) -> tuple[Choice, ...]:
    return tuple(choice for some in node.each("choices", _choice_or_group) for choice in some)


def _choice_or_group(node: Node) -> tuple[Choice, ...]:
    if node.words("choice_type") != "choice_group":
        return (_choice(node),)
    group = node.label("name")
    return node.each("choices", lambda each: _choice(each, f"{node.key}.", f"{group}: "))


def _choice(node: Node, group_key: str = "", group_label: str = "") -> Choice:
    node.skip("choice_type")
    return Choice(
        key=group_key + node.key,
        label=group_label + node.label(),
        option=read_option(node) if "using" in node.data else None,
        enhancements=read_enhancements(node),
        is_impact=_is_impact(node.child("enhance_asset")),
    )

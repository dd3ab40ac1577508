from functools import partial

from campaigns.rulesets.rules.contents import Condition, Enhancement, Method, Move, RollOption, RollType, Using
from campaigns.rulesets.rules.nodes import Node
from campaigns.rulesets.rules.readers.tables import inner_tables, read_further
from oracle.dice.faces import quoted

# What each `using` means, and the key under which it names its value.
_USING = {
    "stat": (Using.STAT, "stat"),
    "condition_meter": (Using.METER, "condition_meter"),
    "asset_control": (Using.CONTROL, "control"),
    "asset_option": (Using.OPTION, "option"),
    "attached_asset_control": (Using.ATTACHED_CONTROL, "control"),
    "attached_asset_option": (Using.ATTACHED_OPTION, "option"),
}


def read_move(node: Node, usual: str, ability: str = "") -> str:
    id, name, roll_type = node.id(usual), node.words("name", None), node.choice("roll_type", RollType)
    trigger, tracks = node.child("trigger"), node.child("tracks")
    outcomes = []
    if roll_type is not RollType.NONE:
        node.value("outcomes", dict)
        held = node.child("outcomes")
        outcomes = [held.child(key) for key in ("miss", "weak_hit", "strong_hit")]
    rolled = [roll.table for each in outcomes for roll in read_further(each) if roll.table]
    conditions = _conditions(trigger, roll_type)
    if roll_type is RollType.PROGRESS and not conditions:
        conditions = (Condition(method=Method.CHOICE, options=(RollOption(using=Using.PROGRESS),)),)
    move = Move(
        id=id,
        name=name,
        text=node.text("text"),
        credit=node.credit,
        roll_type=roll_type,
        trigger=trigger.text("text"),
        conditions=conditions,
        outcomes=tuple(each.text("text") for each in outcomes),
        allows_burn=node.value("allow_momentum_burn", bool, True) and roll_type is RollType.ACTION,
        track_kind=tracks.words("category"),
        tables=tuple(dict.fromkeys([*inner_tables(node, id, (name,)), *rolled])),
        ability=ability,
    )
    return node.reader.keep(move, node)


def read_enhancements(node: Node) -> tuple[Enhancement, ...]:
    return node.each("enhance_moves", _enhancement)


def _enhancement(node: Node) -> Enhancement:
    roll_type = node.choice("roll_type", RollType)
    conditions = _conditions(node.child("trigger"), roll_type)
    return Enhancement(moves=node.ids("enhances"), roll_type=roll_type, conditions=conditions)


def _conditions(trigger: Node, roll_type: RollType) -> tuple[Condition, ...]:
    return trigger.each("conditions", partial(_condition, roll_type=roll_type))


def _condition(node: Node, roll_type: RollType) -> Condition:
    method, by = node.words("method"), node.child("by")
    by.skip("ally")
    return Condition(
        text=node.text("text"),
        method=Method.CHOICE if method == "progress_roll" else node.choice("method", Method) if method else None,
        options=tuple(read_option(each, roll_type) for each in node.children("roll_options")),
        is_for_ally=not by.value("player", bool, True),
    )


def read_option(node: Node, roll_type: RollType = RollType.ACTION) -> RollOption:
    using = node.words("using", None)
    if roll_type is RollType.SPECIAL_TRACK:
        return RollOption(using=Using.SPECIAL_TRACK, key=using)
    if using == "progress_track":
        return RollOption(using=Using.PROGRESS)
    if using == "custom":
        return RollOption(using=Using.CUSTOM, label=node.label(), value=node.number("value"))
    if using not in _USING:
        raise node.fault("using", f"{quoted(using, 40)} is not understood")
    kind, key = _USING[using]
    return RollOption(using=kind, key=node.words(key, None), assets=node.ids("assets"))

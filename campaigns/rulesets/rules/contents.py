"""What a package holds, whichever version of Datasworn it was written in.

Every `id` is in the spelling of version 0.1. A `text` is a stranger's Markdown, and every other string is plain words.
"""

from enum import StrEnum

from msgspec import Struct


class Record(Struct, frozen=True, kw_only=True):
    pass


class Entry(Record, frozen=True, kw_only=True):
    """Whatever a link can lead to."""

    id: str
    name: str
    text: str = ""
    # One line with its work, its authors and its licence.
    credit: str = ""


class Using(StrEnum):
    STAT = "stat"
    METER = "meter"
    # An asset's meter, or one of its fields.
    CONTROL = "control"
    OPTION = "option"
    # Those of the asset to which this one is attached.
    ATTACHED_CONTROL = "attached_control"
    ATTACHED_OPTION = "attached_option"
    CUSTOM = "custom"
    PROGRESS = "progress"
    SPECIAL_TRACK = "special_track"


class RollOption(Record, frozen=True, kw_only=True):
    using: Using
    # Of the stat, meter, control, option or special track.
    key: str = ""
    # Patterns of the assets that may give it. With none, it is the asset that has this option.
    assets: tuple[str, ...] = ()
    # Of a custom value.
    label: str = ""
    value: int = 0


class Method(StrEnum):
    CHOICE = "player_choice"
    HIGHEST = "highest"
    LOWEST = "lowest"
    ALL = "all"
    STRONG_HIT = "strong_hit"
    WEAK_HIT = "weak_hit"
    MISS = "miss"


class Condition(Record, frozen=True, kw_only=True):
    """A way to roll a move. One that an asset adds may have no method or options, and then uses the move's own."""

    text: str = ""
    method: Method | None = None
    options: tuple[RollOption, ...] = ()
    # Only an ally can set it off.
    is_for_ally: bool = False


class RollType(StrEnum):
    ACTION = "action_roll"
    PROGRESS = "progress_roll"
    SPECIAL_TRACK = "special_track"
    NONE = "no_roll"


class Move(Entry, frozen=True, kw_only=True):
    roll_type: RollType
    trigger: str = ""
    conditions: tuple[Condition, ...] = ()
    # The texts of a miss, a weak hit and a strong hit. Empty if it has no roll.
    outcomes: tuple[str, ...] = ()
    allows_burn: bool = True
    # The kind of track that a progress move is rolled with, such as “Vow”.
    track_kind: str = ""
    tables: tuple[str, ...] = ()
    # The id of the ability that gives it, for one that comes with an asset.
    ability: str = ""


class Enhancement(Record, frozen=True, kw_only=True):
    # Patterns of the moves' ids. With none, it is for every move of its roll type.
    moves: tuple[str, ...] = ()
    roll_type: RollType
    conditions: tuple[Condition, ...] = ()


class Choice(Record, frozen=True, kw_only=True):
    key: str
    label: str
    # What the field gives to a roll with this choice, or what the choice adds to moves.
    option: RollOption | None = None
    enhancements: tuple[Enhancement, ...] = ()
    # Whether its asset counts as an impact with this choice. None leaves that as it is.
    is_impact: bool | None = None


class FieldKind(StrEnum):
    TEXT = "text"
    CHOICE = "choice"
    TICK = "tick"
    FLIP = "flip"
    METER = "meter"
    CLOCK = "clock"
    COUNTER = "counter"


class Field(Record, frozen=True, kw_only=True):
    """One of an asset's options or controls. The ticks of a meter follow it as fields of their own."""

    key: str
    label: str
    kind: FieldKind
    choices: tuple[Choice, ...] = ()
    low: int = 0
    # None for a counter without an end.
    high: int | None = None
    value: int = 0
    is_impact: bool = False
    disables_asset: bool = False
    # The text, or the key of the choice, that it begins with.
    default: str = ""


class Ability(Entry, frozen=True, kw_only=True):
    """Its name may be empty."""

    is_enabled: bool = False
    moves: tuple[str, ...] = ()
    enhancements: tuple[Enhancement, ...] = ()
    fields: tuple[Field, ...] = ()
    # What it changes about its asset's own fields once it is ticked, such as a meter's `high`, by their keys.
    raises: tuple[tuple[str, int], ...] = ()
    tables: tuple[str, ...] = ()
    # Whether its asset counts as an impact once it is ticked, and what more can then be attached to that.
    is_impact: bool | None = None
    attachments: tuple[str, ...] = ()


class Asset(Entry, frozen=True, kw_only=True):
    """Its text is its requirement."""

    category: str = ""
    abilities: tuple[Ability, ...] = ()
    fields: tuple[Field, ...] = ()
    is_impact: bool = False
    # Patterns of the assets that can be attached to it.
    attachments: tuple[str, ...] = ()


class FurtherRoll(Record, frozen=True, kw_only=True):
    # Empty for the same table.
    table: str = ""
    dice: str = ""
    times: int = 1
    rerolls_duplicates: bool = True
    is_automatic: bool = True


class Row(Record, frozen=True, kw_only=True):
    """One that no roll can give has a `low` and a `high` of 0."""

    low: int
    high: int
    text: str
    # Its other columns.
    more: tuple[str, ...] = ()
    template: str = ""
    further: tuple[FurtherRoll, ...] = ()


class Table(Entry, frozen=True, kw_only=True):
    # Its name with as much of its collection's as tells it from the others, such as “Desert World: Life”.
    full_name: str
    dice: str
    rows: tuple[Row, ...]
    # What a roll with two equal digits means.
    match: str = ""
    # How often it is rolled for one whole thing, at the least.
    times: int = 1
    # The names of what holds it, the outermost first, and the heads of its columns of text.
    within: tuple[str, ...] = ()
    heads: tuple[str, ...] = ()
    # Its name means little without that of what holds it.
    is_column: bool = False


class TruthOption(Record, frozen=True, kw_only=True):
    low: int
    high: int
    summary: str = ""
    text: str
    quest: str = ""
    tables: tuple[str, ...] = ()


class Truth(Entry, frozen=True, kw_only=True):
    """Its text is what it says about the player's character."""

    dice: str
    options: tuple[TruthOption, ...]


class SiteCard(Entry, frozen=True, kw_only=True):
    """A theme or a domain. The rows of one of each make a whole table of features, and part of one of dangers."""

    is_theme: bool
    features: tuple[Row, ...]
    dangers: tuple[Row, ...]
    # The table that names a place of this domain.
    names: str = ""


class Site(Entry, frozen=True, kw_only=True):
    # From 1 to 5.
    rank: int
    theme: str
    domain: str
    # Each row's text is a denizen's name, or empty for the player to fill in.
    denizens: tuple[Row, ...] = ()
    # The ids of where it lies, and of a second theme or domain.
    region: str = ""
    extra_card: str = ""


class Article(Entry, frozen=True, kw_only=True):
    """Something that is only read: a creature, a region, a rarity."""

    # Labels, each with its Markdown.
    facts: tuple[tuple[str, str], ...] = ()


class Kind(StrEnum):
    MOVES = "moves"
    ASSETS = "assets"
    TABLES = "tables"
    TRUTHS = "truths"
    SITES = "sites"
    ARTICLES = "articles"


class Collection(Entry, frozen=True, kw_only=True):
    kind: Kind
    # The ids of its entries and of the collections within it, in the package's order.
    contents: tuple[str, ...] = ()
    # Its tables are columns among which one is chosen, and not parts of one thing.
    is_choice: bool = False


class Stat(Record, frozen=True, kw_only=True):
    key: str
    label: str
    text: str = ""


class Meter(Stat, frozen=True, kw_only=True):
    low: int
    high: int
    value: int


class Impact(Stat, frozen=True, kw_only=True):
    category: str = ""
    # The keys of the meters that cannot rise while it is marked.
    prevents_recovery: tuple[str, ...] = ()
    is_permanent: bool = False


class SpecialTrack(Stat, frozen=True, kw_only=True):
    is_optional: bool = False
    # Its boxes earn experience, as Starforged's legacies do.
    earns_experience: bool = False


class Package(Record, frozen=True, kw_only=True):
    id: str
    title: str
    # The id of the ruleset that it expands. Empty for a ruleset.
    ruleset: str = ""
    text: str = ""
    credit: str = ""
    stats: tuple[Stat, ...] = ()
    meters: tuple[Meter, ...] = ()
    impacts: tuple[Impact, ...] = ()
    special_tracks: tuple[SpecialTrack, ...] = ()
    entries: tuple[Entry, ...] = ()
    # Each is an entry's id, and a pattern of those that it replaces or adds to.
    replaces: tuple[tuple[str, str], ...] = ()
    enhances: tuple[tuple[str, str], ...] = ()
    # A sentence about each thing that was not understood.
    unread: tuple[str, ...] = ()

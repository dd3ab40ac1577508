"""Reads dice notation, such as 4d6kh3+2."""

import re
from dataclasses import replace

from oracle.dice.faces import quoted
from oracle.dice.roll import FATE, Sides
from oracle.dice.terms import BadNotation, Notation, Operator, Term

MAX_DICE = 1_000
MAX_NUMBER = 1_000_000_000
MAX_NOTATION = 10_000
MAX_BRACKETS = 10
# For patterns that ignore case. German has W for d, and Russian к or д.
DIE = "[dwкд]"
# 1,000 is a thousand, but 1,100d6 is two rolls.
NUMBER = rf"(?:[0-9]{{1,3}}+(?:(?:[, ]0[0-9]{{2}}|,[0-9]{{3}}(?!{DIE}[0-9%f]))(?![0-9]))++|[0-9]++)"
SIDES = r"(?:[0-9]++(?:,0[0-9]{2}(?![0-9]))*+|%|f)"

_ASCII = {code: code - ord("！") + ord("!") for code in range(ord("！"), ord("～") + 1)} | str.maketrans(
    "−–—‐‑‒", "------"
)
_LETTER = r"[^\W\d_]"
_TEST = r"(?:(?P<compared>[<>]=?|[≤≥=])\ ?)?(?P<face>-?[0-9]++)"
_ADVANTAGE = r"(?:with\ )?(?:(?P<better>adv)|dis(?:adv)?)(?:antage)?\b"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.VERBOSE | re.IGNORECASE)


_COMMAND = _pattern(r"\ ?[/!](?:gm)?r(?:oll)?(?:\ |(?=[0-9(]|d[0-9]))")
_LABEL = _pattern(r"\ ?\[([^\[\]]*)\]")
_SIGNS = _pattern(r"[ +-]*")
_DICE = _pattern(rf"(?P<count>{NUMBER})? {DIE} (?P<sides>{SIDES})")
_NUMBER = _pattern(NUMBER)
_OPENING = _pattern(r"\(|\{|\[\[")
_CLOSING = {"(": _pattern(r"\ ?\)"), "{": _pattern(r"\ ?\}"), "[[": _pattern(r"\ ?\]\]")}
_COMMA = _pattern(r"\ ?,")
_OPERATOR = _pattern(rf"\ ?(?:[×*/÷]|x(?=\ ?(?:-?[0-9({{]|{DIE}[0-9%f(])))")
_EXPLODE = _pattern(rf"!(?:(?!-){_TEST})?")
_REROLL = _pattern(rf"\ ?r(?:(?P<once>o)|r)?{_TEST}")
_COUNT = _pattern(rf"\ ?(?:cs|(?=[<>≤≥])){_TEST}")
_KEEP = _pattern(
    rf"""\ ?(?P<mode>kh|kl|k|dh|dl)(?:(?P<kept>[0-9]++)|(?=x[ 0-9])|(?!{_LETTER}))
       | d(?P<dropped>[0-9]++) | \ ?-\ ?(?P<without>[lh])(?!\w)"""
)
_WORDS = _pattern(
    rf"\ ?(?:\#|//)(?P<comment>.*) | (?:\ |(?={_ADVANTAGE}))(?P<words>(?=\(?{_LETTER}|[0-9](?:st|nd|rd|th))[^,\#]*+)"
)
_EDGE_ADVANTAGE = _pattern(rf"(?:^\(?|\ (?=(?:with\ \w++|adv|dis)$)){_ADVANTAGE}\)?")
# Taking such words for a label would roll something else than was meant.
_ARITHMETIC = _pattern(
    rf"""^(?:x(?!-)|times|plus|minus|drop|keep|reroll\w*|explod\w+|divided|half|halved|doubled?|twice)\b
       | (?<!\w)[0-9]*+{DIE}(?:[0-9]++|%|f\b) | [-+*×/]\ ?[0-9]"""
)


def read_notation(typed: str) -> Notation:
    return Reader(typed).one()


def read_several(typed: str) -> tuple[Notation, ...]:
    return Reader(typed).several()


def notation_or_none(typed: str) -> Notation | None:
    """For text that may or may not be dice. A plain number is not, nor is a title such as "d6 omens"."""
    try:
        notation = read_notation(typed)
    except BadNotation:
        return None
    return notation if notation.dice and not notation.label else None


def with_label_inside(notation: Notation) -> Notation:
    """The words after it become its last term's label."""
    *terms, last = notation.terms
    label = f"{last.label} {notation.label}".strip().replace("[", "(").replace("]", ")")
    return Notation((*terms, replace(last, label=label)))


def check_dice(count: int) -> None:
    if count > MAX_DICE:
        raise BadNotation(f"A roll has at most {MAX_DICE:,} dice; that is {count:,}.")


class Reader:
    def __init__(self, typed: str) -> None:
        if len(typed) > MAX_NOTATION:
            raise BadNotation(f"Dice notation has at most {MAX_NOTATION:,} characters; that is {len(typed):,}.")
        self.typed = " ".join(typed.split())
        # Full-width forms become ASCII, and any dash a minus. Labels are taken from what was typed.
        self.text = self.typed.translate(_ASCII)
        self.at = self.term_start = self.term_end = 0

    @property
    def is_done(self) -> bool:
        return self.at == len(self.text)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def one(self) -> Notation:
        notation = self.roll()
        self.check_end()
        check_dice(notation.dice)
        return notation

    def several(self) -> tuple[Notation, ...]:
        """Rolls with commas between them. The limit on dice is for them all together."""
        rolls: list[Notation] = []
        while True:
            is_in_number = bool(rolls) and bool(re.match("[0-9],[0-9]", self.text[self.at - 1 : self.at + 2]))
            while self.take(_COMMA):
                pass
            if rolls and self.is_done:
                break
            rolls.append(self.roll())
            if is_in_number and not rolls[-1].dice:
                raise BadNotation("A comma parts two rolls, or the thousands of a whole number, as in 1,000.")
            if not _COMMA.match(self.text, self.at):
                break
        self.check_end()
        check_dice(sum(each.dice for each in rolls))
        return tuple(map(with_label_inside, rolls) if len(rolls) > 1 else rolls)

    def check_end(self) -> None:
        if not self.is_done:
            raise self.unreadable()

    def roll(self, depth: int = 0, *, takes_words: bool = True) -> Notation:
        self.take(_COMMAND)
        label = self._label()
        if self.is_done:
            raise BadNotation("Name the dice to roll, such as d20 or 3d6+2.")
        terms = [self._product(depth, label)]
        while self.text[self.at : self.at + 2].lstrip().startswith(("+", "-")):
            terms.append(self._product(depth))
        # Brackets round the whole of it change nothing.
        only = terms[0]
        if len(terms) == len(only.inside) == 1 and only == Term(1, inside=only.inside):
            terms = list(only.inside[0].terms)
        notation = Notation(tuple(terms), only.inside[0].label if only.inside else "")
        return self._worded(notation) if takes_words else notation

    def _worded(self, notation: Notation) -> Notation:
        start = self.at
        if not (found := self.take(_WORDS)):
            return notation
        if notation.terms and not notation.names_dice:
            self.at = start
            raise self.unreadable()
        words = self.typed[slice(*found.span("words" if found["words"] else "comment"))].strip()
        if found["words"]:
            if advantage := _EDGE_ADVANTAGE.search(words):
                notation = _with_advantage(notation, bool(advantage["better"]))
                words = words[: advantage.start()] + words[advantage.end() :]
            if _ARITHMETIC.search(words.strip().translate(_ASCII)):
                self.at = start
                raise self.unreadable()
            words = f"{words.strip().removeprefix('for ')} {self._worded(Notation(())).label}"
        return replace(notation, label=words.strip())

    def _product(self, depth: int, label: str = "") -> Term:
        term = self._signed(depth, label)
        factors: list[tuple[Operator, Term]] = []
        while found := self.take(_OPERATOR):
            by: Operator = "÷" if found[0][-1] in "/÷" else "×"
            factor = self._signed(depth)
            is_number = factor == Term(factor.count, label=factor.label)
            if by == "÷" and is_number and not factor.count:
                raise BadNotation("Nothing can be divided by 0.")
            if by == "×" and is_number and term.times == 1 and not factors and not (term.label and factor.label):
                # In Foundry, 1d6x6 explodes.
                is_disputed = term.is_disputed or (found[0] in "xX" and factor.count == term.sides)
                term = replace(term, times=factor.count, label=term.label or factor.label, is_disputed=is_disputed)
            else:
                # In some chats, 6x4d6 is six rolls.
                is_repeat = found[0][-1] in "xX" and not (term.sides or term.inside or factors)
                term = replace(term, is_disputed=term.is_disputed or is_repeat)
                factors.append((by, factor))
        return replace(term, factors=tuple(factors))

    def _signed(self, depth: int, label: str = "") -> Term:
        signs = self.take(_SIGNS)
        start = self.at
        term = self.operand(depth)
        self.term_start, self.term_end = start, self.at
        label = " ".join(filter(None, (label, term.label, self._label())))
        return replace(term, sign=(-1) ** signs[0].count("-") if signs else 1, label=label)

    def operand(self, depth: int) -> Term:
        start = self.at
        if dice := self.take(_DICE):
            count = read_number(dice["count"]) if dice["count"] else None
            if count == 0:
                raise BadNotation(f"{quoted(dice[0])} rolls no dice. Roll at least one.")
            return self.modified(dice_term(count, dice["sides"]), start)
        if number := self.take(_NUMBER):
            return Term(read_number(number[0]))
        if opening := self.take(_OPENING):
            return self.bracketed(opening[0], depth + 1, start)
        raise self.unreadable()

    def bracketed(self, opening: str, depth: int, start: int) -> Term:
        if depth > MAX_BRACKETS:
            raise BadNotation(f"Brackets nest at most {MAX_BRACKETS} deep.")
        inside = [self.roll(depth, takes_words=False)]
        while opening == "{" and self.take(_COMMA):
            inside.append(self.roll(depth, takes_words=False))
        if opening == "[[" and (end := self.text.find("]]", self.at)) > self.at:
            words = Reader("0" + self.typed[self.at : end])
            words.at, self.at = 1, end
            inside = [words._worded(inside[0])]
            words.check_end()
        if not self.take(_CLOSING[opening]):
            raise BadNotation(f"A {opening} is never closed.") if self.is_done else self.unreadable()
        term = Term(len(inside), inside=tuple(inside))
        if opening == "{" and (keep := self.take(_KEEP)):
            if len(inside) == 1:
                raise BadNotation("A group keeps some of its rolls, so it needs several, as in {1d8, 1d6}kh1.")
            return _keeping(term, keep, self.text[start : self.at])
        return term

    def modified(self, term: Term, start: int) -> Term:
        """Each modifier once, in any order."""
        plain = term
        while True:
            if not term.explodes and (found := self.take(_EXPLODE)):
                term = _exploding(term, found)
            elif not term.rerolled and (found := self.take(_REROLL)):
                term = replace(term, rerolled=_faces(term, found, every=False), rerolled_once=bool(found["once"]))
            elif not term.counted and (found := self.take(_COUNT)):
                term = replace(term, counted=_faces(term, found, every=True))
            elif term.keep is None and (found := self.take(_KEEP)):
                term = _keeping(term, found, self.text[start : self.at])
            else:
                break
        if term.digits and term != plain:
            read_as = "two d6 read as tens and units" if term.count == 2 else "three d6 read as digits"
            raise BadNotation(f"{plain} is {read_as}, so it cannot explode or drop a die.")
        return term

    def _label(self) -> str:
        words = []
        while found := self.take(_LABEL):
            words.append(self.typed[slice(*found.span(1))].strip().replace("［", "(").replace("］", ")"))
        return " ".join(words)

    def unreadable(self) -> BadNotation:
        rest = self.text[self.at :].lstrip()
        if not rest:
            return BadNotation("A number or dice must follow the last sign.")
        if rest[0] == "[":
            return BadNotation("A label follows its dice and ends with ], as in 2d6[fire].")
        # "3d" is one mistake, though its "3" alone would do.
        is_attached = self.at == self.term_end and self.text[self.at] != " "
        return BadNotation(
            f"{quoted(self.text[self.term_start :] if is_attached else rest, 24)} cannot be read as dice. "
            "Write them as in 3d6+2, 4d6kh3, 4dF or d%, and words in [brackets] or after a #."
        )


def read_number(digits: str) -> int:
    digits = re.sub("[, ]", "", digits).lstrip("0") or "0"
    if len(digits) > len(str(MAX_NUMBER)) or int(digits) > MAX_NUMBER:
        raise BadNotation(f"A roll has at most {MAX_DICE:,} dice, and no number in it is above {MAX_NUMBER:,}.")
    return int(digits)


def dice_term(count: int | None, written_sides: str) -> Term:
    named = written_sides.upper()
    if named in ("66", "666") and count is None:
        return Term(len(named), 6, digits=True)
    sides: Sides = FATE if named == FATE else 100 if named in ("%", "00") else read_number(named)
    if not sides:
        raise BadNotation("A die has at least one side.")
    return Term(count or 1, sides)


def _faces(term: Term, found: re.Match[str], *, every: bool) -> range:
    """Those that a comparison picks. Unless it may be `every` one, that would go on for ever."""
    face, possible = read_number(found["face"].lstrip("-")) * (-1) ** found["face"].count("-"), term.possible
    compared = (found["compared"] or "=").replace("≤", "<=").replace("≥", ">=")
    low = possible[0] if compared[0] == "<" else face + (compared == ">")
    high = possible[-1] if compared[0] == ">" else face - (compared == "<")
    faces = range(max(low, possible[0]), min(high, possible[-1]) + 1)
    if not faces or (faces == possible and not every):
        raise BadNotation(f"{quoted(found[0].strip())} fits {'every' if faces else 'no'} face of a d{term.sides}.")
    return faces


def _exploding(term: Term, found: re.Match[str]) -> Term:
    if term.sides in (1, FATE):
        raise BadNotation("Only a numbered die of two sides or more can explode.")
    if found["face"] and (faces := _faces(term, found, every=False)) != term.possible[-1:]:
        term = replace(term, explodes_on=faces)
    return replace(term, explodes=True)


def _keeping(term: Term, found: re.Match[str], typed: str) -> Term:
    mode = (found["mode"] or f"d{found['without'] or 'l'}").lower()
    named = read_number(found["kept"] or found["dropped"] or "1")
    keep = term.count - named if mode.startswith("d") else named
    if not 1 <= keep <= term.count:
        raise BadNotation(f"{quoted(typed)} must keep from 1 to {term.count:,} of its dice.")
    return replace(term, keep=keep, keep_lowest=mode in ("kl", "dh"), is_disputed=not found["mode"])


def _with_advantage(notation: Notation, is_better: bool) -> Notation:
    terms = list(notation.terms)
    at = next((at for at, term in enumerate(terms) if term.sides), None)
    if at is None or terms[at].count != 1:
        raise BadNotation("adv and dis throw one die twice, as in d20+5 adv. For more, keep some: 3d6kh2.")
    terms[at] = replace(terms[at], count=2, keep=1, keep_lowest=not is_better, is_disputed=True)
    return Notation(tuple(terms))

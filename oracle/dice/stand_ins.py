"""How to throw a die that nobody owns with those that everybody does."""

from oracle.dice.roll import FATE, Sides

COMMON = (6, 4, 8, 10, 12, 20)
_PARTS = {2: "halve it", 3: "divide it by 3"}


def how_to_throw(sides: Sides) -> str:
    """Empty for a common die. Every way gives each face the same chance."""
    if sides == FATE:
        return "With d6: 1 and 2 are minus, 3 and 4 blank, 5 and 6 plus."
    if sides in COMMON:
        return ""
    for die in COMMON:
        if die % sides == 0 and die // sides in _PARTS:
            return f"For a d{sides}, throw a d{die} and {_PARTS[die // sides]}, rounding up."
    if sides < max(COMMON):
        die = min(each for each in COMMON if each > sides)
        return f"For a d{sides}, throw a d{die}, and again if it shows more than {sides}."
    digits = len(str(sides - 1))
    again = f" Throw again for more than {sides}." if sides < 10**digits else ""
    return f"For a d{sides}, throw {digits} d10 and read them as digits, with all zeros as {10**digits}.{again}"

"""Oracles of the player's, with numbers of our own."""

from campaigns.games.anygame.rules import grids
from campaigns.games.anygame.rules.consulting import Against, Consulting, Copied, Likelihood, SceneRoll, Source

GRID = """Chaos\t1\t2\t3
Likely\t8 60 95\t12 70 97\t16 80 x
Toss-up\t4 40 90\t8 50 92\t12 60 95
No way\tx 4 70\t2 10 80\t4 20 85"""
# As many odds as there can be, with long names among them.
NAMES = "Out of the question,Far-fetched,Very doubtful,Doubtful,Leaning no,Toss-up,Leaning yes,Probable,Very probable"
WIDEST = "Chaos: 1 2 3\n" + "\n".join(
    f"{name}: {8 * at + 2} {8 * at + 10} {8 * at + 18}"
    for at, name in enumerate([*NAMES.split(","), "All but sure", "Inevitable"])
)
OMENS = Copied("Omens", "1d2", ((1, 1, "Smoke"), (2, 2, "[[1d4]] crows")), credit="By Ada, CC BY 4.0")


def column(name, yes):
    return Likelihood(name, (Copied(name, "2d6", ((2, yes - 1, "No"), (yes, 12, "Yes, at a price")), credit="By Bo"),))


def of_grid(typed=GRID, **more):
    odds, steps = grids.read(typed, "1d100")
    return Consulting(Source.GRID, odds, grid=typed, steps=steps, **more)


def of_tables(**more):
    return Consulting(Source.TABLES, (column("Slim", 10), column("Fair", 7), column("Fat", 4)), **more)


TESTED = SceneRoll(Copied("1d4", "1d4"), Against.COMPARED, "As planned", "Changed", "Broken off")
EVERY_SORT = (
    Consulting(),
    of_grid(doubles="A twist: [[Omens]]", nested=(OMENS,), scene=TESTED),
    of_tables(inspired_by=Source.TABLES, inspiration=(OMENS, OMENS), scene=SceneRoll(OMENS)),
)

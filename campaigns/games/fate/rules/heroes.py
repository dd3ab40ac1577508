"""Three heroes who are ready to play."""

from dataclasses import dataclass, replace
from functools import partial

from campaigns.games.fate.rules import aspects, skills
from campaigns.games.fate.rules.state import Kind, State
from campaigns.play.rules.moves import IllegalMove, Kit, Outcome


@dataclass(frozen=True)
class StockHero:
    key: str
    name: str
    genre: str
    # The seven in order. The last two are left for the player to find.
    aspects: tuple[tuple[Kind, str], ...]
    # From the top of the pyramid down, row by row.
    skills: str
    # Name, effect and bonus.
    stunts: tuple[tuple[str, str, int], ...]

    @property
    def pitch(self) -> str:
        return f"{self.aspects[0][1]}. {self.aspects[1][1]}."


HEROES = {
    hero.key: hero
    for hero in (
        StockHero(
            "noir",
            "Ida Marchetti",
            "Harbour noir",
            (
                (Kind.CONCEPT, "The insurance investigator nobody can lie to"),
                (Kind.TROUBLE, "Lies for her brother every time"),
                (Kind.GOAL, "Find who burned Pier Nine before Friday’s inquest"),
                (Kind.PERSON, "Sergeant Okafor owes me his pension"),
                (Kind.BACKSTORY, "Raised over a pawnshop on Tallow Street"),
            ),
            "Investigate Empathy Notice Deceive Contacts Will Stealth Rapport Burglary Athletics "
            "Fight Shoot Drive Lore Provoke",
            (
                ("Reads the ashes", "+2 to Investigate at the scene of a fire or a wreck.", 2),
                ("The second question", "+2 to Empathy against someone who has just lied to her.", 2),
                ("Knows what it’s worth", "+2 to Contacts among fences and pawnbrokers.", 2),
                ("Sensible shoes", "+2 to Athletics when running from trouble.", 2),
                (
                    "The company will hear of this",
                    "Attack with Investigate in a mental conflict, if she has evidence.",
                    0,
                ),
            ),
        ),
        StockHero(
            "sword",
            "Oru of the Salt",
            "Sword and sorcery",
            (
                (Kind.CONCEPT, "Last sword of a drowned queen"),
                (Kind.TROUBLE, "Has sworn never to kill again"),
                (Kind.GOAL, "Get the queen’s child over the pass before the snow"),
                (Kind.WORLD, "The sea still speaks to me, and it wants her back"),
                (Kind.PERSON, "Captain Hesk was my pupil, and hunts me now"),
            ),
            "Fight Athletics Will Physique Notice Provoke Stealth Empathy Lore Rapport "
            "Crafts Shoot Investigate Contacts Deceive",
            (
                ("The flat of the blade", "+2 to Fight when creating an advantage by disarming.", 2),
                ("Behind me", "+2 to Fight when defending someone else.", 2),
                ("They have heard the songs", "+2 to Provoke against anyone who knows the name.", 2),
                ("Salt road", "+2 to Physique against cold, thirst and distance.", 2),
                ("Tide sense", "Always knows where the nearest water lies, and what has crossed it.", 0),
            ),
        ),
        StockHero(
            "space",
            "Kit Sandoval",
            "Space opera",
            (
                (Kind.CONCEPT, "The fastest courier in the Scatter"),
                (Kind.TROUBLE, "Stops for every distress call"),
                (Kind.GOAL, "Land the vaccine on Tern before the blockade closes"),
                (Kind.WORLD, "Wanted in three ports, loved in thirty"),
                (Kind.BACKSTORY, "My ship was my mother’s, and remembers her"),
            ),
            "Drive Crafts Rapport Shoot Deceive Notice Athletics Contacts Will Empathy "
            "Stealth Burglary Lore Resources Physique",
            (
                ("Threads the needle", "+2 to Drive through wreckage, rock or traffic.", 2),
                ("It’ll hold", "+2 to Crafts for a repair made under way.", 2),
                ("Nothing to declare", "+2 to Deceive against officials.", 2),
                ("A friend in every dock", "+2 to Contacts on first arriving somewhere.", 2),
                ("Running dark", "Use Drive in place of Stealth while aboard.", 0),
            ),
        ),
    )
}


def take_ready_made(state: State, kit: Kit, *, key: str) -> Outcome[State]:
    if state.hero.name:
        raise IllegalMove("This campaign has its hero already.")
    stock = HEROES[key]
    known = skills.by_default_name(state)
    places = [rating for rating, count in skills.PYRAMID.items() for _ in range(count)]
    ratings = {known[name].number: rating for name, rating in zip(stock.skills.split(), places, strict=True)}
    outcome = aspects.describe_hero(state, kit, name=stock.name, aspects=dict(enumerate(stock.aspects, 1)))
    outcome = outcome.then(partial(skills.fill_pyramid, ratings=ratings), kit)
    for name, text, bonus in stock.stunts:
        outcome = outcome.then(partial(skills.add_stunt, name=name, text=text, bonus=bonus), kit)
    return replace(outcome, label=f"choosing {stock.name}")

"""The dangers that a campaign can start with, and the names and parties that suit each set."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class StockDanger:
    name: str
    expertise: str
    # Where a party that is expert in it might live.
    safe_place: str
    # A writing prompt for when the party first meets it.
    question: str


@dataclass(frozen=True)
class StockAdventurer:
    name: str
    narrow: dict[str, int]
    # By name: the level, then the four dangers.
    broad: dict[str, tuple[int, str, str, str, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class StockParty:
    key: str
    name: str
    safe_place: str
    pitch: str
    members: tuple[StockAdventurer, ...]


@dataclass(frozen=True)
class DangerSet:
    key: str
    title: str
    dangers: tuple[StockDanger, ...]
    parties: tuple[StockParty, ...]
    names: tuple[str, ...]
    party_names: tuple[str, ...]

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return [(each.name, each.expertise) for each in self.dangers]


def _dangers(table: str) -> tuple[StockDanger, ...]:
    return tuple(StockDanger(*map(str.strip, line.split("|"))) for line in table.strip().splitlines())


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


FANTASY = DangerSet(
    "fantasy",
    "Fantasy",
    _dangers("""
    Physical attacks | Battle training | The garrison at Harrow Gate | Who or what came at them?
    Getting lost | Way making | The mapmakers’ lodge | Where did the way stop making sense?
    Starving | Foraging/hunting | A hunters’ camp above the tarn | What became of the food?
    Ranged attacks | Archery | The bowyers’ quarter | Where did the first shot come from?
    Magical attacks | Magical battle training | The duelling college | Who cast it, and how did it feel?
    Magical traps | Magical safety training | The Wardwrights’ Hall | What was the spell left to guard?
    Mundane traps | Hazard perception | A locksmith’s cellar | Who built it, and for whom?
    Disease | Medicine | The hospice at Saint Orrin’s | What was the first symptom?
    Flame | Pyromancy | The glassblowers’ village | What caught fire first?
    Frost | Cryomancy | The ice-cutters’ longhouse | How did the cold find them?
    Poison | Toxomancy | An apothecary’s walled garden | What did they taste, touch or breathe?
    Curse | Prayer | The abbey on the causeway | What did they disturb, and whose was it?
    """),
    (
        StockParty(
            "lantern",
            "The Lantern Company",
            "The ferry inn at Marrow Ford",
            "A soldier, a guide, a burglar and a lapsed nun. A little of everything.",
            (
                StockAdventurer("Corvane", {"Physical attacks": 4, "Ranged attacks": 2}),
                StockAdventurer("Tamsin", {"Getting lost": 3, "Starving": 3}),
                StockAdventurer(
                    "Pell",
                    {"Mundane traps": 4},
                    {"Field surgery": (2, "Physical attacks", "Ranged attacks", "Mundane traps", "Disease")},
                ),
                StockAdventurer("Sister Aud", {"Curse": 3, "Disease": 3}),
            ),
        ),
        StockParty(
            "expelled",
            "The Expelled",
            "A rented attic behind the College of Wards",
            "Three failed mages and their porter. Good against spells, helpless outdoors.",
            (
                StockAdventurer("Big Hob", {"Physical attacks": 6}),
                StockAdventurer("Ysmay", {"Flame": 3, "Magical attacks": 3}),
                StockAdventurer("Quill", {"Magical traps": 4, "Frost": 2}),
                StockAdventurer("Nerezza", {}, {"Warding": (6, "Magical attacks", "Magical traps", "Flame", "Frost")}),
            ),
        ),
    ),
    _names("""Anwen, Bertil, Cassia, Dunstan, Eirlys, Fenn, Gudrun, Halloran, Imre, Jessamy, Kestrel, Lorcan,
    Maud, Nkechi, Osric, Perpetua, Rafe, Sunniva, Tobiah, Ulla, Vesna, Wystan, Yevane, Zoltan"""),
    _names("The Ashen Few, The Company of the Wet Boot, The Thornwalkers, The Last Levy"),
)

SPACE = DangerSet(
    "space",
    "Space",
    _dangers("""
    Boarders | Close combat | The marine deck of the Patient Tiger | Who came through the airlock?
    Hostile ships | Gunnery | A decommissioned gun platform | What did the other ship want?
    Debris fields | Piloting | The tug pilots’ bar on Ceres | What had the wreckage been before?
    Lost bearings | Astrogation | Beacon Station Nine | Which star was in the wrong place?
    Hull breach | Damage control | The breakers’ yard at Tethys | What did they hear before the air went?
    Failing systems | Engineering | A dry dock with one good crane | Which machine gave up first?
    Radiation | Shielding | A lead-lined monastery on Io | When did anyone think to check the counter?
    Dwindling air | Life support | The orchard ring | What did they switch off to keep breathing?
    Alien life | Xenobiology | The quarantine moon | What did they mistake it for?
    Rogue machines | Hacking | An unlisted relay station | What did it believe its orders were?
    Customs patrols | Forgery | The free port of Little Mercy | What was wrong with their papers?
    Isolation | Counselling | A crowded family freighter | Whose voice did they miss most?
    """),
    (
        StockParty(
            "salvage",
            "The crew of the Second Opinion",
            "The breakers’ yard at Tethys",
            "Salvagers who can mend anything and would rather not be shot at.",
            (
                StockAdventurer("Okonkwo", {"Hull breach": 4, "Boarders": 2}),
                StockAdventurer("Juno Reyes", {"Debris fields": 4, "Lost bearings": 2}),
                StockAdventurer(
                    "Tin",
                    {"Failing systems": 2},
                    {
                        "Jury-rigging": (
                            4,
                            "Hull breach",
                            "Failing systems",
                            "Dwindling air",
                            "Rogue machines",
                        )
                    },
                ),
                StockAdventurer("Halvard", {"Customs patrols": 3, "Dwindling air": 3}),
            ),
        ),
        StockParty(
            "survey",
            "Far Survey Six",
            "Beacon Station Nine",
            "Scientists a long way from help, with one marine between them.",
            (
                StockAdventurer("Sergeant Adeyemi", {"Boarders": 3, "Alien life": 3}),
                StockAdventurer("Dr Sato", {"Alien life": 2, "Radiation": 4}),
                StockAdventurer("Mirren", {"Lost bearings": 4, "Debris fields": 2}),
                StockAdventurer(
                    "Chaplain Voss",
                    {"Isolation": 4},
                    {"Steady nerves": (2, "Isolation", "Boarders", "Lost bearings", "Dwindling air")},
                ),
            ),
        ),
    ),
    _names("""Amara, Bao, Castellan, Dax, Esi, Farrokh, Greer, Hyun-woo, Ilse, Jericho, Kalinda, Lupe, Moss,
    Nadir, Oyelaran, Priya, Quince, Ruan, Solveig, Tycho, Uzoma, Vega, Wren, Ximena"""),
    _names("The crew of the Late Apology, Third Watch, The crew of the Kittiwake, The Long Haulers"),
)

HORROR = DangerSet(
    "horror",
    "Horror",
    _dangers("""
    Cultists | Brawling | A boxing club over a laundry | Whose face did they know under the hood?
    The hungry dead | Gravecraft | The sexton’s cottage | Who had it been, when it was alive?
    Things that stalk | Hunting | A gamekeeper’s lodge | What sign of it had they been ignoring?
    Hauntings | Mediumship | Madame Orlo’s front parlour | What does it want someone to know?
    Possession | Exorcism | The presbytery of Saint Jude’s | What did they say that they could not have known?
    Forbidden texts | Scholarship | The locked reading room | Which sentence can they not forget?
    Madness | Psychiatry | A quiet clinic by the sea | What did they see that nobody will believe?
    Darkness | Lamp keeping | The lighthouse at Scaur Point | What was different when the light came back?
    Wrong geometry | Surveying | The county map office | Which door led somewhere that it should not?
    Contagion | Pathology | The teaching hospital’s basement | Where on the body did it begin?
    Deep water | Seamanship | The lifeboat station | What was below them?
    Hostile locals | Persuasion | The back room of the Evening Courier | What is the village protecting?
    """),
    (
        StockParty(
            "thursday",
            "The Thursday Society",
            "The locked reading room",
            "Well-read amateurs who meet weekly, and ought to have stopped at reading.",
            (
                StockAdventurer("Major Thackeray", {"Cultists": 3, "Things that stalk": 3}),
                StockAdventurer("Miss Lisle", {"Forbidden texts": 4, "Wrong geometry": 2}),
                StockAdventurer("Madame Orlo", {"Hauntings": 4, "Possession": 2}),
                StockAdventurer(
                    "Dr Banerjee",
                    {"Madness": 2},
                    {"Scepticism": (4, "Hauntings", "Possession", "Madness", "Forbidden texts")},
                ),
            ),
        ),
        StockParty(
            "lifeboat",
            "The Scaur Point lifeboat",
            "The lifeboat station",
            "Volunteers who answer every flare, even from ships that sank long ago.",
            (
                StockAdventurer("Coxswain Marr", {"Deep water": 4, "Cultists": 2}),
                StockAdventurer("Effie", {"Darkness": 4, "Hostile locals": 2}),
                StockAdventurer("Old Isbister", {"The hungry dead": 4, "Hauntings": 2}),
                StockAdventurer(
                    "Davy",
                    {"Things that stalk": 2},
                    {"Night watch": (4, "Darkness", "Deep water", "Things that stalk", "The hungry dead")},
                ),
            ),
        ),
    ),
    _names("""Agnes, Barnaby, Constance, Desmond, Edith, Father Quill, Gideon, Hester, Ignatius, Josephine,
    Kasimir, Lavinia, Mordecai, Nurse Okoro, Ottoline, Percival, Rosalind, Silas, Theodora, Ursula, Vikram,
    Winifred, Yusuf, Zelda"""),
    _names("The Night Committee, The Executors, The Remaining Tenants, The Inquest"),
)

DANGER_SETS = {each.key: each for each in (FANTASY, SPACE, HORROR)}
PARTIES = {party.key: (each, party) for each in DANGER_SETS.values() for party in each.parties}
# For suggestions and prompts alone. The rules match dangers by their records.
STOCK = {danger.name: danger for each in DANGER_SETS.values() for danger in each.dangers}

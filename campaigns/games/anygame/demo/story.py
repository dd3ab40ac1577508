"""What the demonstration's player wrote."""

from campaigns.play.rules.demo import Known

FIRST_SCENE = (
    "The bell at [[Saltmere]] has rung the tide in for two hundred years, and on the ninth of November it did not. "
    "Nobody drowned. That was luck, and a boy with good lungs.\n\n"
    "They sent for me because I mend bells, and because I was the only one of that trade who would cross "
    "[[the Wade]] in winter. I brought a rope, a lamp and my father’s tuning fork, and I told myself that it "
    "would be a cracked clapper."
)
NO_BELL = (
    "The frame is sound. The rope is sound. The bell is not there.\n\n"
    "Four hundredweight of bronze has gone down a stair too narrow for it, and left no mark but a line of wet sand, "
    "one step after another, like something a child might trail in from the beach."
)
THE_WARDEN = (
    "[[Warden Pike]] did not want to tell me, and told me anyway, in the voice of a man pulling his own tooth. "
    "The bell was never theirs. His great-grandfather had it off the church at [[Old Saltmere]], the night the sea "
    "took the rest, and left the people in it nothing to ring for help.\n\n"
    "“Spring tide’s Thursday,” he said. “You’ll be wanting to go before that.” He did not offer to come."
)
SECOND_SCENE = (
    "Five miles of sand, and a line of withies to say where it will bear you. I went out behind the ebb, with the "
    "lamp unlit and the town getting small."
)
THE_FOG = (
    "The fog came off the channel at the third mile and took the withies one at a time. I put a foot wrong, and "
    "the Wade had me to the hip before I could be frightened. I left it my pack, and it seemed content."
)
THE_BOY = (
    "It was the boy with the lungs. [[Wren]], he is called, and he had walked in my footprints the whole way, "
    "since that is how his mother taught him to cross. He had brought nothing whatever but an apple. "
    "I have been angrier, but I cannot think when."
)
THE_FORK = (
    "I struck the fork on my knee and held it up, feeling a fool. Far off to the left, so low that I had it through "
    "my boots before my ears, something gave the note back."
)
THIRD_SCENE = (
    "At the bottom of the ebb the old church stands clear to its windowsills, green as a bottle. The door has been "
    "gone a long time. Somebody has swept the step."
)
THE_CARD = (
    "The bell is hanging where it was cast to hang, and it is dry. Under it the pews are full of water, each to its "
    "own level, as if the tide had sat down in them and was waiting for the service to begin.\n\n"
    "Wren took off his cap."
)
THE_ASKING = (
    "I have never spoken to a congregation, living or otherwise. I said that what was done to them was a theft, "
    "and that I would not ask for it back. I said there were children in the new town who had stolen nothing.\n\n"
    "Then I asked whether they would mind ringing it themselves, twice a day, a little before the flood.\n\n"
    "The water in the front pew drew itself up. Behind me I could hear the channel beginning to run, and Wren, "
    "very quietly, counting."
)
REMINDER = "They will ring it, but they want something. Wren’s family came from Old Saltmere: is it him?"

CAST = (
    Known("place", "Saltmere", "A town behind a sea wall, with an empty belfry."),
    Known("place", "The Wade", "Five miles of sand, twice a day."),
    Known("character", "Warden Pike", "Keeps the wall, the keys and the town’s one secret."),
    Known("place", "Old Saltmere", "The first town. Its church shows at the lowest tides."),
    Known("character", "Wren", "Eleven or so. Shouted the cocklers home on the day the bell failed."),
    Known("thread", "Give Saltmere back its warning"),
)

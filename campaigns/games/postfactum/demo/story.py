"""What the player of the demonstration campaign wrote, in the order of play."""

from campaigns.play.rules.demo import Known

CALL = """\
In the second week of thaw, when the Marrow ought to have been over the landing stage, it went down.

The ferry sat in the mud. Children walked out and came back with other people’s boots. Everyone thought it \
a great joke except [[Corvane]], who had once helped to take a town by damming its river, and who stood on the \
bank all morning with his hands behind his back.

“It hasn’t gone,” he said. “It’s *somewhere*.”

There is [[The old sluice|an old sluice]] at the head of the gorge, from the days of the silver mine. \
They owed [[the innkeeper]] for the whole winter, so they went to look."""

LOST = """\
[[Tamsin]] has always found her way by water, and there wasn’t any. Every stream that she knew by its voice had \
shut up. She led them into the wrong valley with perfect confidence, and when she saw it she said so at once, \
which [[Sister Aud]] thought the bravest thing she had ever heard.

They got out over a scree slope in the dark. Corvane went first, to find the loose stones, and found them."""

TRAPS = """\
The miners had left a greeting on the gallery stairs: a wire, a counterweight, half a ton of slag.

[[Pell]] lay on his back under it for an hour with the lantern on his chest, as happy as they had ever seen him. \
“Somebody *loved* this,” he said. He wedged it with a spoon, and he apologised to it."""

FIGHT = """\
People were living in the upper workings, nine or ten of them, thin as rakes. They took the Company for \
bailiffs.

It was short and stupid. Corvane held the passage with the flat of his sword, because the one in front was \
about fourteen, and the flat of a sword is a poor thing against a pick. Afterwards Pell stitched both sides. \
The boy’s name was [[Bertil]]. He said that the ice had been groaning for six days, and that nobody who went up \
to the sluice had come down again."""

CURSE = """\
[[The last sluice-keeper]] was still at his post, under a foot of clear ice, with one hand on the wheel. Over the \
door he had cut: LET WHO OPENS IT PAY WHAT I WAS OWED.

Sister Aud has not believed a word of the office for years, but she knows it by heart, and she said it all. \
It was very nearly enough. Then Corvane’s breath stopped smoking in the cold, and he quietly took out his \
pension, forty years of it in one small bag, and put it on the sill. His breath came back. He did not look \
at the bag again."""

FROST = """\
Behind the gate stood the whole spring’s river, four miles of it, under a lid of ice. If it went all at once \
there would be no Marrow Ford. If it was let out a hand’s breadth at a time, it would take all night, and \
the pawl was broken. Someone would have to hold the wheel.

They burned the tent. They burned the rope, the packs, Tamsin’s maps and Aud’s psalter, and the three of them \
lay in a heap beside the little fire and took turns to keep each other awake. They were to take turns at the \
wheel, too. Corvane said that he would go first, and call when he was tired.

He did not call."""

ARRIVAL = """\
By sunrise the ice had settled to the bed of the gorge, and the water was going through the gate at a walk. It \
was what they had come for. They had to break the wheel to bring him away from it."""

HOME = """\
They followed the river down, and it was an ordinary river. The ferry was afloat. A man on the landing stage \
told them that it had all been a fuss about nothing.

Tamsin started towards him, and [[Aud]] took her by the sleeve. The innkeeper looked at the three of them, and at \
the door, and waited a little; then she took the slate down from its nail and wiped it with her apron."""

TAMSIN_GROWS = "Tamsin went up to the tarn every day that the ice lasted, until she knew its voice too."
PELL_GROWS = "Pell took to carrying the heavy end of things, since somebody had to now."
AUD_GROWS = "Aud asked every old woman in Marrow Ford what is done for the frozen, and wrote it down."

SECOND_CALL = """\
In the lining of Corvane’s good coat Pell found eleven letters, all to \
[[The woman in Saltby|the same woman]] in [[Saltby]], none of them \
sent. He opened one, because he opens things, and has not slept properly since.

He wants to tell her that he is sorry for reading it. He also wants to know whether she would have answered. \
Saltby is nine days off, across the fen."""

HUNGER = """\
Bertil had been put in charge of the bread, and on the fourth day it came out that he had been hiding it, a \
little every night, in his boots and his bedding, where it had gone green. He could not say why. Tamsin, who \
could have, went out and came back with eels."""

FEVER = """\
Fen fever in the village at [[Eel Stakes]]. Aud made them boil everything, twice, and was rude about it, and \
nobody fell ill. She stayed up with a stranger’s child until it was out of danger. Pell heard her through \
the wall, saying the office. She says that it is only for the rhythm."""

CAST = (
    Known("character", "Corvane", "Forty years a soldier. He once helped to take a town by damming its river."),
    Known("character", "Sister Aud", "Has not believed a word of the office for years, and knows it by heart."),
    Known("character", "The innkeeper", "Keeps a slate, and has been known to wipe it."),
    Known("character", "The woman in Saltby", "Does she know that he is dead? Did she ever wait?", private=True),
    Known("place", "The old sluice", "At the head of the gorge, from the days of the silver mine.", closed=True),
    Known("place", "Saltby", "Nine days off, across the fen."),
    Known("thread", "Corvane’s letters", "Eleven of them, none sent. [[Pell]] has read one."),
)
REMINDER = "Bertil has Corvane’s sword, and has not had to draw it yet."

"""What the player of the demonstration campaign wrote, in the order of play."""

from campaigns.play.rules.demo import Known

PIER = """\
Tuesday. The shed on [[Pier Nine]] had held four hundred bales of best wool, insured with the Mutual for rather \
more than the Mutual liked to think about. Now it held the sky.

[[Ida Marchetti]] came on the first tram, with a trowel and a sandwich. The inquest was fixed for Friday. Nobody \
had died, which [[Sergeant Okafor]] kept mentioning, as a man will who hopes to be home by lunch."""

RAGS = """\
It had started in three corners at once, which a dropped cigarette seldom manages.

That was only arson. What kept her on her knees was the smell. Wool burns badly and stinks like a singed dog, \
and this had gone up like a newspaper. She cut into the wet heart of a bale and drew out most of a cotton \
nightshirt. The next had a sock in it. Someone had darned the sock."""

WATCHMAN = """\
The watchman, [[Mr Dunphy]], was sitting on a bollard in a police blanket. He remembered his tea, and then he \
remembered lying on the cobbles with a young man slapping his face. [[Nino|A thin young man]], running off. Camel \
coat, too good for him, with one green button.

Ida had sewn that button on herself. She had been out of brown."""

LIE = """\
“Get anything from him?” said Okafor.

“Smoke in his eyes. He couldn’t tell you if it was a man or a horse.”

Okafor wrote it down, and had her sign it. He did not read it over first. In nineteen years he had never \
needed to, and she walked to the tram feeling that she had picked the pocket of a sleeping man."""

SHOP = """\
Wednesday. [[The pawnshop]] is [[Mrs Adler]]’s now, but [[Nino]] still has the room over it, and the height marks are \
still on the door frame: his, and a hand above them all the way up, hers. She had brought a speech. She had \
been giving it since he was six, and only the sums had changed."""

GONE = """\
The bed had not been slept in. But Mrs Adler, who tells the police nothing on principle, once taught Ida to \
test gold with her teeth. She turned the sign to CLOSED and stood looking hard at the back shelf."""

COAT = """\
Ticket 4471, one coat, camel. Both sleeves were burned through to the lining, on the inside of the arm.

In the pocket was a pay packet from Harbin & Sons, Wool Factors: *night carting, six nights*. Ida shook it \
out, to see who had made it up."""

RECEIPT = """\
Nobody gives a receipt for that kind of work. This one had the dates, the loads and the address of a barn, in \
a beautiful round hand, and it was signed in full: *[[Odile Ferrand]], bookkeeper*. She had underlined her name. \
She had put the hours at which she could be found alone."""

OFFICE = """\
Thursday, after seven. Miss Ferrand had her hat on and a small case packed, with a flannel and a clean collar. \
She had been putting receipts in the pay packets for a month. Next time, she said, he meant to do the \
[[Rope Street warehouse]], and there were families over that one.

“I had thought that someone would come sooner.”

Ida had a list of eleven questions. She heard herself ask the one that was not on it."""

NOT_NINO = """\
“[[Nino|The Marchetti boy]]? He only drove the cart. He was half way home when he saw the \
glow and remembered Mr Dunphy.”

The inside of the arm. That is where you burn if you are carrying someone. Ida, whom nobody can lie to, had \
looked straight at it, and had never once thought that he might be innocent.

Miss Ferrand lifted the true ledger out from under the aspidistra. It had everything, down to the paraffin, \
signed for by the owner. They would have all night to copy it, she said; [[Mr Harbin]] never came in on a Thursday.

Downstairs, a key turned in the street door."""

HARBIN = """\
He did not shout. He hung up his umbrella and said that he had taken Dunphy some grapes, and heard all about a \
green button; and that he had then read her statement, in which there was a horse. He wondered what they gave \
for that. He wondered whether the sergeant who took it down would keep his pension a second time.

It was all perfectly true. She put her hands in her pockets, where he could not see them, and found the sock."""

SOCK = """\
She laid it on the blotter. “Best merino,” she said. “Four hundred bales.”

He said that a proven liar might have picked up a sock anywhere. She agreed, and added the nightshirt. Then she \
opened the ledger and read aloud, in the voice that the company keeps for declining a claim, until she reached \
the paraffin and he asked her to stop.

“I thought Dunphy went home at ten,” he said. “I have been paying him until six for years, and I always \
*assumed* that he went home at ten.”"""

SOLVED = """\
Okafor came in his slippers. When Harbin had been taken down, she told him about the horse, before anyone \
else could. He looked at her for some time.

“It’s your word and a crooked bookkeeper’s, then,” he said, “and I wouldn’t hang a coat on yours. He’ll have \
taken it all back by morning. I need [[Nino|the boy who drove the cart]].”

He held the door for Miss Ferrand. He let Ida get it for herself."""

QUAY = """\
Friday, ten to six. There is one way out of this town for a man with the price of a coat, and it was tied up \
at the quay with its lamps lit. She had been to Mrs Adler’s with ticket 4471. She had the thing over her arm, \
and for the first time in his life no speech."""

CAST = (
    Known("character", "Ida Marchetti", "Nineteen years with the Mutual. Carries a trowel, a sandwich and a speech."),
    Known("character", "Nino", "Ida’s younger brother. He has never yet been guilty of the thing that she feared."),
    Known("character", "Sergeant Okafor", "Owes Ida his pension, and until Thursday took her word without reading it."),
    Known("character", "Odile Ferrand", "A bookkeeper with two sets of figures, who wants to be caught in time."),
    Known("place", "Pier Nine", "Four hundred bales of rags, insured as wool."),
    Known("place", "The pawnshop", "On Tallow Street. The height marks are still on the door frame."),
    Known("thread", "Okafor’s trust", "She told him about the horse herself. Will that be enough?"),
    Known("thread", "Where is the real wool?", "The receipt has the address of a barn.", closed=True, unlisted=True),
)
REMINDER = "No speech. She just holds out the coat."

"""The demonstration's cover and map."""

from campaigns.play.demo.sketching import INK, PAPER, RED, Sketch, curve
from campaigns.play.rules.demo import Drawing


def _cover() -> Sketch:
    sketch = Sketch(1200, 900, "#16233a", "#f3c89a")
    for _ in range(90):
        sketch.disc(sketch.chance.uniform(0, 1200), sketch.chance.triangular(0, 330, 0), 1.3, "#ffffffb0")
    sketch.glow(640, 330, 190, "#fff3d606")
    sketch.disc(640, 330, 52, "#fdf3dc")
    sketch.ridge([(0, 330), (210, 250), (470, 440), (620, 500), (860, 350), (1030, 270), (1200, 360)], "#76809b", 34)
    sketch.ridge([(0, 450), (240, 400), (520, 540), (700, 545), (960, 440), (1200, 470)], "#4d5a76", 26)
    sketch.box(0, 585, 1200, 315, "#39445c")
    left, right = (
        [(600, 585), (520, 630), (660, 680), (420, 770), (330, 900)],
        [(800, 900), (700, 780), (800, 680), (580, 625), (625, 585)],
    )
    sketch.shape([*curve(left), *curve(right)], "#d9e3ea")
    for x, y, u, v in (
        (450, 860, 560, 810),
        (560, 810, 640, 830),
        (560, 810, 590, 750),
        (640, 830, 700, 880),
        (680, 700, 720, 680),
    ):
        sketch.line([(x, y), (u, v)], "#8ea3b8", 2)
    sketch.ridge([(0, 520), (170, 570), (330, 740), (400, 900)], "#1c2436")
    sketch.ridge([(780, 900), (900, 720), (1060, 600), (1200, 560)], "#1c2436")
    sketch.glow(655, 722, 60, "#ffb85a0a")
    for x, y, tall in ((540, 815, 62), (585, 790, 52), (612, 772, 54), (640, 752, 46)):
        sketch.shape(
            [(x - tall / 5, y), (x - tall / 9, y - tall * 0.8), (x + tall / 9, y - tall * 0.8), (x + tall / 5, y)],
            "#141a28",
        )
        sketch.disc(x, y - tall * 0.88, tall / 8, "#141a28")
    sketch.disc(655, 726, 4, "#ffc46b")
    return sketch


def _map() -> Sketch:
    sketch = Sketch(1400, 1000)
    chance = sketch.chance
    sketch.shape(
        [*curve([(1370, 520), (1240, 600), (1270, 740), (1120, 850), (1090, 970)]), (1370, 970)], "#bccfca", INK
    )
    for _ in range(150):
        x, y = chance.gauss(900, 130), chance.gauss(730, 70)
        if x < 1130:
            for lean in (-5, 0, 5):
                sketch.line([(x, y), (x + lean, y - 10)], "#6f7a4e", 1.5)
    peaks = [(chance.uniform(80, 800), chance.uniform(110, 400)) for _ in range(70)]
    for x, y in sorted((each for each in peaks if abs(each[0] - 330 - each[1] / 4) > 85), key=lambda each: each[1]):
        high = chance.uniform(38, 66)
        sketch.shape([(x - high * 0.8, y), (x, y - high), (x + high * 0.8, y)], PAPER)
        sketch.shape([(x, y - high), (x + high * 0.8, y), (x + high * 0.15, y)], "#3a2f2440")
        sketch.line([(x - high * 0.8, y), (x, y - high), (x + high * 0.8, y)])
    river = curve([(350, 60), (390, 200), (380, 330), (480, 450), (400, 600), (560, 740), (520, 860), (620, 970)])
    sketch.line(river, INK, 13)
    sketch.line(river, "#bccfca", 9)
    sketch.line([(355, 215), (415, 205)], RED, 9)
    sketch.trail([(450, 640), (370, 560), (430, 450), (290, 430), (330, 330), (350, 230)])
    sketch.trail([(470, 640), (620, 600), (740, 690), (880, 660), (1040, 760), (1210, 700)])
    for x, y, name in ((455, 650, "Marrow Ford"), (870, 668, "Eel Stakes"), (1215, 695, "Saltby")):
        sketch.shape([(x - 11, y + 9), (x - 11, y - 5), (x, y - 16), (x + 11, y - 5), (x + 11, y + 9)], RED, INK)
        sketch.words(x - 30, y + 36, name)
    sketch.words(510, 200, "The old sluice")
    for x, y, name in (
        (215, 455, "the wrong valley"),
        (880, 830, "The Fen"),
        (600, 850, "the Marrow"),
        (700, 585, "nine days"),
    ):
        sketch.words(x, y, name, 21, italic=True)
    sketch.frame_as_map("The Marrow, and the Fen", 1060, 460)
    return sketch


PICTURES = (
    Drawing(lambda: _cover().file(), "Four small figures with a lantern walk up a frozen river, into the mountains."),
    Drawing(
        lambda: _map().file(),
        "A map. The river runs south from the sluice to Marrow Ford, and a trail leads east over the fen to Saltby.",
        "As Tamsin drew it again, from memory",
        of="Saltby",
    ),
)

"""The demonstration's cover and map."""

from campaigns.play.demo.sketching import INK, RED, Sketch, curve
from campaigns.play.rules.demo import Drawing

NIGHT = "#12121a"


def _cover() -> Sketch:
    sketch = Sketch(1200, 900, "#0d1220", "#4a2a2a")
    chance = sketch.chance
    sketch.glow(720, 520, 470, "#ff7a2a07")
    for at in range(70):
        sketch.disc(
            720 - at * 6 + chance.uniform(-50, 50), 380 - at * 5 + chance.uniform(-30, 30), 40 + at, "#1a151c14"
        )
    for colour, tallest in (("#c8421c", 290), ("#f08a2c", 200), ("#ffd27a", 110)):
        for x in range(580, 880, 36):
            high, lean = tallest * chance.uniform(0.5, 1) * (1 - abs(x - 720) / 300), chance.uniform(-45, 5)
            tip = (x + lean, 480 - high)
            sides = (
                [(x - 34, 520), (x - 40, 480 - high / 3), (x + 4, 480 - high / 1.6), tip],
                [tip, (x + 36, 480 - high / 2), (x + 34, 520)],
            )
            sketch.shape([*curve(sides[0]), *curve(sides[1])], colour)
    sketch.shape(
        [(520, 600), (520, 480), (590, 440), (640, 490), (700, 470), (770, 500), (850, 440), (920, 480), (920, 600)],
        NIGHT,
    )
    for x in range(555, 890, 58):
        sketch.box(x, 522, 26, 42, "#ffb44e")
    sketch.line([(1040, 600), (1040, 300), (930, 230), (1130, 350), (1040, 400)], NIGHT, 9)
    sketch.line([(930, 230), (930, 340)], NIGHT, 2)
    sketch.box(0, 615, 1200, 285, "#151926")
    for _ in range(170):
        y = chance.uniform(630, 890)
        left = chance.gauss(720, 40 + (y - 600) / 3)
        sketch.line([(left, y), (left + chance.uniform(14, 70), y)], "#f08a2c70", 3)
    sketch.box(400, 598, 800, 20, NIGHT)
    for x in range(415, 1200, 52):
        sketch.box(x, 610, 9, 56, NIGHT)
    sketch.glow(300, 600, 200, "#f0a05006")
    sketch.shape([(0, 790), (470, 790), (500, 900), (0, 900)], "#08080d")
    sketch.shape(
        [
            (255, 750),
            (272, 610),
            (290, 590),
            (316, 590),
            (334, 612),
            (348, 750),
            (318, 752),
            (316, 792),
            (286, 792),
            (284, 752),
        ],
        "#08080d",
    )
    sketch.disc(303, 572, 19, "#08080d")
    sketch.shape([(266, 566), (286, 558), (290, 541), (317, 543), (321, 558), (342, 562), (303, 572)], "#08080d")
    return sketch


def _map() -> Sketch:
    sketch = Sketch(1400, 1000)
    chance = sketch.chance
    sketch.box(30, 640, 1340, 330, "#bccfca", INK)
    for left in range(60, 1140, 185):
        for top in (170, 330, 490):
            x = float(left)
            while x < left + 130:
                wide = min(chance.uniform(34, 62), left + 150 - x)
                sketch.box(x, top, wide, chance.uniform(92, 112), "#d9c9a3", INK)
                x += wide
    for number, x in enumerate(range(150, 1100, 260), 7):
        sketch.box(x, 640, 96, 210, "#d9c9a3", INK)
        sketch.words(x + 48, 875, str(number), 22)
    sketch.box(682, 670, 72, 150, RED, INK)
    sketch.shape([(1190, 670), (1320, 670), (1350, 692), (1320, 714), (1190, 714)], "#d9c9a3", INK)
    sketch.trail([(718, 660), (718, 620), (600, 622), (598, 600), (598, 300), (590, 305), (300, 305), (270, 290)])
    for x, y, name in ((270, 235, "The pawnshop"), (880, 385, "The counting house"), (1060, 545, "The warehouse")):
        sketch.disc(x, y, 11, RED)
        sketch.words(x, y - 32, name, 22)
    sketch.words(830, 745, "Pier Nine")
    streets = (
        (450, 304, "Tallow Street"),
        (960, 466, "Rope Street"),
        (1260, 745, "the six o’clock boat"),
        (400, 930, "The Roads"),
    )
    for x, y, name in streets:
        sketch.words(x, y, name, 20, italic=True)
    sketch.frame_as_map("The Waterfront", 260, 95)
    return sketch


PICTURES = (
    Drawing(lambda: _cover().file(), "A woman in a hat watches a shed burn on a pier, across the water at night."),
    Drawing(
        lambda: _map().file(),
        "A street plan with four piers. A dotted line leads from the burnt shed on Pier Nine to the pawnshop.",
        "From the Mutual’s file, with the way that he ran",
        of="Pier Nine",
    ),
)

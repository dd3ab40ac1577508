"""The demonstration's cover."""

from campaigns.play.demo.sketching import Sketch, curve
from campaigns.play.rules.demo import Drawing

STONE = "#22302f"


def _cover() -> Sketch:
    sketch = Sketch(1200, 900, "#51666e", "#e9d9b8")
    chance = sketch.chance
    sketch.glow(820, 430, 330, "#fff3d205")
    sketch.box(0, 540, 1200, 360, "#8d8a78")
    for _ in range(150):
        y = chance.uniform(545, 895)
        left = chance.uniform(-100, 1200)
        sketch.line([(left, y), (left + chance.uniform(30, 60 + (y - 540) / 2), y)], "#e9dfc455", 1 + (y - 540) / 90)
    sketch.shape([(700, 560), (700, 300), (748, 205), (796, 300), (796, 440), (960, 440), (1010, 560)], STONE)
    sketch.shape([(700, 560), (1010, 560), (960, 640), (796, 640), (748, 760), (700, 690)], "#22302f30")
    sketch.shape([(724, 380), *curve([(724, 330), (748, 295), (772, 330)]), (772, 380)], "#e9d9b8")
    sketch.shape([(731, 368), *curve([(737, 356), (737, 328), (759, 328), (759, 356)]), (765, 368)], "#97601f")
    for at in (830, 875, 920):
        sketch.shape([(at, 525), (at, 485), (at + 10, 470), (at + 20, 485), (at + 20, 525)], "#51666e")
    for at in range(9):
        near = 0.78**at
        x, y = 680 - 560 * near, 555 + 300 * near
        sketch.line([(x, y), (x + 8 * near, y - 170 * near)], STONE, 1 + 5 * near)
    for x, y, tall in ((430, 760, 120), (372, 790, 88)):
        sketch.shape([(x - tall / 5, y), (x - tall / 9, y - tall), (x + tall / 9, y - tall), (x + tall / 5, y)], STONE)
        sketch.disc(x, y - tall * 1.1, tall / 9, STONE)
    sketch.glow(468, 712, 46, "#ffd27a10")
    sketch.disc(468, 712, 7, "#ffe9b0")
    return sketch


PICTURES = (Drawing(lambda: _cover().file(), "Two figures with a lamp cross wet sand toward a drowned church."),)

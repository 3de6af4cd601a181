"""Things that grow."""

import math

import numpy as np

from askway.worlds.furniture import _faces
from askway.worlds.furniture._build import Build, Family
from askway.worlds.furniture._paints import GLASS, LEAF, Paint, plain
from askway.worlds.furniture._rounds import ball, disc, lathe, sheet, tube
from askway.worlds.furniture._shape import Shape

kinds = Family()


def _leaf(length: float, width: float, droop: float) -> Shape:
    """It starts at the origin and points along +y, folded a little at its midrib."""
    along = np.linspace(0, 1, 6)[:, None]
    across = np.array([-1.0, 0.0, 1.0])
    half = width / 2 * np.array([0.04, 0.72, 1, 0.92, 0.56, 0.02])[:, None]
    points = np.broadcast_arrays(across * half, along * length, 0.35 * abs(across) * half - droop * length * along**2)
    uvs = np.stack(np.broadcast_arrays(0.5 + 0.48 * across, 1 - along), axis=-1)
    return sheet(np.stack(points, axis=-1))._replace(uvs=uvs.reshape(-1, 2))


@kinds
def plant(b: Build) -> None:
    pot = [(11, 0), (14.4, 24), (15.8, 24.4), (16, 29), (14.2, 29), (14, 25.5)]
    b.add(plain("b8643c", 0.1), lathe(pot))
    b.add(Paint(plain("3a2a1e").colour, "asphalt"), disc(14.1, 24, 26, 0, 14))
    leaf = _leaf(17.5, 11, 0.4)
    for stem, (x, y, top) in enumerate(((1, -2, 112), (-6, 4, 88), (6, 3, 72))):
        b.add(plain("5c5030"), tube([(x / 3, y / 3, 25), (x * 0.8, y * 0.8, top / 2 + 12), (x, y, top)], (1.2, 0.5), 5))
        count = round(top / 4.2)
        for number in range(count):
            share = number / (count - 1)
            green = _faces.leaf()._replace(colour=plain(b.dice.choice(("3f9a3c", "348a38", "56ac44", "2e7c36"))).colour)
            size = b.dice.uniform(0.85, 1.15)
            placed = leaf.scaled(size, size, size).turned("x", 12 + 52 * share**2 + b.dice.uniform(-10, 14))
            grown = 0.6 + 0.4 * share
            b.add(
                green, placed.turned("z", 137.5 * number + 50 * stem).at(x * grown, y * grown, 42 + (top - 42) * share)
            )


@kinds
def flowers(b: Build) -> None:
    b.add(GLASS.darker(0.08), lathe([(3.6, 0), (5.2, 4), (5, 10), (3.2, 15), (4, 18), (3.2, 18), (2.6, 14)], 14))
    around = np.linspace(0, 2 * np.pi, 19)
    # Six petals, as a dish with a scalloped rim.
    rows = [
        (r * (1 + lobes * np.cos(6 * around)), z) for r, z, lobes in ((0.05, -1, 0), (2, 0, 0.05), (3.7, 1.1, 0.24))
    ]
    bloom = sheet(np.array([np.stack([r * np.cos(-around), r * np.sin(-around), z + 0 * r], axis=-1) for r, z in rows]))
    petals, leaf = Paint(b.main.colour), _leaf(10, 4.4, 0.35)
    for number in range(14):
        lean, degrees = 17 * math.sqrt(number), 137.5 * number
        out, z = 12.2 * math.sin(math.radians(lean)), 27 + 13 * math.cos(math.radians(lean * 1.35))
        b.add(LEAF, tube([(0, 0, 14), (0, -0.3 * out, z / 2 + 8), (0, -out, z - 0.6)], 0.25, 3).turned("z", degrees))
        inner = bloom.scaled(0.62, 0.62, 1.2).turned("z", 30).at(z=0.6)
        heart = plain("6a4420" if b.colour == "yellow" else "f0c030")
        for paint, part in ((petals, bloom), (petals.paler(0.15), inner), (heart, ball((0, 0, 0.7), (1, 1, 0.7), 6))):
            b.add(paint, part.turned("x", lean * 1.2).at(0, -out, z).turned("z", degrees))
    b.add(LEAF, *leaf.turned("x", 42).at(0, 2, 18).around(7))

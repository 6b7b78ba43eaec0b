"""Whole made-up tables, for benchmarks and tests. No model trains on them."""

import numpy as np
from numpy.random import Generator

from scanner.finders.set.game import ATTRIBUTES, DECK, SetCard
from scanner.vision import quads
from scanner.vision.arrays import Quad
from training.set.printing import HEIGHT, Printing, any_ink, draw
from training.synthesis.canvas import Canvas
from training.synthesis.studio import turned

_CARD = quads.box(-0.5, -HEIGHT / 2, 0.5, HEIGHT / 2)


def deal(
    canvas: Canvas, columns: int, rows: int, printing: Printing, gap: float = 0.15, degrees: float = 0, tilt: float = 0
) -> dict[SetCard, Quad]:
    """Fill the canvas with rows of different cards, `gap` card widths apart.

    `degrees` turns the rows on the table, and `tilt` is the camera's angle from overhead, also in degrees.
    """
    rng = canvas.rng
    cells = np.array([*np.ndindex(rows, columns)])[:, ::-1] - (np.array([columns, rows]) - 1) / 2
    centres = cells * (2 * _CARD[2] + gap) + rng.normal(0, gap / 8, cells.shape)
    flat = turned(np.array([turned(_CARD, rng.normal(0, gap / 6)) + xy for xy in centres]), np.radians(degrees))
    depth = 1 - flat[..., 1:] * np.sin(np.radians(tilt)) / (3.5 * abs(flat).max())
    seen = flat * [1, np.cos(np.radians(tilt))] / depth
    low, high, size_wh = seen.min((0, 1)), seen.max((0, 1)), canvas.outline[2]
    places = (seen - (low + high) / 2) * 0.9 * min(size_wh / (high - low)) + size_wh / 2
    dealt = dict(zip(_shuffled(rng), places.astype(np.float32), strict=False))
    inks = {colour: any_ink(rng, colour) for colour in ATTRIBUTES["colour"]}
    for card, place in dealt.items():
        canvas.add_card(draw(card, printing, inks[card.colour], round(quads.size_wh(place)[0])), place)
    return dealt


def _shuffled(rng: Generator) -> list[SetCard]:
    return [DECK[index] for index in rng.permutation(len(DECK))]

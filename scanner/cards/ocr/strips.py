"""Where the strips that the reader sees lie on a card. Places are in pixels of a card of `CARD_WH`."""

from enum import IntEnum

import numpy as np

from scanner.catalog.card import Card
from scanner.vision import quads
from scanner.vision.arrays import Array, Quad

STRIP_WH = (192, 32)
COLUMN_PX = 4
LOCATOR_WH = (144, 192)
LOCATOR_CELL_PX = 8


class Line(IntEnum):
    NAME = 0
    NUMBER = 1
    MOVE = 2


AROUND_START = {
    Line.NAME: quads.box(-18, -17, 190, 17),
    Line.NUMBER: quads.box(-16, -10, 64, 10),
    Line.MOVE: quads.box(-16, -14, 160, 14),
}
"""Each line's strip, about the middle of its first character's left edge."""
TURNS = np.array([[[1, 0], [0, 1]], [[0, -1], [1, 0]], [[0, 1], [-1, 0]]], np.float32)
"""Print runs across a card, or else up or down it, as on BREAK and LEGEND cards."""
SHADOW_STRIP = quads.box(254, 70, 294, 262)[[3, 0, 1, 2]]
"""Along the right edge of a Base Set Pokémon's art."""


def line_strip(line: Line, start_xy: Array, turn: int = 0) -> Quad:
    return np.asarray(AROUND_START[line] @ TURNS[turn] + start_xy, np.float32)


def stamp_centre(card: Card) -> tuple[int, int]:
    """Where a Western card has its 1st Edition stamp."""
    return {"Trainer": (59, 383), "Energy": (260, 36)}.get(card.category, (27, 234))


def stamp_strip(card: Card) -> Quad:
    return np.asarray(quads.box(-40, -21, 40, 21) + stamp_centre(card), np.float32)

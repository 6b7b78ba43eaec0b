"""Made-up halves of LEGEND cards, of which the data has no picture. They are put together from other cards' parts."""

import cv2
import numpy as np
from numpy.random import Generator

from scanner.cards.ocr.strips import TURNS, Line
from scanner.vision.arrays import Array, Pixels
from training.ocr import lines
from training.pictures import CARD_WH, Pictures

_UPWARDS = 1


def legend_half(rng: Generator, pictures: Pictures) -> tuple[Pixels, Array]:
    """A picture and the starts of its slots.

    The top half has only its name, running up one edge. The bottom half has its name in small upright print, and the
    rest running up the other edge.
    """
    located = lines.located(pictures)
    index = located.any_index(rng)
    while np.isnan(located.starts[index, :3]).any() or located.starts[index, 0, 2]:
        index = located.any_index(rng)
    source, known = pictures.pictured[index][1], located.starts[index]
    art = pictures.cards[rng.choice(pictures.unusual)][70:220, 40:260]
    face = cv2.resize(cv2.rotate(art, cv2.ROTATE_90_COUNTERCLOCKWISE), CARD_WH)
    cv2.rectangle(face, (0, 0), CARD_WH, (rng.uniform(130, 230),) * 3, int(rng.integers(8, 26)))
    starts = np.full_like(known, np.nan)

    def paste(slot: int, reach: tuple[int, int, int], start_xy: Array, turn: int, scale: float) -> None:
        """`reach` is how much of the source comes along: before the start, after it, and above and below."""
        linear = scale * TURNS[turn].T
        matrix = np.column_stack([linear, start_xy - linear @ known[slot, :2]])
        before, after, around = reach
        x, y = known[slot, :2].astype(int).tolist()
        mask = cv2.rectangle(
            np.zeros(face.shape[:2], np.uint8), (x - before, y - around), (x + after, y + around), 1, -1
        )
        cv2.copyTo(cv2.warpAffine(source, matrix, CARD_WH), cv2.warpAffine(mask, matrix, CARD_WH), face)
        starts[slot] = *start_xy, turn

    if rng.random() < 0.5:
        paste(Line.NAME, (12, 260, 13), rng.uniform([12, 340], [42, 410]), _UPWARDS, rng.uniform(0.95, 1.35))
    else:
        paste(Line.MOVE, (70, 220, int(rng.integers(12, 40))), rng.uniform([150, 180], [240, 360]), _UPWARDS, 1)
        paste(Line.NUMBER, (50, 70, 9), rng.uniform([262, 40], [292, 150]), _UPWARDS, 1)
        paste(Line.NAME, (12, 200, 15), rng.uniform([15, 14], [60, 34]), 0, rng.uniform(0.6, 0.9))
    return face, starts

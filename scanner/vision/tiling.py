"""Cutting a large picture into overlapping tiles."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from scanner.vision.arrays import Array, Pixels


@dataclass(frozen=True)
class Tile:
    pixels: Pixels
    origin_xy: Array
    core: tuple[float, float, float, float]
    """Left, top, right, bottom in the whole picture. Cores cover the plane once, so each point has one owner."""

    def owns(self, points_xy: Array) -> Array:
        return np.asarray(((points_xy >= self.core[:2]) & (points_xy < self.core[2:])).all(-1))


def _spans(length: int, side: int, overlap: int) -> list[tuple[int, int, float, float]]:
    count = max(1, math.ceil((length - overlap) / (side - overlap)))
    step = (length - overlap) / count
    seams = [-math.inf, *(index * step + overlap / 2 for index in range(1, count)), math.inf]
    return [
        (int(index * step), math.ceil((index + 1) * step + overlap), *core)
        for index, core in enumerate(pairwise(seams))
    ]


def tiles(picture: Pixels, side: int, overlap: int) -> Iterator[Tile]:
    """Tiles of up to `side` pixels. An object up to `overlap` across lies whole in the tile that owns its centre."""
    rows, columns = (_spans(length, side, overlap) for length in picture.shape[:2])
    for (top, bottom, core_top, core_bottom), (left, right, core_left, core_right) in product(rows, columns):
        origin = np.array([left, top], np.float32)
        yield Tile(picture[top:bottom, left:right], origin, (core_left, core_top, core_right, core_bottom))

"""Hints that give away a little at a time: first a tile of a numbered grid, then a close-up."""

import math
from dataclasses import dataclass

import numpy as np

from scanner.finders.results import Finding
from scanner.vision import quads
from scanner.vision.arrays import Array

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in whole pixels within the picture."""
_TILES = 12
_ZOOM_REACH = 2.5
"""How far a close-up reaches from the finding's centre, in lengths of the finding."""


@dataclass(frozen=True)
class Hints:
    tiles: tuple[Box, ...]
    """The grid, in reading order. It depends on the picture's size alone, so it gives nothing away."""
    tile: int
    """The number of the tile that holds the finding, from 1."""
    zoom: Box
    """A close-up around the finding."""

    @property
    def tile_box(self) -> Box:
        return self.tiles[self.tile - 1]


def grid(size_wh: tuple[int, int]) -> tuple[Box, ...]:
    """About a dozen nearly square tiles, in reading order."""
    side = max(1, math.sqrt(size_wh[0] * size_wh[1] / _TILES))
    xs, ys = (np.linspace(0, length, min(max(1, round(length / side)), _TILES) + 1).round() for length in size_wh)
    return tuple(
        _box(np.array([xs[column], ys[row]]), np.array([xs[column + 1], ys[row + 1]]))
        for row in range(len(ys) - 1)
        for column in range(len(xs) - 1)
    )


def hints(finding: Finding, size_wh: tuple[int, int]) -> Hints:
    size = np.array(size_wh)
    x, y = centre = np.clip(finding.corners.mean(0), 0, size - 1)
    tiles = grid(size_wh)
    tile = next(number for number, (_, _, right, bottom) in enumerate(tiles, 1) if x < right and y < bottom)
    sides = np.minimum(max(1, round(2 * _ZOOM_REACH * max(quads.size_wh(finding.corners)))), size)
    start = np.clip(np.ceil(centre - sides / 2), 0, size - sides)
    return Hints(tiles, tile, _box(start, start + sides))


def _box(start_xy: Array, end_xy: Array) -> Box:
    return int(start_xy[0]), int(start_xy[1]), int(end_xy[0]), int(end_xy[1])

"""The first look: a tiny net skims the whole picture for anything like a character."""

import math
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from scanner.finders.waldo.heads import apart, moved
from scanner.vision.arrays import Array, Pixels
from scanner.vision.model import Model
from scanner.vision.pyramid import Pyramid
from scanner.vision.tiling import Tile, tiles

STRIDE = 8
HEAD_PX = 26
"""The middle of the net's range, which runs from 14 to 48."""
_WORKING_PIXELS = 2_600_000
"""Whether a picture shows a spread or a quarter of one, this size puts its heads in the net's range."""
_MAX_ENLARGEMENT = 2.5
_ZOOMS = (1, 0.4, 0.16)
"""The smaller ones are for close-ups."""
_TILE, _TILE_OVERLAP = 640, 64
_THREADS = 2


def working_scale(picture: Pyramid, closeness: float = 1) -> float:
    return min(closeness * math.sqrt(_WORKING_PIXELS / (picture.width * picture.height)), _MAX_ENLARGEMENT)


class Scout:
    def __init__(self, model: Path) -> None:
        self.model = Model(model)

    def candidates(self, upright: Pyramid, count: int, closeness: float = 1) -> Array:
        """Heads (n, 3) in the picture's pixels: the `count` likeliest for each character."""
        scale = working_scale(upright, closeness)
        with ThreadPoolExecutor(_THREADS) as pool:
            peaks = [
                peak
                for zoom in (scale * share for share in _ZOOMS)
                for peak in pool.map(partial(self._peaks, zoom), tiles(upright.scaled(zoom), _TILE, _TILE_OVERLAP))
            ]
        heads, logits = map(np.concatenate, zip(*peaks, strict=True))
        best = np.unique(np.argsort(-logits, axis=0)[:count])
        return np.asarray(heads[best][apart(heads[best], logits[best].max(1))])

    def _peaks(self, zoom: float, tile: Tile) -> tuple[Array, Array]:
        """The heads (n, 3) and logits (n, characters) of the cells that beat their neighbours."""
        (logits,), (steps,) = self.model(_padded(tile.pixels)[None])
        best = logits.max(2)
        cells = rows, columns = np.nonzero(best == cv2.dilate(best, np.ones((3, 3), np.uint8)))
        anchors = cell_heads(rows, columns)
        anchors[:, :2] += tile.origin_xy
        is_owned = tile.owns(anchors[:, :2])
        return moved(anchors, steps[cells])[is_owned] / zoom, logits[cells][is_owned]


def cell_heads(rows: Array, columns: Array) -> Array:
    """The head that each cell's step starts from."""
    return np.stack([(columns + 0.5) * STRIDE, (rows + 0.5) * STRIDE, np.full(rows.shape, HEAD_PX)], -1)


def _padded(pixels: Pixels) -> Pixels:
    bottom, right = (-length % STRIDE for length in pixels.shape[:2])
    return cv2.copyMakeBorder(pixels, 0, bottom, 0, right, cv2.BORDER_CONSTANT)

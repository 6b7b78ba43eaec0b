"""Finding quadrilateral objects with a dense detector."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.model import Model
from scanner.vision.pyramid import Pyramid
from scanner.vision.tiling import tiles

STRIDE = 8
_COARSEST_STRIDE = 64
_TILE, _TILE_OVERLAP = 768, 128
_SAME_OBJECT_IOU = 0.65
_VOTE_RADIUS = 0.15
"""Cells vote together when their corners agree within this share of the object's size."""


@dataclass(frozen=True, eq=False)
class Outline:
    corners: Quad
    score: float


def without_doubles(outlines: Iterable[Outline]) -> list[Outline]:
    """The best-scored outline of each object, best first."""
    ranked = sorted(outlines, key=lambda outline: -outline.score)
    corners = [outline.corners for outline in ranked]
    kept = quads.first_of_each(corners, lambda i, j: quads.iou(corners[i], corners[j]) >= _SAME_OBJECT_IOU)
    return [ranked[index] for index in kept]


class Detector:
    def __init__(self, model: Path, min_score: float) -> None:
        """Raising `min_score` saves later stages work, and loses faint or half-hidden objects."""
        self._model = Model(model)
        self._min_logit = np.log(min_score / (1 - min_score))

    def detect(self, picture: Pyramid, scale: float) -> list[Outline]:
        """Look at the picture resized by `scale`. Corners are in the picture's own pixels, from any one, clockwise."""
        found = []
        for tile in tiles(picture.scaled(scale), _TILE, _TILE_OVERLAP):
            for outline in _voted(*chosen_cells(self._model, tile.pixels, lambda logits: logits > self._min_logit)):
                corners = outline.corners + tile.origin_xy
                if tile.owns(corners.mean(0)) and quads.is_convex(corners):
                    found.append(Outline(corners / scale, outline.score))
        return without_doubles(found)


def chosen_cells(model: Model, pixels: Pixels, choose: Callable[[Array], Array]) -> tuple[Array, Array]:
    """The scores (n,) and the points (n, points, 2) of the cells that `choose` marks in a detector's logits."""
    spare_y, spare_x = (-length % _COARSEST_STRIDE for length in pixels.shape[:2])
    top, left = spare_y // 2, spare_x // 2
    padded = cv2.copyMakeBorder(pixels, top, spare_y - top, left, spare_x - left, cv2.BORDER_CONSTANT)
    (logits,), (offsets,) = model(padded[None])
    cells = rows, columns, _ = np.nonzero(choose(logits))
    centres = (np.stack([columns, rows], 1) + 0.5) * STRIDE - (left, top)
    points = offsets[cells].reshape(-1, offsets.shape[-1] // 2, 2) + centres[:, None].astype(np.float32)
    return 1 / (1 + np.exp(-logits[cells])), points


def _voted(scores: Array, corners: Array) -> list[Outline]:
    outlines = []
    points = corners.view(np.complex64)[..., 0]
    while len(scores):
        best = scores.argmax()
        agree = abs(points - points[best]).sum(1) <= 4 * _VOTE_RADIUS * abs(points[best, 0] - points[best, 2])
        weights = scores[agree] ** 2
        mean = weights @ points[agree] / weights.sum()
        outlines.append(Outline(mean.view(np.float32).reshape(4, 2), float(scores[best])))
        scores, points = scores[~agree], points[~agree]
    return outlines

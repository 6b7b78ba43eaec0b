"""The first stage: where there may be a logo, of whatever brand."""

from typing import Protocol

import cv2
import numpy as np

from scanner.finders.logos.boxes import overlaps, within
from scanner.finders.logos.models import shared_model
from scanner.finders.rivals import winners
from scanner.vision.arrays import Array
from scanner.vision.detection import chosen_cells
from scanner.vision.pyramid import Pyramid

_LONG_SIDES = (160, 320, 640)
_MAX_ENLARGEMENT = 2
_CELLS_A_LOOK = 150
_MIN_LOGIT = -3.0
_SAME_BOX_IOU = 0.6
_USUAL_BOXES, _CLEAR_SCORE = 48, 0.3
"""Each box costs the recogniser time, so past this many only clear ones are kept, as on a wall of sponsors."""


class Detector(Protocol):
    def boxes(self, picture: Pyramid) -> Array:
        """(boxes, 4): left, top, right and bottom, in the picture's pixels."""


class WholeImage:
    """For pictures that are already cut to one logo."""

    def boxes(self, picture: Pyramid) -> Array:
        return np.array([[0, 0, picture.width, picture.height]], np.float32)


class LogoDetector:
    def boxes(self, picture: Pyramid) -> Array:
        scales = [side / max(picture.width, picture.height) for side in _LONG_SIDES]
        looks = [_look(picture, scale) for scale in scales if scale <= _MAX_ENLARGEMENT or scale == scales[0]]
        scores, boxes = (np.concatenate(column) for column in zip(*looks, strict=True))
        boxes = within(boxes, picture)
        iou, _ = overlaps(boxes)
        kept = winners(scores, iou > _SAME_BOX_IOU)
        kept = kept[: max(_USUAL_BOXES, int((scores[kept] > _CLEAR_SCORE).sum()))]
        votes = (iou[kept] > _SAME_BOX_IOU) * scores**2
        return np.vstack([votes @ boxes / votes.sum(1, keepdims=True), WholeImage().boxes(picture)])


def _look(picture: Pyramid, scale: float) -> tuple[Array, Array]:
    """The scores and boxes from the most promising cells."""
    scores, points = chosen_cells(shared_model("detector"), picture.scaled(scale), _is_peak)
    best = np.argsort(-scores)[:_CELLS_A_LOOK]
    return scores[best], points[best].reshape(-1, 4) / scale


def _is_peak(logits: Array) -> Array:
    """A large logo lights up so many cells that it would crowd out the rest, so only local peaks count."""
    return np.asarray(logits >= np.maximum(cv2.dilate(logits, np.ones((3, 3))), _MIN_LOGIT))

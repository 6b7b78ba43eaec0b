"""The first stage: where there may be a logo, of whatever brand."""

from pathlib import Path
from typing import Protocol

import cv2
import numpy as np

from scanner import paths
from scanner.finders.logos.boxes import overlaps, winners, within
from scanner.vision.arrays import Array
from scanner.vision.detection import STRIDE
from scanner.vision.model import Model
from scanner.vision.pyramid import Pyramid

_LONG_SIDES = (160, 320, 640)
_MAX_ENLARGEMENT = 2
_COARSEST_STRIDE = 64
_CELLS_A_LOOK = 150
_MIN_LOGIT = -3.0
_SAME_BOX_IOU = 0.6


class Detector(Protocol):
    def boxes(self, picture: Pyramid) -> Array:
        """(boxes, 4): left, top, right and bottom, in the picture's pixels."""


class WholeImage:
    """For pictures that are already cut to one logo."""

    def boxes(self, picture: Pyramid) -> Array:
        return np.array([[0, 0, picture.width, picture.height]], np.float32)


class LogoDetector:
    def __init__(self, max_boxes: int = 48, model: Path = paths.ASSETS / "logo_detector.onnx") -> None:
        """Raising `max_boxes` finds more of the logos in a crowded picture, and each box costs the recogniser time."""
        self._max_boxes = max_boxes
        self._model = Model(model)

    def boxes(self, picture: Pyramid) -> Array:
        scales = [side / max(picture.width, picture.height) for side in _LONG_SIDES]
        looks = [self._look(picture, scale) for scale in scales if scale <= _MAX_ENLARGEMENT or scale == scales[0]]
        scores, boxes = (np.concatenate(column) for column in zip(*looks, strict=True))
        boxes = within(boxes, picture)
        iou, _ = overlaps(boxes)
        kept = winners(scores, iou > _SAME_BOX_IOU)[: self._max_boxes]
        votes = (iou[kept] > _SAME_BOX_IOU) * scores**2
        return np.vstack([votes @ boxes / votes.sum(1, keepdims=True), WholeImage().boxes(picture)])

    def _look(self, picture: Pyramid, scale: float) -> tuple[Array, Array]:
        """The scores and boxes from the most promising cells."""
        pixels = picture.scaled(scale)
        spare_y, spare_x = (-length % _COARSEST_STRIDE for length in pixels.shape[:2])
        top, left = spare_y // 2, spare_x // 2
        padded = cv2.copyMakeBorder(pixels, top, spare_y - top, left, spare_x - left, cv2.BORDER_CONSTANT)
        (logits,), (offsets,) = self._model(padded[None])
        # A large logo lights up so many cells that it would crowd out the rest, so only local peaks count.
        is_peak = logits >= np.maximum(cv2.dilate(logits, np.ones((3, 3))), _MIN_LOGIT)
        best = np.argsort(-logits[is_peak])[:_CELLS_A_LOOK]
        cells = rows, columns, _ = tuple(axis[best] for axis in np.nonzero(is_peak))
        centres = (np.stack([columns, rows], 1) + 0.5) * STRIDE - (left, top)
        return 1 / (1 + np.exp(-logits[cells])), (offsets[cells] + np.tile(centres, 2)) / scale

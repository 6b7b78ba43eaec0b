"""Outlines and captions on a picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scanner.vision import quads
from scanner.vision.arrays import Pixels, Quad

SURE_RGB, UNSURE_RGB, PLAIN_RGB = (74, 222, 128), (251, 191, 36), (203, 213, 225)
_FONT = cv2.FontFace("sans")
_WEIGHT = 600
_INK = (16, 20, 28)


@dataclass(frozen=True, eq=False)
class Marking:
    corners: Quad
    caption: str
    colour_rgb: tuple[int, int, int]


def draw(picture_rgb: Pixels, markings: Sequence[Marking]) -> None:
    """Draws in place. Captions come last, so that no outline crosses one."""
    unit = max(picture_rgb.shape[:2]) / 1280
    for marking in markings:
        points = np.rint(marking.corners).astype(np.int32)
        cv2.polylines(picture_rgb, [points], True, marking.colour_rgb, max(2, round(3 * unit)), cv2.LINE_AA)
    for marking in markings:
        size = np.clip(min(quads.size_wh(marking.corners)) / 9, 13 * unit, 30 * unit)
        _caption(picture_rgb, marking, max(11, int(size)))


def _caption(picture_rgb: Pixels, marking: Marking, size: int) -> None:
    text = marking.caption.encode(errors="replace").decode()  # OpenCV crashes on a file name that is no UTF-8
    padding = size // 3
    width = cv2.getTextSize((0, 0), text, (0, 0), _FONT, size, _WEIGHT)[2] + 2 * padding
    height = size + 2 * padding
    left = int(max(0, min(marking.corners[:, 0].mean() - width / 2, picture_rgb.shape[1] - width)))
    top = int(max(0, min(np.sort(marking.corners[:, 1])[:2].mean() - height / 2, picture_rgb.shape[0] - height)))
    cv2.rectangle(picture_rgb, (left, top), (left + width, top + height), marking.colour_rgb, cv2.FILLED)
    baseline = left + padding, top + padding + size * 5 // 6
    cv2.putText(picture_rgb, text, baseline, _INK, _FONT, size, _WEIGHT)

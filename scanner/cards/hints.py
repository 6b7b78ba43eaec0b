"""Judging how well a card was photographed."""

import cv2
import numpy as np

from scanner.cards.results import Hint
from scanner.vision import quads
from scanner.vision.arrays import Pixels, Quad

_MIN_SHARE_IN_FRAME = 0.93
_MIN_BRIGHTNESS = 60
_MAX_GLARE_SHARE = 0.03
_MIN_HEIGHT_PX = 240
_MIN_SHARPNESS = 0.25


def sharpness(crop_rgb: Pixels) -> float:
    """Fine contrast over overall contrast, so that light doesn't change it. About 0.6 for a crisp card."""
    grey = cv2.cvtColor(crop_rgb, cv2.COLOR_RGB2GRAY)
    return float(cv2.meanStdDev(cv2.Laplacian(grey, cv2.CV_16S))[1][0, 0] / (cv2.meanStdDev(grey)[1][0, 0] + 5))


def hint(crop_rgb: Pixels, corners: Quad, frame: Quad) -> Hint | None:
    if quads.share_inside(corners, frame) < _MIN_SHARE_IN_FRAME:
        return Hint.WHOLE
    grey = cv2.cvtColor(crop_rgb, cv2.COLOR_RGB2GRAY)
    if cv2.mean(grey)[0] < _MIN_BRIGHTNESS:
        return Hint.LIGHT
    if np.count_nonzero(grey >= 250) > _MAX_GLARE_SHARE * grey.size:
        return Hint.GLARE
    if quads.size_wh(corners)[1] < _MIN_HEIGHT_PX:
        return Hint.CLOSER
    return Hint.STILL if sharpness(crop_rgb) < _MIN_SHARPNESS else None

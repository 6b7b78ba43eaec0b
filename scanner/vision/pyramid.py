"""Sampling a picture at any scale without aliasing."""

import math

import cv2
import numpy as np

from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad


def pixel_homography(source: Quad, target: Quad) -> Array:
    """A homography for OpenCV's warps, which put (0, 0) at the first pixel's centre."""
    return quads.homography(source - 0.5, target - 0.5)


class Pyramid:
    """A picture and its halvings, made on demand. Halving is several times quicker than any other area resize."""

    def __init__(self, picture_rgb: Pixels) -> None:
        self._levels = [picture_rgb]
        self.height, self.width = picture_rgb.shape[:2]
        self.outline = quads.box(0, 0, self.width, self.height)

    def warp(self, quad: Quad, size_wh: tuple[int, int]) -> Pixels:
        """The quad's contents as an upright picture. What lies outside the frame is black."""
        width, height = quads.size_wh(quad)
        level, factor = self._level(math.sqrt(width * height / (size_wh[0] * size_wh[1])))
        matrix = pixel_homography(quads.box(0, 0, *size_wh), quad / factor)
        return cv2.warpPerspective(level, matrix, size_wh, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)

    def scaled(self, scale: float) -> Pixels:
        level, factor = self._level(1 / scale)
        if min(level.shape[:2]) * scale * factor < 1:
            return np.zeros((1, 1, 3), np.uint8)
        return cv2.resize(level, None, fx=scale * factor, fy=scale * factor, interpolation=cv2.INTER_LINEAR)

    def _level(self, shrink: float) -> tuple[Pixels, int]:
        """The halving that leaves a shrink of 0.8 to 1.6 to do, which bilinear sampling does cleanly."""
        depth = int(math.log2(max(1, min(shrink * 1.25, self.width, self.height))))
        while len(self._levels) <= depth:
            last = self._levels[-1]
            even = last[: last.shape[0] & ~1, : last.shape[1] & ~1]
            self._levels.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self._levels[depth], 2**depth

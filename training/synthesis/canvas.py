"""A picture on which cards and the things around them are painted."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.pyramid import pixel_homography
from training.synthesis.textures import Colour, any_colour

HOLDERS = {"bare": 0.4, "sleeve": 0.2, "pocket": 0.2, "toploader": 0.08, "slab": 0.08, "screen": 0.04}
_SUBPIXEL_BITS = 4
_SKIN_TONES = np.array([[245, 205, 185], [225, 170, 140], [190, 135, 100], [110, 72, 52]])


@cache
def _rounded_mask(height: int, width: int) -> Pixels:
    v, u = np.mgrid[:height, :width] + 0.5
    radius = 0.045 * width
    beyond = np.hypot(
        np.maximum(abs(u - width / 2) - width / 2 + radius, 0), np.maximum(abs(v - height / 2) - height / 2 + radius, 0)
    )
    return np.asarray(np.clip(radius - beyond + 0.5, 0, 1), np.float32)


def _fixed_point(points_xy: Array) -> Array:
    return np.asarray(np.rint((points_xy - 0.5) * 2**_SUBPIXEL_BITS), np.int32)


def _around(quad: Quad, sides: float, top: float, bottom: float) -> Quad:
    return quads.locate(quad, quads.box(-sides, -top, 1 + sides, 1 + bottom))


def any_holder(rng: Generator) -> str:
    return str(rng.choice(list(HOLDERS), p=list(HOLDERS.values())))


class Canvas:
    def __init__(self, rng: Generator, background: Pixels) -> None:
        self.rng = rng
        self.pixels = background
        self.outline = quads.box(0, 0, *background.shape[1::-1])
        self.cards: list[Quad] = []
        """From the bottom of the pile up, hidden parts included."""

    def add_card(self, picture: Pixels, quad: Quad, holder: str = "bare") -> None:
        rng = self.rng
        self.add_holder(quad, holder)
        self.paste(picture, quad)
        if holder != "bare" and rng.random() < 0.5:
            self.fill(_around(quad, 0.03, 0.03, 0.03), (235, 235, 240), rng.uniform(0.02, 0.22))
        self.cards.append(quad)

    def add_holder(self, quad: Quad, holder: str) -> None:
        rng = self.rng
        if holder == "bare":
            self.fill(quad + rng.normal(0, 0.015 * quads.size_wh(quad)[0], 2), (0, 0, 0), rng.uniform(0, 0.6))
        elif holder == "sleeve":
            sleeve = _around(quad, *rng.uniform(0.01, [0.06, 0.08, 0.04]))
            self.fill(sleeve, any_colour(rng), rng.choice([0.2, 1.0]))
            self._rim(sleeve)
        elif holder == "pocket":
            self._pocket(quad)
        elif holder == "toploader":
            case = _around(quad, *rng.uniform([0.07, 0.05, 0.02], [0.15, 0.16, 0.08]))
            self.fill(case, (190, 200, 225), rng.uniform(0.05, 0.4))
            self._rim(case)
            self._rim(_around(quad, *rng.uniform(0.01, 0.05, 3)))
        elif holder == "slab":
            self._slab(quad)
        else:
            self.fill(_around(quad, *rng.uniform([0.04, 0.1, 0.1], [0.2, 0.45, 0.45])), (15, 15, 18), 1)
            if rng.random() < 0.5:
                self.fill(_around(quad, *rng.uniform(0.02, [0.06, 0.3, 0.3])), (245, 245, 245), 1)

    def add_finger(self, quad: Quad) -> None:
        """A finger that reaches over the card's edge."""
        rng = self.rng
        outwards = np.exp(1j * rng.uniform(0, 2 * np.pi))
        edge = outwards / max(abs(outwards.real), abs(outwards.imag)) / 2
        tip = edge * rng.uniform(0.55, 1.05)
        base = edge + 0.5 * outwards * np.exp(1j * rng.normal(0, 0.5))
        ends = quads.locate(quad, np.array([[tip.real, tip.imag], [base.real, base.imag]]) + 0.5)
        start, end = _fixed_point(ends).tolist()
        thickness = quads.size_wh(quad)[0] * rng.uniform(0.14, 0.3)
        skin = self.skin()
        for share, light in ((1, 0.7), (0.8, 0.88), (0.5, 1)):
            width = max(1, round(thickness * share))
            cv2.line(self.pixels, start, end, (skin * light).tolist(), width, cv2.LINE_AA, _SUBPIXEL_BITS)

    def skin(self) -> Array:
        return np.asarray(self.rng.choice(_SKIN_TONES) * self.rng.uniform(0.7, 1.03) + self.rng.normal(0, 5, 3))

    def paste(self, picture: Pixels, quad: Quad) -> None:
        if (window := self._window(quad)) is None:
            return
        region, origin = window
        height, width = picture.shape[:2]
        matrix = pixel_homography(quads.box(0, 0, width, height), quad - origin)
        size_wh = region.shape[1::-1]
        warped = cv2.warpPerspective(picture, matrix, size_wh, borderMode=cv2.BORDER_REPLICATE)
        alpha = cv2.warpPerspective(_rounded_mask(height, width), matrix, size_wh)
        region[:] = cv2.blendLinear(warped, region, alpha, 1 - alpha)

    def fill(self, polygon: Array, colour: Colour, opacity: float) -> None:
        if (window := self._window(polygon)) is None:
            return
        region, origin = window
        painted = region.copy()
        cv2.fillConvexPoly(painted, _fixed_point(polygon - origin), colour, cv2.LINE_AA, _SUBPIXEL_BITS)
        region[:] = cv2.addWeighted(painted, opacity, region, 1 - opacity, 0)

    def _pocket(self, quad: Quad) -> None:
        """A binder's: dark, roomy, and often with a clear sleeve or another card's edge showing."""
        rng = self.rng
        pocket = quads.locate(quad, quads.box(*-rng.uniform(0.01, 0.13, 2), *1 + rng.uniform(0.01, 0.13, 2)))
        self.fill(pocket, tuple(rng.uniform(0, 90) + rng.uniform(0, 15, 3)), rng.uniform(0.5, 1))
        self._rim(pocket)
        if rng.random() < 0.6:
            behind = quads.locate(quad, quads.box(*-rng.uniform(0, 0.06, 2), *1 + rng.uniform(0, 0.06, 2)))
            self.fill(behind, any_colour(rng), rng.uniform(0.1, 0.7))
            self._rim(behind)

    def _slab(self, quad: Quad) -> None:
        rng = self.rng
        case = _around(quad, *rng.uniform([0.1, 0.36, 0.08], [0.18, 0.46, 0.16]))
        self.fill(case, (rng.uniform(120, 240),) * 3, rng.uniform(0.1, 0.8))
        self._rim(case)
        well = _around(quad, *rng.uniform(0.015, 0.05, 3))
        self.fill(well, any_colour(rng), rng.uniform(0, 0.7))
        self._rim(well)
        self.fill(quads.locate(quad, quads.box(-0.05, -0.34, 1.05, -0.1)), (200, 30, 35), rng.choice([0.0, 1.0]))
        self.fill(quads.locate(quad, quads.box(-0.02, -0.32, 1.02, -0.12)), (rng.uniform(190, 250),) * 3, 1)
        for top in (-0.29, -0.24, -0.19):
            self.fill(quads.locate(quad, quads.box(0.02, top, rng.uniform(0.3, 0.95), top + 0.02)), (0, 0, 0), 0.5)

    def _rim(self, quad: Quad) -> None:
        if self.rng.random() < 0.7:
            points = _fixed_point(quad)[self.rng.integers(2) :]
            shine = (self.rng.uniform(40, 255),) * 3
            cv2.polylines(self.pixels, [points], len(points) == 4, shine, 1, cv2.LINE_AA, _SUBPIXEL_BITS)

    def _window(self, polygon: Array) -> tuple[Pixels, Array] | None:
        left, top = np.maximum(polygon.min(0) - 1, 0).astype(int)
        right, bottom = np.maximum(polygon.max(0) + 2, 0).astype(int)
        region = self.pixels[top:bottom, left:right]
        return (region, np.array([left, top], np.float32)) if region.size else None

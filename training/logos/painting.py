"""A made-up logo as it looks in the world: turned, bent, and printed, embossed, chromed or lit."""

from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.pyramid import pixel_homography
from training.logos.designer import Rgb, brand_colour
from training.logos.stock import ART_SIDE
from training.synthesis.studio import turned
from training.synthesis.textures import any_colour, grain, grey, log_uniform, multiply, stretched

_ART = quads.box(0, 0, ART_SIDE, ART_SIDE)
_BENDS = 64


@cache
def _bend(number: int) -> tuple[Array, Array]:
    """Maps that wrap art round a can, with a flag's ripple in some."""
    rng = np.random.default_rng(number)
    v, u = np.mgrid[-1 : 1 : ART_SIDE * 1j, -1 : 1 : ART_SIDE * 1j]
    span = rng.uniform(0.5, 1.2)
    middle = rng.uniform(-1, 1) * (1.5 - span)
    x = (np.arcsin(np.interp(u, [-1, 1], np.sin([middle - span, middle + span]))) - middle) / span
    y = 1.2 * v + rng.uniform(-0.35, 0.35) * (x**2 - 0.5) + rng.normal(0, 0.04) * np.sin(5 * x + rng.uniform(0, 7))
    maps = ((np.stack([x, y]) + 1) / 2 * (ART_SIDE - 1)).astype(np.float32)
    return (maps[0], maps[1]) if number % 4 else (maps[1].T.copy(), maps[0].T.copy())


@dataclass
class Logo:
    art: Pixels
    """Premultiplied RGBA."""
    ground: Rgb
    """The colour that it was designed to lie on."""
    corners: Quad
    """Of the art, as seen."""
    box: Array
    """Left, top, right, bottom of its ink."""
    is_restyled: bool = False

    @classmethod
    def posed(cls, rng: Generator, brand: np.void, wildness: float = 1) -> Logo:
        """Seen from some angle, about a unit across."""
        art = brand["art"]
        if rng.random() < 0.2 * wildness:
            art = cv2.remap(art, *_bend(rng.integers(_BENDS)), cv2.INTER_LINEAR)
        half = np.array([brand["aspect"] * np.exp(rng.normal(0, 0.08)), 1])
        flat = (quads.UNIT - 0.5) * half / half.max()
        tilt = min(abs(rng.normal(0, wildness * (0.25 if rng.random() < 0.55 else 0.7))), 1.1)
        axis = rng.choice([0, np.pi / 2, np.pi / 2]) + rng.normal(0, 0.3) + np.pi * rng.integers(2)
        x, y = turned(flat, -axis).T
        depth = 1 + y * np.sin(tilt) * rng.uniform(0.1, 0.6)
        roll = rng.normal(0, wildness * (0.04 if rng.random() < 0.6 else 0.25) / max(1, half[0] / 2) ** 0.5)
        corners = turned(np.stack([x / depth, y * np.cos(tilt) / depth], 1), axis + roll)
        cover = cv2.resize(cv2.extractChannel(art, 3), (ART_SIDE // 4,) * 2, interpolation=cv2.INTER_AREA)
        inked = cv2.findNonZero((cover > cover.max() // 6).view(np.uint8))
        points = _ART if inked is None else (cv2.convexHull(inked).reshape(-1, 2) - 11.5) * 4.15 + ART_SIDE / 2
        points = quads.project(points, quads.homography(_ART, corners))
        return cls(art, tuple(brand["ground"].tolist()), corners, np.concatenate([points.min(0), points.max(0)]))

    def moved(self, scale: Array | float, shift_xy: Array) -> Logo:
        box = self.box.reshape(2, 2) * scale + shift_xy
        return replace(self, corners=self.corners * scale + shift_xy, box=box.ravel())

    def mounted(self, rng: Generator, picture: Pixels, restyled_share: float = 0.45) -> Logo:
        """Chooses its looks, and usually paints a panel for it on the picture."""
        is_restyled, panel_colour = rng.random() < restyled_share, self.ground
        if rng.random() < (0.8 if is_restyled else 0.25):
            panel_colour = brand_colour(rng) if rng.random() < 0.5 else tuple(map(int, any_colour(rng)))
        if rng.random() < 0.85:
            middle, reach = self.corners.mean(0), log_uniform(rng, 0.05, 1.5)
            panel = middle + (self.corners - middle) * (1 + 2 * reach)
            panel += reach * rng.uniform(-0.7, 0.7, 2) @ (self.corners[[1, 3]] - self.corners[0])
            painted, opacity = picture.copy(), rng.choice([1, 1, 0.9, 0.75])
            cv2.fillConvexPoly(painted, np.rint(panel).astype(np.int32), panel_colour, cv2.LINE_AA)
            picture[:] = cv2.addWeighted(painted, opacity, picture, 1 - opacity, 0)
        return replace(self, is_restyled=is_restyled)

    def paint(self, rng: Generator, picture: Pixels) -> None:
        """In place. It is restyled in any case if its own colours wouldn't show there."""
        left, top = np.maximum(self.box[:2] - 5, 0).astype(int)
        right, bottom = np.maximum(self.box[2:] + 6, 0).astype(int)
        region = picture[top:bottom, left:right]
        if min(region.shape[:2]) < 2:
            return
        art, corners = self.art, self.corners - (left, top)
        size_wh = np.minimum(np.array(quads.size_wh(corners)) * 1.3 + 2, ART_SIDE).astype(int)
        if size_wh.min() < ART_SIDE * 0.6:
            art = cv2.resize(cv2.blur(art, (ART_SIDE // size_wh).tolist()), size_wh.tolist())
        art = cv2.warpPerspective(
            art, pixel_homography(quads.box(0, 0, *art.shape[1::-1]), corners), region.shape[1::-1]
        )
        colours, cover = cv2.cvtColor(art, cv2.COLOR_RGBA2RGB), _rgb(cv2.extractChannel(art, 3))
        contrast = _contrast(colours, cover, self.ground)
        behind = tuple(map(int, cv2.mean(region)[:3]))
        if self.is_restyled or cv2.mean(_contrast(colours, cover, behind))[0] < 0.4 * cv2.mean(contrast)[0]:
            colours, cover = _restyled(rng, contrast, cover, behind)
        if rng.random() < 0.25:  # it stands proud, and casts a shadow
            region[:] = _under(region, _shifted(rng, cover, 2) // 2)
        region[:] = cv2.add(_under(region, cover), colours)


def _rgb(channel: Pixels) -> Pixels:
    return cv2.cvtColor(channel, cv2.COLOR_GRAY2RGB)


def _under(picture: Pixels, cover: Pixels) -> Pixels:
    return cv2.multiply(picture, cv2.bitwise_not(cover), scale=1 / 255)


def _tinted(cover: Pixels, colour: Rgb) -> Pixels:
    return cv2.transform(cover, np.diag(colour) / 255)


def _shifted(rng: Generator, picture: Pixels, reach: float) -> Pixels:
    return cv2.warpAffine(picture, np.c_[np.eye(2), rng.normal(0, reach, 2)], picture.shape[1::-1])


def _contrast(colours: Pixels, cover: Pixels, ground: Rgb) -> Pixels:
    """How far each pixel of the art is from the ground."""
    return cv2.transform(cv2.absdiff(colours, _tinted(cover, ground)), np.array([[0.33, 0.45, 0.22]]))


def _restyled(rng: Generator, contrast: Pixels, cover: Pixels, ground: Rgb) -> tuple[Pixels, Pixels]:
    """The design in one ink, in two, in metal, in relief or in outline: its colours and what they cover."""
    ink = _rgb(cv2.convertScaleAbs(contrast, alpha=rng.uniform(255, 420) / max(int(contrast.max()), 1)))
    colour, kind = brand_colour(rng, ground), rng.random()
    if kind < 0.4:
        return _tinted(ink, colour), ink
    if kind < 0.52:
        colours = cv2.add(_tinted(ink, colour), _tinted(cv2.subtract(cover, ink), brand_colour(rng, colour)))
        return colours, cover
    if kind < 0.62:
        line = cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, np.ones((rng.integers(2, 4),) * 2, np.uint8))
        glow = cv2.addWeighted(line, 1, cv2.blur(line, (5, 5)), rng.uniform(0, 1), 0)
        inside = _tinted(cv2.subtract(ink, glow), brand_colour(rng) if rng.random() < 0.5 else ground)
        return cv2.add(_tinted(glow, colour), inside), cv2.max(glow, ink)
    height = cv2.blur(ink, (int(rng.choice([2, 3, 5])),) * 2)
    slope = rng.uniform(0.4, 1.1)
    relief = cv2.addWeighted(height, slope, _shifted(rng, height, 1.6), -slope, 128)
    cover = cv2.max(ink, cv2.convertScaleAbs(height, alpha=2))
    if kind < 0.74:  # pressed into the ground
        face = np.full_like(ink, np.clip(np.array(ground) * rng.uniform(0.7, 1.2) + 25, 0, 255))
    else:
        face = stretched(rng.normal(165, rng.uniform(20, 70), (6, 4, 1)) * rng.normal(1, 0.06, 3), ink)
    if rng.random() < 0.3:
        face = cv2.addWeighted(face, 1, grey(grain(rng, face, 0.7)), 0.4, -51)
    return cv2.multiply(multiply(face, relief), cover, scale=1 / 255), cover

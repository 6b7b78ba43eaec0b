"""Drawing SET cards, in many printings. Lengths are in card widths, and a symbol lies across the card."""

import colorsys
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from scanner.finders.set.game import SetCard
from scanner.vision.arrays import Array, Pixels
from training.synthesis.textures import log_uniform

HEIGHT = 1.55
_SUBPIXEL_BITS = 4
_INKS = {
    "red": ((-14, 0.65, 0.6), (20, 1, 1)),
    "green": ((110, 0.55, 0.35), (168, 1, 0.8)),
    "purple": ((243, 0.45, 0.28), (308, 0.92, 0.72)),
}
"""The least and greatest hue in degrees, saturation and value."""


@dataclass(frozen=True)
class Printing:
    length: float = 0.66
    thickness: float = 0.31
    pitch: float = 0.42
    """From one symbol to the next."""
    line: float = 0.018
    stripe_pitch: float = 0.034
    stripe_share: float = 0.3
    stripe_angle: float = 0
    wave: float = 0.28
    """How much of a squiggle's thickness is its bend."""
    bluntness: float = 6
    """Of a squiggle's ends."""


def any_printing(rng: Generator) -> Printing:
    """Most are near the boxed game's. The rest stand for other editions, apps and home-made decks."""
    is_odd = rng.random() < 0.3
    thickness = rng.uniform(0.23, 0.38) if is_odd else rng.uniform(0.27, 0.34)
    return Printing(
        length=rng.uniform(0.55, 0.82) if is_odd else rng.uniform(0.6, 0.74),
        thickness=thickness,
        pitch=min(thickness + rng.uniform(0.04, 0.16), 0.48),
        line=log_uniform(rng, 0.009, 0.042 if is_odd else 0.026),
        stripe_pitch=log_uniform(rng, 0.018, 0.1 if is_odd else 0.04),
        stripe_share=log_uniform(rng, 0.1, 0.5),
        stripe_angle=rng.choice([0, 0, np.pi / 4, np.pi / 2]) * is_odd,
        wave=rng.uniform(0.26, 0.5 if is_odd else 0.4),
        bluntness=rng.uniform(2.5, 6),
    )


def any_ink(rng: Generator, colour: str) -> Array:
    hue, saturation, value = rng.uniform(*_INKS[colour])
    return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, 255 * value))


def draw(card: SetCard, printing: Printing, ink_rgb: Array, width: int) -> Pixels:
    """The upright card, on white paper."""
    coverage = _coverage(card.number, card.shading, card.shape, printing, width)
    tints = np.linspace((255, 255, 255), ink_rgb, 256).astype(np.uint8)
    return cv2.LUT(cv2.cvtColor(coverage, cv2.COLOR_GRAY2RGB), tints[None])


def symbol(shape: str, printing: Printing) -> Array:
    """The points of its outline, around (0, 0)."""
    half = np.array([printing.length, printing.thickness]) / 2
    if shape == "diamond":
        return np.asarray(1.05 * half * [[1, 0], [0, 1], [-1, 0], [0, -1]])
    angles = (np.arange(64) + 0.5) * np.pi / 32
    x, y = np.cos(angles), np.sin(angles)
    if shape == "oval":
        return np.stack([half[1] * x + np.sign(x) * (half[0] - half[1]), half[1] * y], 1)
    body = np.sign(y) * np.sqrt(1 - abs(x) ** printing.bluntness)
    y = (1 - printing.wave) * body + printing.wave * np.sin(4.2 * x)
    return np.asarray(half * np.stack([0.96 * x - 0.1 * y * x**2, y], 1))


@cache
def _coverage(number: int, shading: str, shape: str, printing: Printing, width: int) -> Pixels:
    """How much ink each pixel has. Drawn at twice the size, for lines finer than a pixel."""
    scale = 2 * width
    ink = np.zeros((2 * round(HEIGHT * width), scale), np.uint8)
    centres = [(0.5, HEIGHT / 2 + (place - (number - 1) / 2) * printing.pitch) for place in range(number)]
    outlines = [np.rint((symbol(shape, printing) + xy) * scale * 2**_SUBPIXEL_BITS).astype(np.int32) for xy in centres]
    if shading != "open":
        cv2.fillPoly(ink, outlines, 255, cv2.LINE_AA, _SUBPIXEL_BITS)
    if shading == "striped":
        ink = (ink * _stripes(printing, *ink.shape)).astype(np.uint8)
    cv2.polylines(ink, outlines, True, 255, max(1, round(printing.line * scale) - 1), cv2.LINE_AA, _SUBPIXEL_BITS)
    return cv2.resize(ink, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _stripes(printing: Printing, height: int, width: int) -> Array:
    y, x = np.ogrid[:height, :width]
    pitch = printing.stripe_pitch * width
    across = x * np.cos(printing.stripe_angle) + (y * np.sin(printing.stripe_angle) if printing.stripe_angle else 0)

    def ink_up_to(position: Array) -> Array:
        whole, part = np.divmod(position / pitch, 1)
        return np.asarray(pitch * (whole * printing.stripe_share + np.minimum(part, printing.stripe_share)))

    return np.asarray(np.clip(ink_up_to(across + 1) - ink_up_to(across), 0, 1))

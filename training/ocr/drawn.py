"""Strips whose print is drawn, over a strip of a real card whose own print is wiped off."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from scanner.cards.ocr.alphabet import spelling
from scanner.cards.ocr.strips import AROUND_START, COLUMN_PX, STRIP_WH, Line
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels
from training.ocr.lettering import lettered

_CAPITAL_HEIGHTS = {Line.NAME: (9.5, 16), Line.NUMBER: (4.6, 7.5), Line.MOVE: (8, 13.5)}
"""In pixels of the card."""


@dataclass(frozen=True)
class Drawn:
    pixels: Pixels
    columns: Array
    """The class in each of the reader's columns."""
    offset: float
    """How far the text lies below the strip's middle, in strip heights."""


def wiped(rng: Generator, pixels: Pixels) -> Pixels:
    """With a band across the middle smoothed, and the neighbouring lines left as clutter."""
    small = cv2.resize(pixels, (STRIP_WH[0] // 4, STRIP_WH[1] // 4), interpolation=cv2.INTER_NEAREST)
    smooth = cv2.resize(cv2.medianBlur(small, 7), STRIP_WH)
    rim = int(rng.integers(0, 6))
    pixels = pixels.copy()
    pixels[rim : STRIP_WH[1] - rim] = smooth[rim : STRIP_WH[1] - rim]
    return pixels


def drawn(rng: Generator, background: Pixels, text: str, line: Line, is_busy: bool, spread: float) -> Drawn:
    """`spread` is the deviation of the offset. Over busy art, print always has an outline."""
    width, height = STRIP_WH
    mask, middles, capital = lettered(rng, text, line is Line.NUMBER)
    scale_x, scale_y = np.divide(STRIP_WH, quads.size_wh(AROUND_START[line]))
    left = max(2, -AROUND_START[line][0, 0] * scale_x + rng.normal(0, 7))
    size = rng.uniform(*_CAPITAL_HEIGHTS[line]) / capital
    stretch = min(size * scale_x * rng.uniform(0.7, 1.12), (width - left - 8) / (middles.max() + 4))
    offset, slope, lean = np.clip(rng.normal(0, spread), -0.27, 0.27), rng.normal(0, 0.008), rng.normal(0, 0.04)
    if line is Line.NUMBER and rng.random() < 0.3:
        lean -= 0.2
    linear = np.array([[stretch, lean * size], [slope * stretch, size * scale_y]])
    shift = [left, height * (0.5 + offset)] - linear @ [middles[-1], mask.shape[0] / 2]
    blurred = cv2.blur(mask, (2, 2) if stretch > 0.4 else (3, 2))
    ink = cv2.warpAffine(blurred, np.column_stack([linear, shift]), STRIP_WH)

    is_light = rng.random() < (0.8 if background.mean() < 85 else 0.3 if is_busy else 0.06)
    dark, light = rng.uniform(0, 45) + rng.uniform(0, 15, 3), rng.uniform(215, 255, 3)
    if rng.random() < 0.12 and line is not Line.NUMBER:  # abilities are red, and rare cards' names gold or silver
        dark, light = np.array([rng.uniform(120, 220), 25, 30]), np.array([240, 220, rng.uniform(60, 230)])
    pixels = background
    if is_busy or rng.random() < 0.2 or is_light == (background.mean() > 110):
        side = int(rng.integers(3, 5 + (line is Line.NUMBER)))
        pixels = _inked(pixels, cv2.dilate(ink, np.ones((side, side), np.uint8)), dark if is_light else light)
    columns = np.zeros(width // COLUMN_PX, np.int64)
    for letter, middle in zip(text, left + stretch * (middles - middles[-1]), strict=False):
        if spelt := spelling(letter):
            columns[min(int(middle) // COLUMN_PX, len(columns) - 1)] = ord(spelt[0])
    return Drawn(_inked(pixels, ink, light if is_light else dark), columns, float(offset))


def _inked(pixels: Pixels, mask: Array, colour: Array) -> Pixels:
    alpha = mask.astype(np.float32) / 255
    return cv2.blendLinear(np.full_like(pixels, colour), pixels, alpha, 1 - alpha)

"""What a photo does to a strip of a card."""

import cv2
import numpy as np
from numpy.random import Generator

from scanner.cards.ocr.strips import STRIP_WH
from scanner.vision import quads
from scanner.vision.arrays import Pixels, Quad
from scanner.vision.pyramid import pixel_homography
from training.pictures import CARD_WH
from training.synthesis import effects
from training.synthesis.textures import any_colour, grain, grey, log_uniform, multiply

_FRAME = quads.box(0, 0, *STRIP_WH)


def cut(rng: Generator, picture: Pixels, strip: Quad) -> Pixels:
    """Beyond the card lies a plain table, or the black of a photo's edge."""
    beyond = any_colour(rng) if rng.random() < 0.7 else (0, 0, 0)
    return cv2.warpPerspective(picture, pixel_homography(strip, _FRAME), STRIP_WH, borderValue=beyond)


def misplaced(rng: Generator, strip: Quad, error: float = 1) -> Quad:
    """As an inexact outline and an inexact locator would place it."""
    shift, stretch = rng.normal(0, [0.03, 0.085]) * error, np.exp(rng.normal(0, [0.05, 0.06]))
    slope, lean = rng.normal(0, [0.06, 0.004])
    anchor = np.array([0.15, 0.5])
    return quads.locate(strip, (quads.UNIT - anchor) * stretch @ [[1, slope], [lean, 1]] + anchor + shift)


def photographed(rng: Generator, pixels: Pixels, strip: Quad, least_height: float) -> Pixels:
    """As on a card that is at least that many pixels tall in the photo."""
    if rng.random() < 0.25:  # foil darkens the paper and leaves the ink
        sparkle = grey(grain(rng, pixels, blur=1.5))
        depth = rng.uniform(0, 0.6)
        pixels = multiply(pixels, cv2.convertScaleAbs(sparkle, alpha=depth, beta=rng.uniform(45, 125) - 128 * depth))
    if rng.random() < 0.2:
        pixels = effects.glare(rng, pixels)
    if rng.random() < 0.3:  # a dull print, or a sleeve's haze
        contrast = rng.uniform(0.35, 0.9)
        pixels = cv2.convertScaleAbs(pixels, alpha=contrast, beta=rng.uniform(0, 200) * (1 - contrast))
    scale = log_uniform(rng, least_height, 900) / CARD_WH[1]
    size_wh = np.minimum(np.multiply(quads.size_wh(strip), scale).round().astype(int), STRIP_WH).tolist()
    pixels = cv2.resize(pixels, size_wh, interpolation=cv2.INTER_AREA)
    pixels = effects.recolour(rng, pixels)
    if rng.random() < 0.4:
        pixels = effects.blur(rng, pixels, log_uniform(rng, 0.4, 1.1))
    if rng.random() < 0.4:
        pixels = effects.noise(rng, pixels, log_uniform(rng, 1, 8))
    if rng.random() < 0.25:  # phones sharpen
        amount = rng.uniform(0.3, 1.5)
        pixels = cv2.addWeighted(pixels, 1 + amount, cv2.GaussianBlur(pixels, (5, 5), 1.2), -amount, 0)
    if rng.random() < 0.3:
        pixels = effects.jpeg(pixels, int(rng.integers(35, 90)))
    return cv2.resize(grey(pixels) if rng.random() < 0.08 else pixels, STRIP_WH)

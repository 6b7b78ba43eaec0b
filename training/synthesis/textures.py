"""Random fields and colours. Fields are cut from banks made once, since drawing fresh noise is slow."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Array, Pixels

Colour = tuple[float, ...]
_BANK_SIDE = 512


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def any_colour(rng: Generator) -> Colour:
    """Mostly dull, as tables, sleeves and binders are."""
    return tuple(np.clip(rng.uniform(-20, 270) + rng.normal(0, rng.choice([4, 20, 70]), 3), 0, 255).tolist())


@cache
def _bank(blur: float) -> Pixels:
    noise: Array = np.random.default_rng(0).standard_normal((_BANK_SIDE, _BANK_SIDE, 3), np.float32)
    if blur:
        noise = cv2.GaussianBlur(noise, (0, 0), blur)
    return np.asarray(np.clip(128 + 48 * noise / noise.std(), 0, 255), np.uint8)


def grain(rng: Generator, picture: Pixels, blur: float = 0) -> Pixels:
    """Noise in the picture's size, with a mean of 128 and a deviation of 48."""
    height, width = picture.shape[:2]
    bank = _bank(blur)
    if max(height, width) >= _BANK_SIDE:
        bank = np.tile(bank, (height // _BANK_SIDE + 2, width // _BANK_SIDE + 2, 1))
    top, left = rng.integers(bank.shape[0] - height), rng.integers(bank.shape[1] - width)
    return bank[top : top + height, left : left + width]


def stretched(field: Array, picture: Pixels) -> Pixels:
    """A small field of values from 0 to 255, smoothly enlarged to the picture's size."""
    pixels: Pixels = np.clip(field, 0, 255).astype(np.uint8)
    if pixels.ndim == 2:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB)
    return cv2.resize(pixels, picture.shape[1::-1], interpolation=cv2.INTER_LINEAR)


def grey(picture: Pixels) -> Pixels:
    return cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)


def multiply(picture: Pixels, field: Pixels) -> Pixels:
    """128 in the field leaves the picture as it is."""
    return cv2.multiply(picture, field, scale=1 / 128)


def screen(picture: Pixels, light: Pixels) -> Pixels:
    """Add light the way a reflection does: dark parts gain the most."""
    return cv2.add(picture, cv2.multiply(cv2.bitwise_not(picture), light, scale=1 / 255))

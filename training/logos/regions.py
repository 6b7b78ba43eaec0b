"""Regions as the recognisers get them: a logo in a box that is more or less right, or no logo."""

import cv2
import numpy as np

from scanner.finders.logos.boxes import SIDE
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels
from training.logos.painting import Logo
from training.logos.stock import WORDS, Stock
from training.synthesis import effects
from training.synthesis.studio import Studio
from training.synthesis.textures import any_colour, log_uniform


def word_beside(studio: Studio, stock: Stock, logo: Logo) -> Logo:
    """A name or slogan, next to the logo and in its plane."""
    rng = studio.rng
    word = stock.brands[rng.integers(WORDS)]
    origin, across, down = logo.corners[0], logo.corners[1] - logo.corners[0], logo.corners[3] - logo.corners[0]
    height, gap = rng.uniform(0.2, 0.6), rng.uniform(0.03, 0.25)
    if rng.random() < 0.6:
        width = rng.uniform(0.6, 1.5)
        left, top = (1 - width) / 2, 1 + gap if rng.random() < 0.7 else -gap - height
    else:
        width = rng.uniform(0.8, 2)
        left, top = 1 + gap / 2 if rng.random() < 0.6 else -gap / 2 - width, (1 - height) / 2
    corners = origin + quads.box(left, top, left + width, top + height) @ np.array([across, down])
    return Logo(word["art"], tuple(word["ground"].tolist()), corners, np.concatenate([corners.min(0), corners.max(0)]))


def region(studio: Studio, stock: Stock, brand: int, looseness: float, wildness: float = 1) -> tuple[Pixels, Array]:
    """The region, and the logo's box in shares of it. `looseness` is how far off each side tends to be."""
    rng = studio.rng
    logo = Logo.posed(rng, stock.brands[brand], wildness)
    size = logo.box[2:] - logo.box[:2]
    # The short side of a long logo is boxed less exactly.
    slack = rng.normal(0.03, looseness, (2, 2)).clip(-0.3, 0.8) * size * (size.max() / size) ** 0.3
    return _region(studio, stock, logo, np.maximum(slack, -0.3 * size), wildness)


def misboxed(studio: Studio, stock: Stock, brand: int) -> Pixels:
    """A part of the logo, or the logo lost in its surroundings."""
    rng = studio.rng
    logo = Logo.posed(rng, stock.brands[brand])
    size = logo.box[2:] - logo.box[:2]
    growth = log_uniform(rng, 2.7, 8) if rng.random() < 0.5 else rng.uniform(0.15, 0.4)
    across = rng.uniform(0.5 if size[0] > 2 * size[1] and growth < 1 else 0, 1)
    spare, before = size * (growth ** np.array([across, 1 - across]) - 1), rng.random(2)
    return _region(studio, stock, logo, np.array([before, 1 - before]) * spare, 1)[0]


def _region(studio: Studio, stock: Stock, logo: Logo, slack: Array, wildness: float) -> tuple[Pixels, Array]:
    """`slack` is the room to the left and above, then to the right and below."""
    rng, size = studio.rng, logo.box[2:] - logo.box[:2]
    scale = SIDE / (size + slack.sum(0))
    logo = logo.moved(scale, (slack[0] - logo.box[:2]) * scale)
    pixels = studio.canvas((SIDE, SIDE)).pixels
    logo.mounted(rng, pixels, 0.38 * wildness).paint(rng, pixels)
    if rng.random() < 0.3:
        word_beside(studio, stock, logo).paint(rng, pixels)
    if rng.random() < 0.15 * wildness:
        corner = rng.integers(-8, SIDE + 8, 2)
        ends = corner.tolist(), (corner + rng.integers(-60, 60, 2)).tolist()
        cv2.line(pixels, *ends, any_colour(rng), int(rng.integers(2, 16)), cv2.LINE_AA)
    return _photographed(studio, pixels, size, wildness), logo.box / SIDE


def clutter(studio: Studio, stock: Stock) -> Pixels:
    """A part of a real photo, clear of its labelled logos."""
    rng = studio.rng
    photo, boxes = stock.photos[rng.integers(len(stock.photos))]
    size = np.minimum(log_uniform(rng, 24, 250) * np.array([log_uniform(rng, 0.7, 3), 1]), photo.shape[1::-1])
    start = rng.random(2) * (photo.shape[1::-1] - size)
    if ((boxes[:, :2] < start + size) & (boxes[:, 2:] > start)).all(1).any():
        return studio.cut(stock.backgrounds[rng.integers(len(stock.backgrounds))][::2, ::2], (SIDE, SIDE))
    (left, top), (right, bottom) = start.astype(int), (start + size).astype(int)
    return cv2.resize(photo[top:bottom, left:right], (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def real_pair(studio: Studio, stock: Stock, brand: str) -> list[Pixels]:
    """Two sights of a training brand, turned and recoloured alike, so that nine brands make hundreds."""
    rng = studio.rng
    order, channels = quads.ORIENTATIONS[rng.integers(8)], rng.permutation(np.eye(3))
    is_negative = rng.random() < 0.3
    pair = []
    for index in rng.integers(len(stock.sightings[brand]), size=2):
        picture, box = stock.sightings[brand][index]
        corners = quads.locate(quads.box(*box), quads.box(*rng.normal([0, 0, 1, 1], 0.05)))
        pixels = cv2.transform(picture.warp(corners[order], (SIDE, SIDE)), channels)
        pair.append(_photographed(studio, cv2.bitwise_not(pixels) if is_negative else pixels, np.ones(2), 0.6))
    return pair


def _photographed(studio: Studio, pixels: Pixels, size_wh: Array, wildness: float) -> Pixels:
    rng = studio.rng
    if rng.random() < 0.15 * wildness:
        pixels = effects.glare(rng, pixels)
    if rng.random() < 0.4 * wildness:  # far away
        small = np.sqrt(size_wh / size_wh[::-1]) * log_uniform(rng, 18, 64)
        small = small.clip(14, SIDE).astype(int)
        pixels = cv2.resize(cv2.blur(pixels, np.rint(SIDE / small).astype(int).tolist()), small.tolist())
    if rng.random() < 0.85 * wildness:
        pixels = effects.camera(rng, pixels, 1.2)
    return cv2.resize(pixels, (SIDE, SIDE))

"""Whole pictures with logos in them, and the (logos, 4) boxes of those."""

import cv2
import numpy as np

from scanner.vision.arrays import Array, Pixels
from training.logos.painting import Logo
from training.logos.regions import word_beside
from training.logos.stock import Stock
from training.synthesis import effects
from training.synthesis.studio import Studio, shrunk
from training.synthesis.textures import log_uniform


def made_up_scene(studio: Studio, stock: Stock, size_wh: tuple[int, int]) -> tuple[Pixels, Array]:
    rng = studio.rng
    pixels, boxes = studio.canvas(size_wh).pixels, np.zeros((0, 4))
    is_close_up = rng.random() < 0.3
    shares = [rng.uniform(0.5, 1.05)] if is_close_up else [log_uniform(rng, 0.09, 0.6) for _ in range(rng.integers(7))]
    marks: list[Logo] = []
    for share in sorted(shares, reverse=True):
        logo = Logo.posed(rng, stock.brands[rng.integers(len(stock.brands))])
        size = logo.box[2:] - logo.box[:2]
        scale = max(share * (size_wh / size).min(), 8 / size.min())
        logo = logo.moved(scale, rng.uniform(-0.03, 1.03, 2) * (size_wh - size * scale) - logo.box[:2] * scale)
        if not ((boxes[:, :2] < logo.box[2:] + 4) & (boxes[:, 2:] > logo.box[:2] - 4)).all(1).any():
            marks.append(logo)
            boxes = np.vstack([boxes, logo.box])
    for logo in [logo.mounted(rng, pixels) for logo in marks]:
        logo.paint(rng, pixels)
        if rng.random() < 0.3:
            word = word_beside(studio, stock, logo)
            word.paint(rng, pixels)
            boxes = np.vstack([boxes, word.box])
    if rng.random() < 0.15:
        pixels = effects.glare(rng, pixels)
    return effects.camera(rng, pixels, 1.0), boxes


def real_scene(studio: Studio, stock: Stock, size_wh: tuple[int, int]) -> tuple[Pixels, Array]:
    """A training brand's photo, changed enough that the few brands can't simply be learnt."""
    rng = studio.rng
    photo, boxes = stock.photos[rng.integers(len(stock.photos))]
    height, width = photo.shape[:2]
    scale = log_uniform(rng, 150, 600) / max(height, width) * np.exp(rng.normal(0, 0.12, 2))
    scale *= rng.choice([-1, 1], 2, p=[0.3, 0.7])
    focus = boxes[rng.integers(len(boxes))].reshape(2, 2).mean(0)
    centred, slack = (size_wh - scale * (width, height)) / 2, np.maximum(abs(scale) * (width, height) - size_wh, 0) / 2
    shift = (rng.uniform(0.2, 0.8, 2) * size_wh - focus * scale).clip(centred - slack, centred + slack)
    small = shrunk(photo, height * abs(scale).max())
    small = effects.recolour(rng, cv2.transform(small, rng.permutation(np.eye(3))) if rng.random() < 0.5 else small)
    small = cv2.bitwise_not(small) if rng.random() < 0.15 else small
    pixels = cv2.warpAffine(small, np.c_[np.diag(scale * height / small.shape[0]), shift], size_wh)
    return pixels, np.sort(boxes.reshape(-1, 2, 2) * scale + shift, axis=1).reshape(-1, 4)

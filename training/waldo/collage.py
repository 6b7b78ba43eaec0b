"""Cutting figures out of pages, pasting them into others, and spoiling the result."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from scanner.finders.waldo.heads import around
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels
from scanner.vision.pyramid import Pyramid
from training.synthesis import effects
from training.synthesis.textures import log_uniform
from training.waldo.drawings import HEAD, SIDE

_CUT = (quads.box(0, 0, SIDE, SIDE) - HEAD[:2]) / HEAD[2]
_Y, _X = (np.mgrid[:SIDE, :SIDE] - HEAD[1::-1, None, None]) / HEAD[2]
_MASKS = 200
_KNOTS = 6
_FACING_LEFT = 0.08
"""The characters nearly always face right, which tells them from half of the crowd."""


@cache
def _mask(number: int) -> Array:
    """A head, with or without a chest and a margin. Its soft edge stands in for the figure's true outline."""
    rng = np.random.default_rng(number)
    reach = np.hypot((_X + 0.03) / rng.uniform(0.42, 0.55), (_Y + 0.04) / rng.uniform(0.58, 0.7))
    if rng.random() < 0.7:
        reach = np.minimum(reach, np.hypot(_X / rng.uniform(0.45, 0.7), (_Y - 1.1) / 0.7))
    if rng.random() < 0.25:
        reach = np.minimum(reach, np.hypot((_X - 0.5) / 0.9, (_Y - 0.3) / 1.1))
    return np.asarray(np.clip((1.1 - reach) * 6, 0, 1) * 255, np.uint8)


def cut(picture: Pyramid, head: Array) -> Pixels:
    return picture.warp(around(head, _CUT), (SIDE, SIDE))


def masked(rng: Generator, cutting: Pixels) -> Pixels:
    return cv2.merge([cutting, _mask(int(rng.integers(_MASKS)))])


def spliced(rng: Generator, upper: Pixels, lower: Pixels) -> Pixels:
    """One figure's hat on another's face, or one's head on another's shoulders."""
    row = int(HEAD[1] + HEAD[2] * (rng.uniform(-0.2, -0.1) if rng.random() < 0.5 else rng.uniform(0.42, 0.55)))
    return np.concatenate([upper[:row], lower[row:]])


def bent(rng: Generator, cutting: Pixels, head: Array, size_wh: tuple[int, int]) -> Pixels:
    """The cutting tilted, squashed and rippled, on a canvas of that size with its head at `head`."""
    # Resizing repeats the outermost knots beyond their centres, so the grid is made larger and then trimmed.
    step = -(-max(size_wh) // (_KNOTS - 2))
    line = (np.arange(_KNOTS) - 0.5) * step
    knots = ((line - head[0]) + 1j * (line[:, None] - head[1])) / head[2]
    squash, tilt = rng.normal(0, (0.05, 0.11))
    knots = (knots + squash * knots.conj()) * np.exp(1j * tilt) + rng.normal(0, 0.035, (_KNOTS, _KNOTS, 2)) @ [1, 1j]
    if rng.random() < _FACING_LEFT:
        knots = -knots.conj()
    source = (knots * HEAD[2] + complex(*HEAD[:2] - 0.5)).astype(np.complex64)[..., None].view(np.float32)
    field = cv2.resize(source, None, fx=step, fy=step)[step : step + size_wh[1], step : step + size_wh[0]]
    if head[2] < 0.6 * HEAD[2]:
        cutting = cv2.blur(cutting, (3, 3))
    return cv2.remap(cutting, field, None, cv2.INTER_LINEAR)


def pasted(rng: Generator, backdrop: Pixels, cut_out: Pixels, head: Array) -> Pixels:
    """The RGBA cut-out among the backdrop's crowd, which often hides its chest or a side."""
    layer = bent(rng, cut_out, head, (backdrop.shape[1], backdrop.shape[0]))
    alpha = cv2.extractChannel(layer, 3)
    for _ in range(rng.choice(3, p=[0.45, 0.35, 0.2])):
        radius = rng.uniform(0.3, 0.8)
        bearing = rng.normal(np.pi / 2, 0.9)
        centre = head[:2] + head[2] * (radius + rng.uniform(0.25, 0.8)) * np.array(
            [np.cos(bearing), 1.1 * np.sin(bearing)]
        )
        cv2.circle(alpha, centre.astype(int).tolist(), int(radius * head[2]), (0,), cv2.FILLED)
    weights = alpha.astype(np.float32) / 255
    return cv2.blendLinear(cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB), backdrop, weights, 1 - weights)


def spoilt(rng: Generator, picture: Pixels, head_px: float) -> Pixels:
    """As printed, lit, photographed and compressed. Some pictures give a head only a dozen pixels."""
    size_wh = picture.shape[1::-1]
    if rng.random() < 0.25:  # ink spreads
        share = rng.uniform(0.2, 0.7)
        picture = cv2.addWeighted(picture, 1 - share, cv2.erode(picture, np.ones((2, 2), np.uint8)), share, 0)
    if rng.random() < 0.8:
        picture = effects.recolour(rng, picture, 0.8)
    light = rng.random()
    if light < 0.15:  # glare
        haze = rng.uniform(0.1, 0.55)
        picture = cv2.convertScaleAbs(picture, alpha=1 - haze, beta=haze * rng.uniform(200, 255))
    elif light < 0.45:
        picture = cv2.convertScaleAbs(picture, alpha=log_uniform(rng, 0.45, 1.7))
    if rng.random() < 0.5:
        shrink = min(1, log_uniform(rng, 12, 30) / head_px)
        picture = cv2.resize(
            cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.15, 0.35) / shrink), None, None, shrink, shrink
        )
    if rng.random() < 0.25:
        picture = cv2.addWeighted(picture, 2, cv2.blur(picture, (3, 3)), -1, 0)
    if rng.random() < 0.2:
        picture = effects.noise(rng, picture, log_uniform(rng, 2, 8))
    if rng.random() < 0.4:
        picture = effects.jpeg(picture, int(rng.integers(35, 90)))
    return cv2.resize(picture, size_wh)

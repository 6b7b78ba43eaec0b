"""Upright boxes, as arrays of (boxes, 4): left, top, right and bottom in pixels."""

import numpy as np

from scanner.vision import quads
from scanner.vision.arrays import Array
from scanner.vision.pyramid import Pyramid

SIDE = 96
"""The recognisers see every region squeezed into a square of this many pixels."""
_MARGIN = 0.09
"""The nets box a logo's ink. The training brands' labels leave about this share of its size on each side."""


def sizes(boxes: Array) -> Array:
    """(boxes, 2): widths and heights."""
    return np.asarray(boxes[:, 2:] - boxes[:, :2])


def within(boxes: Array, picture: Pyramid) -> Array:
    """Cut to the picture, and a pixel across at least."""
    size = np.array([picture.width, picture.height])
    starts = boxes[:, :2].clip(0, size - 1)
    return np.hstack([starts, boxes[:, 2:].clip(starts + 1, size)])


def moved(boxes: Array, shares: Array, picture: Pyramid) -> Array:
    """`shares` are the new boxes in the frames of the old, in which those run from 0 to 1."""
    return within(np.tile(boxes[:, :2], 2) + shares * np.tile(sizes(boxes), 2), picture)


def with_margin(boxes: Array, picture: Pyramid) -> Array:
    margins = _MARGIN * np.sqrt(sizes(boxes).prod(1, keepdims=True))
    return within(boxes + margins * [-1, -1, 1, 1], picture)


def overlaps(boxes: Array) -> tuple[Array, Array]:
    """For each pair, the IoU, and the share of the smaller box that lies in the larger."""
    left, top, right, bottom = boxes.T
    across = np.minimum.outer(right, right) - np.maximum.outer(left, left)
    down = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top)
    shared, areas = across.clip(0) * down.clip(0), sizes(boxes).prod(1)
    return shared / (np.add.outer(areas, areas) - shared), shared / np.minimum.outer(areas, areas)


def squares(picture: Pyramid, boxes: Array) -> Array:
    """(boxes, SIDE, SIDE, RGB)."""
    return np.array([picture.warp(quads.box(*box), (SIDE, SIDE)) for box in boxes.tolist()])

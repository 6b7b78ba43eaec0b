"""Telling a character's portrait, which a page shows openly, from the figure that hides in it."""

import cv2
import numpy as np

from scanner.finders.waldo.heads import around
from scanner.vision import quads
from scanner.vision.arrays import Array
from scanner.vision.pyramid import Pyramid

_LARGE = 2.4
"""In sizes of the scout's usual candidate. On whole training pages, hidden figures reach 1.7 and portraits start at
2.7. In a close-up the figures are this large too."""
_CAPTION = quads.box(-3, 1.2, 0, 3)
_MAX_CAPTION_COLOUR = 1.8
"""On the training pages, captions reach 0.9, and all but 4 in 112 hidden figures have over 2.2 in that place."""
_LINE_UP_REACH = (12, 1)
"""Across and down, in head sizes."""


def are_large(heads: Array, usual_size: float) -> Array:
    return np.asarray(heads[:, 2] > _LARGE * usual_size)


def are_portraits(upright: Pyramid, heads: Array, logits: Array, is_large: Array) -> Array:
    """For each head. `logits` are (heads, characters)."""
    sizes = heads[:, 2]
    dwarfs_a_character = sizes > 2 * sizes[logits.max(1) > 0].min(initial=np.inf)
    has_caption = np.array([large and _has_caption(upright, head) for head, large in zip(heads, is_large, strict=True)])
    return np.asarray(is_large & (dwarfs_a_character | has_caption) | _are_lined_up(heads, logits))


def _has_caption(upright: Pyramid, head: Array) -> bool:
    """A portrait is at the top right of a postcard or a clapperboard, whose writing is black and white."""
    chroma = cv2.cvtColor(upright.warp(around(head, _CAPTION), (24, 14)), cv2.COLOR_RGB2YCrCb)[..., 1:]
    return bool(abs(chroma - np.median(chroma, (0, 1))).mean() < _MAX_CAPTION_COLOUR)


def _are_lined_up(heads: Array, logits: Array) -> Array:
    """A book's first page introduces the characters side by side. Three of them never hide like that."""
    is_beside = (abs(heads[:, None, :2] - heads[:, :2]) < heads[:, None, 2:] * _LINE_UP_REACH).all(2)
    is_character = (logits > -1.5) & (logits == logits.max(1, keepdims=True))
    return np.asarray((is_beside @ is_character).sum(1) >= 3)

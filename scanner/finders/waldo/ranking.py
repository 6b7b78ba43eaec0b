"""From the judge's view of each head alone to scores that take the rest of the picture into account."""

import numpy as np

from scanner.vision.arrays import Array

_RIVALRY = 0.5
"""A character is seldom on a page twice, so a head loses this share of its logit's distance from the best."""
_PORTRAIT_SIZE = 2.4
"""In sizes of the crowd's heads. On the training pages, hidden figures reach 1.7 and portraits start at 2.8."""
_LINE_UP_REACH = (12, 1)
"""Across and down, in head sizes."""
_PORTRAIT_SHARE = 0.5


def scores(heads: Array, logits: Array, crowd_size: float) -> Array:
    """From 0 to 1, in the shape of `logits`: (heads, characters). A portrait is listed, but never as sure."""
    is_portrait = (heads[:, 2] > _PORTRAIT_SIZE * crowd_size) | _is_in_line_up(heads, logits)
    best = np.where(is_portrait[:, None], -np.inf, logits).max(0)
    odds = np.exp(logits - _RIVALRY * np.maximum(best - logits, 0))
    shares = odds / (1 + odds.sum(1, keepdims=True))  # a head is one character, or nobody
    return np.asarray(np.where(is_portrait[:, None], _PORTRAIT_SHARE * shares, shares))


def _is_in_line_up(heads: Array, logits: Array) -> Array:
    """A book's first page introduces the characters side by side. Three of them never hide like that."""
    is_beside = (abs(heads[:, None, :2] - heads[:, :2]) < heads[:, None, 2:] * _LINE_UP_REACH).all(2)
    is_character = (logits > -1.5) & (logits == logits.max(1, keepdims=True))
    return np.asarray((is_beside @ is_character).sum(1) >= 3)

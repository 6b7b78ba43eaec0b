"""From the judge's view of each head alone to scores that take the rest of the picture into account."""

import numpy as np

from scanner.finders.waldo.portraits import are_large, are_portraits
from scanner.vision.arrays import Array
from scanner.vision.pyramid import Pyramid

_RIVALRY = 0.5
"""A character is seldom on a page twice, so a head loses this share of its logit's distance from the best."""
_PORTRAIT_SHARE = 0.5
_CLOSE_UP_DOUBT = 1
"""Few photos are close-ups, so a large head needs a higher logit."""


def scores(upright: Pyramid, heads: Array, logits: Array, usual_size: float) -> Array:
    """From 0 to 1, in the shape of `logits`: (heads, characters). A portrait is listed, but never as sure."""
    is_large = are_large(heads, usual_size)
    is_portrait = are_portraits(upright, heads, logits, is_large)
    logits = logits - _CLOSE_UP_DOUBT * is_large[:, None]
    best = np.where(is_portrait[:, None], -np.inf, logits).max(0)
    odds = np.exp(logits - _RIVALRY * np.maximum(best - logits, 0))
    shares = odds / (1 + odds.sum(1, keepdims=True))  # a head is one character, or nobody
    return np.asarray(np.where(is_portrait[:, None], _PORTRAIT_SHARE * shares, shares))

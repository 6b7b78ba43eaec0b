"""From the reader's column-by-column probabilities to the likelihood of known spellings."""

from collections.abc import Sequence

import numpy as np

from scanner.cards.ocr.alphabet import BREAK
from scanner.vision.arrays import Array

_SURE_BLANK = 0.995


def probabilities(logits: Array) -> Array:
    """(columns, classes). Each run of sure blanks becomes one column, which changes next to nothing and is quicker."""
    chances = np.exp(logits - logits.max(1, keepdims=True))
    chances /= chances.sum(1, keepdims=True)
    is_kept = chances[:, 0] < _SURE_BLANK
    is_kept[1:] |= is_kept[:-1]
    is_kept[0] = True
    return np.asarray(chances[is_kept], np.float64)


def best_path(chances: Array) -> str:
    """The spelling that the likeliest class of each column gives."""
    path = chances.argmax(1).tolist()
    return "".join(chr(now) for before, now in zip([0, *path], path, strict=False) if now and now != before)


def log_likelihoods(chances: Array, spellings: Sequence[str], trailing: float = 0) -> Array:
    """CTC's forward pass for all the spellings at once, laid end to end with a state between that can't be entered.

    `trailing` is the least chance of a column after the last character, where other print may follow.
    """
    with_blanks = BREAK + BREAK.join(spellings).replace("", "\0") + BREAK
    states = np.frombuffer(with_blanks.encode("latin-1"), np.uint8).astype(np.intp)
    breaks = np.flatnonzero(states == ord(BREAK))
    may_skip = ((states[2:] != 0) & (states[2:] != states[:-2])).astype(np.float64)
    classes = chances.shape[1]
    states[breaks], states[breaks[1:] - 1] = classes, classes + 1
    extended = np.column_stack([chances, np.zeros(len(chances)), np.maximum(chances[:, 0], trailing)])
    forward = np.zeros(len(states))
    forward[breaks[:-1] + 1] = 1
    here, previous, skipped = forward[2:], forward[1:-1], forward[:-2]
    for column in extended.take(states, axis=1):
        arriving = skipped * may_skip
        arriving += previous
        here += arriving
        forward *= column
    return np.asarray(np.log(forward[breaks[1:] - 1] + forward[breaks[1:] - 2] + 1e-300))

"""Keeping the best of the guesses that compete for one place."""

import numpy as np

from scanner.vision.arrays import Array


def winners(scores: Array, are_rivals: Array) -> Array:
    """Indices, best first, of those that no better winner is a rival of."""
    is_beaten, kept = np.zeros(len(scores), bool), []
    for index in np.argsort(-scores, kind="stable").tolist():
        if not is_beaten[index]:
            kept.append(index)
            is_beaten |= are_rivals[index]
    return np.array(kept, int)

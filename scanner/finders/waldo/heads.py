"""Both nets think in heads, since a head is all that shows of most figures.

A head is a row of x, y and size: the middle of the face at eye level, and the height from hat to chin.
"""

import numpy as np

from scanner.finders.rivals import winners
from scanner.vision import quads
from scanner.vision.arrays import Array, Quad


def around(head: Array, extent: Quad) -> Quad:
    """A quad in the picture, from one given in head sizes from the head's centre."""
    return np.asarray(head[:2] + head[2] * extent, np.float32)


def moved(heads: Array, steps: Array) -> Array:
    """`steps` are shifts in head sizes and the logarithm of a change of size, as the nets give them."""
    return np.concatenate([heads[:, :2] + heads[:, 2:] * steps[:, :2], heads[:, 2:] * np.exp(steps[:, 2:])], 1)


def apart(heads: Array, scores: Array) -> Array:
    """Indices of the best-scored head at each place, best first."""
    points, sizes = heads[:, :2] @ [1, 1j], heads[:, 2]
    return winners(scores, abs(points[:, None] - points) < 0.7 * np.maximum(sizes[:, None], sizes))


OUTLINE = quads.box(-0.55, -0.65, 0.55, 0.75)
"""A finding's box: from the bobble to the collar."""

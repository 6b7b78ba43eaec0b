"""Names for the kinds of array that pass between stages."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Pixels = NDArray[Any]
"""uint8, (height, width, 3) in RGB order, or (height, width) where the name says grey."""
Quad = NDArray[Any]
"""Floats, (4, 2): x and y of each corner, clockwise. (0, 0) is the outer corner of the first pixel."""

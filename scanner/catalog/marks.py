"""Fine hashes of the places that tell printings apart: the set symbol and the number."""

import cv2
import numpy as np

from scanner.catalog.card import Card
from scanner.vision import quads
from scanner.vision.arrays import Array, Quad
from scanner.vision.pyramid import Pyramid

CARD_WH = (300, 420)
"""Places are in pixels of a card of this size."""
WINDOWS_WH = ((40, 32), (56, 20))
Places = tuple[tuple[int, int], tuple[int, int]]
"""The top left corners of the symbol's window and the number's."""


def places(card: Card) -> Places:
    if not card.release_date:  # another game: where Magic has its symbol and Yu-Gi-Oh! its code
        return (250, 230), (220, 298)
    if card.release_date < "2002-09":
        return {"Trainer": (230, 356), "Energy": (246, 20)}.get(card.category, (250, 221)), (236, 394)
    if card.release_date < "2003-07":
        return (252, 362), (204, 382)
    if card.release_date < "2004-06":
        return (256, 376), (212, 388)
    if card.release_date < "2017-02":
        return (256, 384), (222, 392)
    return (8, 384), (42, 391)


def detail(picture: Pyramid, corners: Quad, place_xy: tuple[int, int], size_wh: tuple[int, int], margin: int) -> Array:
    """The fine light and dark in a window and a margin around it, as floats around zero."""
    border = margin + 6
    window = quads.box(*np.subtract(place_xy, border), *np.add(place_xy, size_wh) + border)
    patch = picture.warp(quads.locate(corners, window / CARD_WH), (size_wh[0] + 2 * border, size_wh[1] + 2 * border))
    grey = cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY).astype(np.float32)
    return (grey - cv2.GaussianBlur(grey, (0, 0), 2.5))[6:-6, 6:-6]


def hash_marks(picture: Pyramid, card: Card) -> bytes:
    """A bit for each pixel of both windows: whether it is ink."""
    windows = [
        detail(picture, picture.outline, *window, margin=0) for window in zip(places(card), WINDOWS_WH, strict=True)
    ]
    return np.packbits(
        np.concatenate([window < -max(4, 0.6 * window.std()) for window in windows], axis=None)
    ).tobytes()

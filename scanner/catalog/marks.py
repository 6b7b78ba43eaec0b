"""Fine hashes of the places that tell printings apart: the set symbol and the number."""

import math
from functools import cache

import cv2
import numpy as np

from scanner.catalog.card import Card
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.pyramid import Pyramid

CARD_WH = (300, 420)
"""Places are in pixels of a card of this size."""
Places = tuple[tuple[int, int], tuple[int, int]]
"""The top left corners of the symbol's window and the number's."""
_WINDOWS_WH = ((40, 32), (56, 20))
_FILTER_REACH = 8
_SLACK = 10
"""How far a window may be from its place: cards are cut off-centre, and corners aren't exact."""
_BLURS = (0.6, 1.2)


def places(card: Card) -> Places:
    if not card.release_date:  # another game: where Magic has its symbol and Yu-Gi-Oh! its code
        return (250, 230), (220, 298)
    if card.release_date < "2002-09":
        return {"Trainer": (230, 356), "Energy": (246, 20)}.get(card.category, (250, 221)), (236, 394)
    if card.release_date < "2003-07":
        return (252, 362), (196, 376)
    if card.release_date < "2004-06":
        return (256, 376), (212, 388)
    if card.release_date < "2017-02":
        return (256, 384), (222, 392)
    return (8, 384), (42, 391)


def hash_marks(picture_rgb: Pixels, card: Card) -> bytes:
    """From a card of CARD_WH. Two bits for each pixel of both windows: clearly light, and clearly dark."""
    rim = 2 * _FILTER_REACH
    picture = Pyramid(cv2.copyMakeBorder(picture_rgb, rim, rim, rim, rim, cv2.BORDER_REPLICATE))
    detail = np.concatenate(_details(picture, quads.box(0, 0, *CARD_WH) + rim, places(card), slack=0), axis=None)
    # One level for both windows, so that a card with no symbol gets a blank one.
    level = max(1.2 * detail.std(), 2)
    return np.packbits([detail > level, detail < -level]).tobytes()


class MarkReader:
    """Compares one photographed card with the marks of printings that it might be."""

    def __init__(self, picture: Pyramid, corners: Quad) -> None:
        self._details = cache(lambda at: _details(picture, corners, at, _SLACK))

    def fit(self, card: Card, marks: bytes) -> float:
        """A correlation: about 0.6 for a clear view of that printing, and 0.3 for another."""
        light, dark = np.unpackbits(np.frombuffer(marks, np.uint8)).reshape(2, -1).astype(np.float32)
        flat = np.split(light - dark, [math.prod(_WINDOWS_WH[0])])
        stored = [window.reshape(size_wh[::-1]) for window, size_wh in zip(flat, _WINDOWS_WH, strict=True)]
        seen = self._details(places(card))
        return max(_correlation(seen, [cv2.GaussianBlur(one, (0, 0), blur) for one in stored]) for blur in _BLURS)


def _details(picture: Pyramid, corners: Quad, at: Places, slack: int) -> list[Array]:
    """Each window's glyphs, without its colour or its straight lines, which all printings share."""
    border, details = slack + _FILTER_REACH, []
    for (left, top), (width, height) in zip(at, _WINDOWS_WH, strict=True):
        window = quads.box(left - border, top - border, left + width + border, top + height + border)
        patch = picture.warp(quads.locate(corners, window / CARD_WH), (width + 2 * border, height + 2 * border))
        detail: Array = cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY).astype(np.float32)
        detail -= cv2.GaussianBlur(detail, (0, 0), 2.5)
        detail -= cv2.blur(detail, (9, 1))
        detail -= cv2.blur(detail, (1, 9))
        details.append(detail[_FILTER_REACH:-_FILTER_REACH, _FILTER_REACH:-_FILTER_REACH])
    return details


def _correlation(seen: list[Array], stored: list[Array]) -> float:
    ours = np.concatenate([_aligned(*pair) for pair in zip(seen, stored, strict=True)], axis=None)
    theirs = np.concatenate(stored, axis=None)
    return float(ours @ theirs / (np.linalg.norm(ours) * np.linalg.norm(theirs) + 1e-6))


def _aligned(seen: Array, stored: Array) -> Array:
    """The part of `seen` that best fits `stored`, to a fraction of a pixel."""
    fits = cv2.matchTemplate(seen, stored, cv2.TM_CCORR_NORMED)
    x, y = cv2.minMaxLoc(fits)[3]
    height, width = stored.shape
    centre = _peak(fits[y], x) + (width - 1) / 2, _peak(fits[:, x], y) + (height - 1) / 2
    return cv2.getRectSubPix(seen, (width, height), centre)


def _peak(values: Array, index: int) -> float:
    if not 0 < index < len(values) - 1:
        return index
    before, at, after = values[index - 1 : index + 2].tolist()
    return float(index + (before - after) / (2 * (before - 2 * at + after) - 1e-9))

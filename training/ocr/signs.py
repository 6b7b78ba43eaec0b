"""Strips that show the signs of an edition: the 1st Edition stamp, and the shadow beside Base Set's art."""

import cv2
import numpy as np
from numpy.random import Generator

from scanner.cards.ocr import alphabet, strips
from scanner.catalog.card import Card
from scanner.vision.arrays import Array, Pixels, Quad
from training.pictures import HELD_OUT_SETS, Pictures

_SHADOWLESS_SET = "base1"
"""Its pictures all show the 1st Edition."""
_SHADOWED_SETS = ("base2", "base3", "base4")
_STAMPED_FIT, _UNSTAMPED_FIT = 0.62, 0.42
_REACH, _SLACK = 11, 8


class Signs:
    """Signs are also painted on and wiped off, so that the look of one set's scans doesn't give them away."""

    def __init__(self, pictures: Pictures) -> None:
        early = [
            (card, picture)
            for card, picture in pictures.pictured
            if ("1st" in card.editions or card.set_id in _SHADOWED_SETS) and card.set_id not in HELD_OUT_SETS
        ]
        pokemon = [(card, picture) for card, picture in early if card.category == "Pokemon"]
        self._shadowless = [picture for card, picture in pokemon if card.set_id == _SHADOWLESS_SET]
        self._shadowed = [picture for card, picture in pokemon if card.set_id in _SHADOWED_SETS]
        centre = strips.stamp_centre(pokemon[0][0])
        self._stamps = [_around(picture, centre, _REACH) for picture in self._shadowless]
        typical = np.mean(self._stamps, axis=0).astype(np.uint8)
        found = [(card, picture, *_stamp_fit(card, picture, typical)) for card, picture in early]
        self._stamped = [(card, picture, place) for card, picture, fit, place in found if fit > _STAMPED_FIT]
        self._unstamped = [(card, picture) for card, picture, fit, _ in found if fit < _UNSTAMPED_FIT]

    def any(self, rng: Generator) -> tuple[Pixels, Quad, str]:
        """A card's picture, a strip of it, and the sign there."""
        return self._stamp(rng) if rng.random() < 0.6 else self._shadow(rng)

    def _stamp(self, rng: Generator) -> tuple[Pixels, Quad, str]:
        is_altered = rng.random() < 0.35
        if had_stamp := rng.random() < 0.5:
            card, picture, place = self._stamped[rng.integers(len(self._stamped))]
            if is_altered:
                hole = cv2.circle(np.zeros(picture.shape[:2], np.uint8), place, _REACH + 1, 255, cv2.FILLED)
                picture = cv2.inpaint(picture, hole, 2, cv2.INPAINT_TELEA)
        else:
            card, picture = self._unstamped[rng.integers(len(self._unstamped))]
            if is_altered:
                picture, stamp = picture.copy(), self._stamps[rng.integers(len(self._stamps))].max(2, keepdims=True)
                patch = _around(picture, strips.stamp_centre(card) + rng.integers(-2, 3, 2), _REACH)
                patch[:] = patch * np.minimum(stamp / np.percentile(stamp, 70), 1)
        return picture, strips.stamp_strip(card), alphabet.NO_STAMP if had_stamp == is_altered else alphabet.STAMP

    def _shadow(self, rng: Generator) -> tuple[Pixels, Quad, str]:
        kind = rng.random()
        pool = self._shadowed if kind < 0.35 else self._shadowless
        picture = pool[rng.integers(len(pool))]
        if 0.35 <= kind < 0.5:
            shade = np.zeros(picture.shape[:2], np.float32)
            shade[60:224, 272 : rng.integers(277, 281)] = rng.uniform(0.45, 0.8)
            picture = (picture * (1 - cv2.blur(shade, (4, 4)))[..., None]).astype(np.uint8)
        return picture, strips.SHADOW_STRIP, alphabet.SHADOW if kind < 0.5 else alphabet.NO_SHADOW


def _around(picture: Pixels, centre_xy: Array | tuple[int, int], reach: int) -> Pixels:
    x, y = centre_xy
    return picture[y - reach : y + reach + 1, x - reach : x + reach + 1]


def _stamp_fit(card: Card, picture: Pixels, typical: Pixels) -> tuple[float, tuple[int, int]]:
    """How well the typical stamp fits near its place, and where."""
    x, y = strips.stamp_centre(card)
    fits = cv2.matchTemplate(_around(picture, (x, y), _REACH + _SLACK).max(2), typical.max(2), cv2.TM_CCOEFF_NORMED)
    _, fit, _, (left, top) = cv2.minMaxLoc(fits)
    return fit, (x + left - _SLACK, y + top - _SLACK)

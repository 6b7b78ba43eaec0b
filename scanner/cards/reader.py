"""The stages that one outlined card goes through: refine, warp, hash, search, verdict."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scanner.cards import hints
from scanner.cards.guesses import guesses
from scanner.cards.matching import identify
from scanner.cards.refiner import Refiner
from scanner.cards.results import DEFAULT_THRESHOLD, Detection
from scanner.catalog import search
from scanner.catalog.catalog import Catalog
from scanner.catalog.hashing import Hasher, rectify
from scanner.catalog.marks import MarkReader
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.detection import Outline
from scanner.vision.pyramid import Pyramid
from scanner.vision.stopwatch import Stopwatch

_FARTHEST_STANDING_OUT, _STANDING_OUT = 275, 42
_CERTAIN_DISTANCE = 130
"""This close to a card, no other outline or orientation will find another one."""
_SNUG_DISTANCE = 70
"""This close, the outline can hardly be bettered."""
_CHANCE_DISTANCE = 255
"""Anything is about this far from some card, so a weak outline that comes no closer gets no second guess."""
_COVERED = 0.8
_MIN_NAMED_SCORE, _MIN_UNNAMED_SCORE = 0.1, 0.55
_MIN_SHARE_IN_FRAME = 0.75
_MIN_UNNAMED_PX = 50


@dataclass(frozen=True, eq=False)
class Look(Outline):
    """One sight of a card. Its corners start at the card's top left."""

    picture: Pyramid
    crop: Pixels
    hash: Array
    distances: Array
    """To each of the catalogue's hashed cards."""
    nearest: int
    """The least of them."""

    @cached_property
    def is_named(self) -> bool:
        """Whether the catalogue bears this reading out: a card is close, or far closer than the rest."""
        if self.nearest <= DEFAULT_THRESHOLD:
            return True
        if self.nearest > _FARTHEST_STANDING_OUT or self.score < _MIN_UNNAMED_SCORE:
            return False
        return int(np.count_nonzero(self.distances < self.nearest + _STANDING_OUT)) <= min(2, len(self.distances) // 10)

    @property
    def is_certain(self) -> bool:
        return self.nearest <= _CERTAIN_DISTANCE

    @property
    def is_card(self) -> bool:
        """The less the catalogue vouches for an outline, the more the nets have to."""
        if self.is_named:
            return self.is_certain or self.score > _MIN_NAMED_SCORE
        is_in_view = quads.share_inside(self.corners, self.picture.outline) > _MIN_SHARE_IN_FRAME
        return is_in_view and self.score > _MIN_UNNAMED_SCORE and quads.size_wh(self.corners)[1] > _MIN_UNNAMED_PX


@dataclass(frozen=True)
class Reader:
    refiner: Refiner
    hasher: Hasher
    catalog: Catalog
    threshold: int
    top_k: int

    def read_all(self, picture: Pyramid, outlines: list[Outline], watch: Stopwatch) -> list[Detection]:
        """`outlines` come best first. Those that lie on a card already read for certain are passed over."""
        certain: dict[int, Quad] = {}
        detections = []
        for index, near in enumerate(quads.neighbours([outline.corners for outline in outlines])):
            rough = outlines[index]
            if any(quads.nesting(rough.corners, certain[other]) > _COVERED for other in near if other in certain):
                continue
            if look := self.look(picture, rough, watch):
                detections.append(self.judge(look, watch))
                if look.is_certain:
                    certain[index] = look.corners
        return detections

    def look(self, picture: Pyramid, rough: Outline, watch: Stopwatch) -> Look | None:
        """The likeliest reading of the outline, or a less likely one that the catalogue bears out. None if no card."""
        looks: list[Look] = []
        for guess in guesses(self.refiner, picture, rough, watch, lambda: any(look.is_certain for look in looks)):
            looks.append(self._hashed(picture, guess.corners, guess.score, watch))
            is_hopeless = looks[0].score < _MIN_UNNAMED_SCORE and looks[0].nearest > _CHANCE_DISTANCE
            if is_hopeless or looks[-1].nearest <= _SNUG_DISTANCE:
                break
        best = min(looks, key=_rank, default=None)
        return best if best and best.is_card else None

    def judge(self, look: Look, watch: Stopwatch) -> Detection:
        with watch.stage("verdict"):
            identity = identify(self.catalog, look.distances, MarkReader(look.picture, look.corners), self.top_k)
            hint = hints.hint(look.crop, look.corners, look.picture.outline)
        found = look.corners, look.score, look.crop, identity.candidates, identity.doubt, hint
        return Detection(*found, self.threshold, stands_out=look.is_named)

    def _hashed(self, picture: Pyramid, corners: Quad, score: float, watch: Stopwatch) -> Look:
        with watch.stage("warp"):
            crop = rectify(picture, corners)
        with watch.stage("hash"):
            card_hash = self.hasher.hash(crop)
        with watch.stage("search"):
            distances = search.distances(card_hash, self.catalog.hashes_by_word)
            nearest = int(distances.min(initial=search.MAX_DISTANCE))
        return Look(corners, score, picture, crop, card_hash, distances, nearest)


def _rank(look: Look) -> int:
    """A mirror image is believed only when the catalogue bears it out."""
    return look.nearest if look.is_named else search.MAX_DISTANCE + quads.is_mirrored(look.corners)

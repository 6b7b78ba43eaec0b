"""The stages that one outlined card goes through: refine, warp, hash, search, verdict."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from scanner.cards import hints
from scanner.cards.matching import identify
from scanner.cards.refiner import Refiner
from scanner.cards.results import Detection
from scanner.catalog import search
from scanner.catalog.catalog import Catalog
from scanner.catalog.hashing import Hasher, rectify
from scanner.catalog.marks import MarkReader
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.detection import Outline
from scanner.vision.pyramid import Pyramid
from scanner.vision.stopwatch import Stopwatch

NAMED_DISTANCE = 200
_CERTAIN_DISTANCE = 130
"""This close to a card, no other outline or orientation will find another one."""
_INSETS = (0, 0.07, 0.14)
"""A sleeve's or a pocket's edge can pass for the card's, so an unread card is refined again from further in."""
_SAME_OUTLINE_IOU = 0.97
_COVERED = 0.8
_MIN_ORIENTATION_CHANCE = 0.002
_MAX_ORIENTATIONS = 4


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

    @property
    def is_named(self) -> bool:
        return self.nearest <= NAMED_DISTANCE

    @property
    def is_certain(self) -> bool:
        return self.nearest <= _CERTAIN_DISTANCE

    @property
    def is_card(self) -> bool:
        """An outline that the catalogue can't vouch for has to convince both nets."""
        whole_enough = quads.share_inside(self.corners, self.picture.outline) > 0.75
        return self.is_certain or self.score > (0.1 if self.is_named else 0.55 if whole_enough else 1)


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
        looks = []
        for look in self._readings(picture, rough, watch):
            looks.append(look)
            if look.is_certain:
                break
        best = min(looks, key=_rank, default=None)
        return best if best and best.is_card else None

    def judge(self, look: Look, watch: Stopwatch) -> Detection:
        with watch.stage("verdict"):
            identity = identify(self.catalog, look.distances, MarkReader(look.picture, look.corners), self.top_k)
            hint = hints.hint(look.crop, look.corners, look.picture.outline)
        return Detection(look.corners, look.score, look.crop, identity.candidates, identity.doubt, hint, self.threshold)

    def _readings(self, picture: Pyramid, rough: Outline, watch: Stopwatch) -> Iterator[Look]:
        tried: list[Quad] = []
        for inset in _INSETS:
            start = quads.locate(rough.corners, quads.box(inset, inset, 1 - inset, 1 - inset))
            with watch.stage("refine"):
                refined = self.refiner.refine(picture, start)
            if refined is None or any(quads.iou(refined.corners, other) > _SAME_OUTLINE_IOU for other in tried):
                return
            chances = refined.orientation_chances
            for orientation in np.argsort(-chances)[: 1 if tried else _MAX_ORIENTATIONS]:
                if chances[orientation] >= _MIN_ORIENTATION_CHANCE:
                    corners = refined.corners[quads.ORIENTATIONS[orientation]]
                    yield self._hashed(picture, corners, refined.score * rough.score, watch)
            tried.append(refined.corners)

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

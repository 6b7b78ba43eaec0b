"""The stages that one outlined card goes through: refine, warp, hash, search, verdict."""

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
_CERTAIN_DISTANCE = 150
"""This close to a card, no other orientation can do better."""
_MIN_ORIENTATION_CHANCE = 0.002
_MAX_ORIENTATIONS = 4
NESTED = 0.7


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
    def is_card(self) -> bool:
        """An outline that the catalogue can't vouch for has to convince both nets."""
        whole_enough = quads.share_inside(self.corners, self.picture.outline) > 0.75
        return self.nearest <= _CERTAIN_DISTANCE or self.score > (0.1 if self.is_named else 0.55 if whole_enough else 1)


@dataclass(frozen=True)
class Reader:
    refiner: Refiner
    hasher: Hasher
    catalog: Catalog
    threshold: int
    top_k: int

    def look(self, picture: Pyramid, rough: Outline, watch: Stopwatch) -> Look | None:
        """None if there is no card."""
        with watch.stage("refine"):
            refined = self.refiner.refine(picture, rough.corners)
        if refined is None:
            return None
        looks = []
        for orientation in np.argsort(-refined.orientation_chances)[:_MAX_ORIENTATIONS]:
            if refined.orientation_chances[orientation] < _MIN_ORIENTATION_CHANCE:
                break
            corners = refined.corners[quads.ORIENTATIONS[orientation]]
            looks.append(self._hashed(picture, corners, refined.score * rough.score, watch))
            if looks[-1].nearest <= _CERTAIN_DISTANCE:
                break
        best = min(looks, key=lambda look: look.nearest if look.is_named else search.MAX_DISTANCE)
        return best if best.is_card else None

    def judge(self, look: Look, watch: Stopwatch) -> Detection:
        with watch.stage("verdict"):
            identity = identify(self.catalog, look.distances, MarkReader(look.picture, look.corners), self.top_k)
            hint = hints.hint(look.crop, look.corners, look.picture.outline)
        return Detection(look.corners, look.score, look.crop, identity.candidates, identity.doubt, hint, self.threshold)

    def _hashed(self, picture: Pyramid, corners: Quad, score: float, watch: Stopwatch) -> Look:
        with watch.stage("warp"):
            crop = rectify(picture, corners)
        with watch.stage("hash"):
            card_hash = self.hasher.hash(crop)
        with watch.stage("search"):
            distances = search.distances(card_hash, self.catalog.hashes_by_word)
            nearest = int(distances.min(initial=search.MAX_DISTANCE))
        return Look(corners, score, picture, crop, card_hash, distances, nearest)


def distinct(looks: list[Look]) -> list[Look]:
    """One look at each card. Of two outlines that nearly coincide or nest, the one closer to the catalogue stays."""
    kept: list[Look] = []
    for look in sorted(looks, key=lambda look: (look.nearest if look.is_named else search.MAX_DISTANCE, -look.score)):
        if not any(_same_card(look, other) for other in kept):
            kept.append(look)
    return kept


def _same_card(look: Look, better: Look) -> bool:
    is_another = look.is_named and look.distances.argmin() != better.distances.argmin()
    return quads.nesting(look.corners, better.corners) > (0.9 if is_another else NESTED)

"""Where on a table to look for cards."""

from collections.abc import Iterable, Sequence

import numpy as np

from scanner.cards.finding import Finder
from scanner.finders.set.reader import Look, Reader
from scanner.vision import quads
from scanner.vision.arrays import Quad
from scanner.vision.pyramid import Pyramid

_BESIDE = np.array([[-1.17, 0], [1.17, 0], [0, -1.12], [0, 1.12]], np.float32)
"""Where a card's neighbours usually lie, in its own width and height."""
_MAX_ROUNDS = 8
_SAME_PLACE = 0.4
_TRUSTED_SCORE = 0.9


class Search:
    def __init__(self) -> None:
        self._finder = Finder()
        self._reader = Reader()

    def cards(self, picture: Pyramid, expected: Sequence[Quad] = ()) -> list[Look]:
        """Read what the detector outlines, then the `expected` places and those beside each card.

        Cards are dealt in rows, so their neighbours give away those that the detector misses on a white table.
        """
        found: list[Look] = []
        places = [outline.corners for outline in self._finder.in_photo(picture)]
        for _ in range(_MAX_ROUNDS):
            looks = [look for place in places if (look := self._reader.read(picture, place))]
            known = set(found)
            found = sorted(found + looks, key=lambda look: -look.score)
            found = [found[index] for index in _apart([look.corners for look in found])]
            trusted = [look for look in found if look.score > _TRUSTED_SCORE]
            guesses = [*expected, *_beside(picture, (look for look in trusted if look not in known))]
            ranked = [look.corners for look in trusted] + guesses
            places, expected = [ranked[index] for index in _apart(ranked) if index >= len(trusted)], ()
            if not places:
                break
        return found


def _beside(picture: Pyramid, looks: Iterable[Look]) -> list[Quad]:
    places = (quads.locate(look.corners, quads.UNIT + step) for look in looks for step in _BESIDE)
    return [place for place in places if quads.is_convex(place) and quads.share_inside(place, picture.outline) > 0.7]


def _apart(ranked: Sequence[Quad]) -> list[int]:
    """The indices of the quads that don't lie in the place of an earlier one."""
    kept: dict[int, Quad] = {}
    for index, near in enumerate(quads.neighbours(ranked)):
        if all(quads.nesting(ranked[index], kept[other]) < _SAME_PLACE for other in near if other in kept):
            kept[index] = ranked[index]
    return list(kept)

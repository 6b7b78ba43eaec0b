"""Where on a table to look for cards."""

from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np

from scanner import paths
from scanner.finders.set.reader import TRUSTED_SCORE, Look, Reader
from scanner.vision import quads
from scanner.vision.arrays import Quad
from scanner.vision.detection import Detector
from scanner.vision.pyramid import Pyramid

_MIN_OUTLINE_SCORE = 0.2
_LONG_SIDES_PX = (320, 640, 128, 1280)
"""The sizes at which the detector sees the photo, in turn: for a game, a whole deck, one card, and a far table."""
_CLEAR_PX = 28
"""Where every card is longer than this, the detector has no need of a closer look."""
_MIN_CARD_PX = 20
_MAX_ENLARGEMENT = 1.4
_BESIDE = np.array([[-1.17, 0], [1.17, 0], [0, -1.12], [0, 1.12]], np.float32)[:, None] + quads.UNIT
"""Where a card's neighbours usually lie, in its own frame."""
_SAME_PLACE = 0.4


class Search:
    def __init__(self) -> None:
        self._detector = Detector(paths.ASSETS / "detector.onnx", _MIN_OUTLINE_SCORE)
        self._reader = Reader()

    def cards(self, picture: Pyramid, expected: Sequence[Quad] = ()) -> list[Look]:
        """One look at each card. The `expected` places are tried even if the detector sees nothing there."""
        short, long = sorted((picture.width, picture.height))
        if short < _MIN_CARD_PX:
            return []
        table, closest = _Table(picture, self._reader), 0.0
        for side in _LONG_SIDES_PX:
            scale = min(side / long, _MAX_ENLARGEMENT)
            if scale == closest or (scale < closest and table.trusted):
                continue
            closest = max(closest, scale)
            table.explore([*(outline.corners for outline in self._detector.detect(picture, scale)), *expected])
            if min((max(quads.size_wh(look.corners)) for look in table.trusted), default=0) * closest > _CLEAR_PX:
                break
        if not table.trusted:
            table.explore([picture.outline])  # a scan of one card has no edges to find
        return table.distinct()


class _Table:
    """The cards found so far."""

    def __init__(self, picture: Pyramid, reader: Reader) -> None:
        self.trusted: list[Look] = []
        self._weak: list[Look] = []
        self._picture = picture
        self._reader = reader
        self._claims: list[tuple[complex, float]] = []
        """For each trusted card, a disc in which no other can have its centre."""

    def explore(self, places: Iterable[Quad]) -> None:
        """Cards are dealt in rows, so looking beside each finds those that the detector misses on a white table."""
        waiting = deque(places)
        while waiting:
            place = waiting.popleft()
            look = self._reader.read(self._picture, place) if self._is_free(place) else None
            if look and look.score < TRUSTED_SCORE:
                self._weak.append(look)
            elif look and self._is_free(look.corners):
                self.trusted.append(look)
                self._claims.append((_centre(look.corners), 0.55 * min(quads.size_wh(look.corners))))
                waiting.extend(quads.locate(look.corners, _BESIDE.reshape(-1, 2)).reshape(_BESIDE.shape))

    def distinct(self) -> list[Look]:
        ranked = sorted(self.trusted + self._weak, key=lambda look: -look.score)
        corners = [look.corners for look in ranked]
        kept = quads.first_of_each(corners, lambda i, j: quads.nesting(corners[i], corners[j]) > _SAME_PLACE)
        return [ranked[index] for index in kept]

    def _is_free(self, place: Quad) -> bool:
        centre = _centre(place)
        is_in_view = 0 < centre.real < self._picture.width and 0 < centre.imag < self._picture.height
        return (
            is_in_view and all(abs(centre - other) > reach for other, reach in self._claims) and quads.is_convex(place)
        )


def _centre(quad: Quad) -> complex:
    return sum(complex(x, y) for x, y in quad.tolist()) / 4

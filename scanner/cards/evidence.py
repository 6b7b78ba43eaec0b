"""What the frames so far say about the card on one track."""

from dataclasses import replace

import numpy as np

from scanner.cards import hints
from scanner.cards.reader import Look, Reader
from scanner.cards.results import Detection
from scanner.catalog import search
from scanner.vision.stopwatch import Stopwatch

_KEPT_LOOKS = 4
_SAME_CARD_DISTANCE = 215
_FADING = 0.97
"""Each new look takes this much weight from the older ones, so that no early look rules for ever."""


class Evidence:
    """The sharpest few looks at one card vote with their distances; its set symbol is read from the best."""

    def __init__(self, reader: Reader, look: Look, watch: Stopwatch) -> None:
        self._reader = reader
        self._looks = [(_weight(look), look)]
        self._distances = look.distances
        self.detection: Detection = reader.judge(look, watch)

    @property
    def is_named(self) -> bool:
        return self._looks[0][1].is_named

    def agrees_with(self, look: Look) -> bool:
        best = self._looks[0][1]
        if not best.is_named:
            return search.distance(look.hash, best.hash) <= _SAME_CARD_DISTANCE
        to_ours = int(look.distances[self._distances.argmin()])
        if look.is_named:
            return to_ours - look.nearest <= 40
        return to_ours - look.nearest <= 15 or search.distance(look.hash, best.hash) <= _SAME_CARD_DISTANCE

    def add(self, look: Look, watch: Stopwatch) -> None:
        weighted = [(weight * _FADING, old) for weight, old in self._looks] + [(_weight(look), look)]
        self._looks = sorted(weighted, key=lambda pair: (not pair[1].is_named, -pair[0]))[:_KEPT_LOOKS]
        weights, voters = zip(*(pair for pair in self._looks if pair[1].is_named == self.is_named), strict=True)
        if look not in voters:
            return
        shares = np.array(weights, np.float32) ** 2
        self._distances = np.rint(shares / shares.sum() @ [voter.distances for voter in voters]).astype(np.uint16)
        fresh = self._reader.judge(replace(voters[0], distances=self._distances), watch)
        if not self._holds_against(fresh):
            self.detection = fresh

    def _holds_against(self, fresh: Detection) -> bool:
        """A settled label stays while the evidence only wavers, and gives way when it points elsewhere."""
        if not (fresh.candidates and fresh.doubt) or self.detection.doubt:
            return False
        return fresh.candidates[0].card == self.detection.candidates[0].card


def _weight(look: Look) -> float:
    """Sharp looks count for more, and so do those with nothing in the way, which come closer to the catalogue."""
    return (hints.sharpness(look.crop) + 0.01) / (look.nearest + 50)

"""What the frames so far say about the card on one track."""

from collections.abc import Sequence

import numpy as np

from scanner.cards import hints
from scanner.cards.ocr.reading import Print
from scanner.cards.ocr.strips import Line
from scanner.cards.reader import Look, Reader
from scanner.cards.results import Detection
from scanner.catalog import search
from scanner.vision.stopwatch import Stopwatch

_KEPT_LOOKS = 4
_SAME_CARD_DISTANCE = 215
_FADING = 0.97
"""Each new look takes this much weight from the older ones, so that no early look rules for ever."""


class Evidence:
    """The sharpest few looks at one card vote with their distances and their print. Marks are read from the best."""

    def __init__(self, reader: Reader, look: Look, watch: Stopwatch) -> None:
        self._reader = reader
        self._looks = [(_weight(look), look)]
        self._distances = look.distances
        self._clearest = dict.fromkeys(Line, look.print) if look.print else {}
        """For each line, the print that showed it best."""
        self.detection: Detection = reader.judge([look], look.distances, watch)

    @property
    def is_named(self) -> bool:
        """By its picture or by its print."""
        return self.detection.stands_out

    def agrees_with(self, look: Look, watch: Stopwatch) -> bool:
        best = self._looks[0][1]
        if not best.is_named:
            # Cards of one layout and colour can hash alike, so the print has the last word where there is any.
            if self.is_named and (alone := self._reader.judge([look], look.distances, watch)).strips is not None:
                return _may_be_same(alone, self.detection)
            return search.distance(look.hash, best.hash) <= _SAME_CARD_DISTANCE
        to_ours = int(look.distances[self._distances.argmin()])
        if look.is_named:
            return to_ours - look.nearest <= 40
        return to_ours - look.nearest <= 15 or search.distance(look.hash, best.hash) <= _SAME_CARD_DISTANCE

    def add(self, look: Look, watch: Stopwatch) -> None:
        for line, clearest in self._clearest.items():
            if look.print and look.print.readings[line].legibility >= clearest.readings[line].legibility:
                self._clearest[line] = look.print
        weighted = [(weight * _FADING, old) for weight, old in self._looks] + [(_weight(look), look)]
        self._looks = sorted(weighted, key=lambda pair: (not pair[1].is_named, -pair[0]))[:_KEPT_LOOKS]
        is_near = self._looks[0][1].is_named
        weights, voters = zip(*(pair for pair in self._looks if pair[1].is_named == is_near), strict=True)
        if look not in voters:
            return
        shares = np.array(weights, np.float32) ** 2
        self._distances = np.rint(shares / shares.sum() @ [voter.distances for voter in voters]).astype(np.uint16)
        fresh = self._reader.judge(voters, self._distances, watch, self._now_hidden(voters))
        if not self._holds_against(fresh):
            self.detection = fresh

    def _now_hidden(self, looks: Sequence[Look]) -> list[Print]:
        """Earlier print with a line that glare or a finger hides in all of these looks."""
        prints = [look.print for look in looks if look.print]
        return [
            clearest
            for line, clearest in self._clearest.items()
            if all(one.readings[line].legibility < clearest.readings[line].legibility / 2 for one in prints)
        ]

    def _holds_against(self, fresh: Detection) -> bool:
        """A settled label stays while the evidence only wavers, and gives way when it points elsewhere."""
        if not (fresh.candidates and fresh.doubt and self.detection.candidates) or self.detection.doubt:
            return False
        return fresh.candidates[0].card == self.detection.candidates[0].card


def _may_be_same(first: Detection, second: Detection) -> bool:
    one, other = first.candidates[0].card, second.candidates[0].card
    return one == other or (one.name == other.name and bool(first.doubt or second.doubt))


def _weight(look: Look) -> float:
    """Sharp looks count for more, and so do those with nothing in the way, which come closer to the catalogue."""
    return (hints.sharpness(look.crop) + 0.01) / (look.nearest + 50)

"""What the finder gives back."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from scanner.finders.results import Finding, Findings
from scanner.finders.set.game import SetCard
from scanner.finders.set.reader import Look
from scanner.vision import quads
from scanner.vision.arrays import Pixels
from scanner.vision.pyramid import Pyramid
from scanner.vision.stopwatch import Stopwatch

CROP_WH = (112, 176)


@dataclass(frozen=True, eq=False)
class Reading(Finding):
    """Its corners start along a short side, and its score is the chance that this is a SET card."""

    card: SetCard
    crop: Pixels
    doubtful: tuple[str, ...]
    """The names of the attributes that someone should check."""
    is_duplicate: bool
    """Another card was read the same. A deck has each card once, so one of them is likely wrong."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"doubtful": list(self.doubtful), "duplicate": self.is_duplicate}


def findings(picture: Pyramid, tracks: Mapping[Look, int | None], watch: Stopwatch) -> Findings[Reading]:
    """A reading of each look, in reading order."""
    looks = list(tracks)
    cards = [look.card for look in looks]
    copies = Counter(cards)

    def reading(look: Look, card: SetCard) -> Reading:
        crop = picture.warp(look.corners, CROP_WH)
        is_duplicate = copies[card] > 1
        return Reading(look.corners, look.score, card.id, card, crop, look.doubtful, is_duplicate, track=tracks[look])

    order = quads.reading_order([look.corners for look in looks])
    readings = tuple(reading(looks[index], cards[index]) for index in order)
    return Findings(readings, (picture.width, picture.height), watch.total_ms)

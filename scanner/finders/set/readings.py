"""What the finder gives back."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scanner.finders.results import Finding, Findings
from scanner.finders.set.game import SetCard
from scanner.finders.set.reader import TRUSTED_SCORE, Look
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
    is_duplicate: bool = False
    """Another card was read the same. A deck has each card once, so one of them is likely wrong."""

    @property
    def is_trusted(self) -> bool:
        return self.score >= TRUSTED_SCORE

    @property
    def is_sure(self) -> bool:
        return self.is_trusted and not (self.doubtful or self.is_duplicate)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"doubtful": list(self.doubtful), "duplicate": self.is_duplicate}


def findings(picture: Pyramid, tracks: Mapping[Look, int | None], watch: Stopwatch) -> Findings[Reading]:
    """A reading of each look, in reading order."""
    looks = list(tracks)

    def reading(look: Look) -> Reading:
        card, crop = look.card, picture.warp(look.corners, CROP_WH)
        return Reading(look.corners, look.score, card.id, card, crop, look.doubtful, track=tracks[look])

    readings = [reading(looks[index]) for index in quads.reading_order([look.corners for look in looks])]
    return Findings(with_duplicates_marked(readings), (picture.width, picture.height), watch.total_ms)


def twin_numbers(readings: Sequence[Reading], index: int) -> list[str]:
    """The other cards that were read the same, as people number them: from 1."""
    return [str(n + 1) for n, other in enumerate(readings) if other.card == readings[index].card and n != index]


def with_duplicates_marked(readings: Sequence[Reading]) -> tuple[Reading, ...]:
    copies = Counter(one.card for one in readings)
    return tuple(replace(one, is_duplicate=copies[one.card] > 1) for one in readings)

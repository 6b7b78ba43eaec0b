"""What one or more looks at a card say about its print."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scanner.cards.ocr.reading import Print
from scanner.cards.ocr.strips import Line

_CLEAR_LETTERS = 3


class Letters(NamedTuple):
    """About how many of each script were seen."""

    western: float
    kana: float
    other: float
    """Kanji, which Chinese shares, and Korean."""

    @property
    def asian(self) -> float:
        return self.kana + self.other

    @property
    def look_asian(self) -> bool:
        return self.asian > max(_CLEAR_LETTERS, self.western)

    @property
    def look_japanese(self) -> bool:
        return self.look_asian and self.kana > self.other / 2


class Transcript:
    """Each line is taken from the looks that show it best, so a name seen in one frame adds to a number in another."""

    def __init__(self, prints: Sequence[Print]) -> None:
        self._prints = prints

    def __bool__(self) -> bool:
        return bool(self._prints)

    def evidence(self, line: Line, spellings: Collection[str]) -> dict[str, float]:
        """As `Reading.evidence`. Looks count by how well they fit any of these, as one may have the wrong line."""
        found = [one.readings[line].evidence(spellings) for one in self._prints]
        if len(found) == 1:
            return found[0]
        shares = _shares([max((each[one] for one in spellings), default=0) for each in found])
        return {one: sum(share * each[one] for share, each in zip(shares, found, strict=True)) for one in spellings}

    def free_readings(self, line: Line) -> list[str]:
        return list(dict.fromkeys(one.readings[line].likeliest for one in self._prints))

    def legibility(self, line: Line) -> float:
        return sum(one.readings[line].legibility for one in self._prints) / max(len(self._prints), 1)

    @property
    def is_sideways(self) -> bool:
        return any(one.is_sideways for one in self._prints)

    @property
    def card_px(self) -> float:
        return max((one.card_px for one in self._prints), default=0)

    @cached_property
    def letters(self) -> Letters:
        """Of the name and the move."""
        counts = np.zeros(3)
        for line in (Line.NAME, Line.MOVE):
            readings = [one.readings[line] for one in self._prints]
            for share, reading in zip(_shares([one.legibility for one in readings]), readings, strict=True):
                counts += share * reading.letters
        return Letters(*counts.tolist())


def _shares(nats: list[float]) -> list[float]:
    weights = [(one + 1) ** 2 for one in nats]
    return [weight / sum(weights) for weight in weights]

"""What the scanner has read about one copy."""

from typing import NamedTuple

from scanner.cards.results import Detection
from scanner.catalog.card import Card

WORDS = {
    "finish": {"normal": "normal", "holo": "holo", "reverse": "reverse"},
    "edition": {"unlimited": "Unlimited", "shadowless": "Shadowless", "1st": "1st Edition"},
    "language": {
        "en": "English",
        "fr": "French",
        "de": "German",
        "it": "Italian",
        "es": "Spanish",
        "pt": "Portuguese",
        "ja": "Japanese",
    },
}
"""The collection's word for each of the scanner's values, plainest first."""


class Readout(NamedTuple):
    """The values of a `Detection`. None means not seen."""

    finish: str | None = None
    edition: str | None = None
    language: str | None = None

    @classmethod
    def of(cls, detection: Detection) -> Readout:
        return cls(detection.finish, detection.edition, detection.language)

    def word(self, detail: str) -> str:
        return WORDS[detail].get(getattr(self, detail), "")

    def over(self, earlier: Readout) -> Readout:
        """What isn't seen now stays as it was seen before."""
        return Readout(*(new or old for new, old in zip(self, earlier, strict=True)))

    def moved(self, old: Card, new: Card) -> Readout:
        """What still holds if the copy is another card. The old card's only possible value may never have been seen."""
        if old == new:
            return self
        return self._replace(**{one: None for one in WORDS if not _carries_over(one, self.word(one), old, new)})


NOTHING_READ = Readout()


def printed_in(card: Card, detail: str) -> list[str]:
    """The values that a copy of the card can have, plainest first. Empty if the catalogue doesn't say."""
    listed = {"finish": card.finishes, "edition": card.editions, "language": "ja" if card.is_japanese else ""}
    return [word for value, word in WORDS[detail].items() if value in listed[detail].split("|")]


def can_have(card: Card, detail: str, word: str) -> bool:
    return word in (printed_in(card, detail) or [word])


def _carries_over(detail: str, word: str, old: Card, new: Card) -> bool:
    return can_have(new, detail, word) and printed_in(old, detail) != [word]

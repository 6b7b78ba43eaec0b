"""One line of a collection."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace

from scanner.cards.results import Candidate
from scanner.catalog.card import Card
from scanner.collection.lookup import plain
from scanner.errors import InputError

MAX_QUANTITY = 1_000_000
FINISHES = ("normal", "holo", "reverse")
EDITIONS = ("1st Edition", "Shadowless")
CONDITIONS = ("Near Mint", "Lightly Played", "Moderately Played", "Heavily Played", "Damaged")
LANGUAGES = ("English", "French", "German", "Italian", "Spanish", "Portuguese", "Japanese", "Korean", "Chinese")
"""Suggestions: any other may be given."""

_CHOICES = {"finish": FINISHES, "edition": EDITIONS, "condition": CONDITIONS, "language": LANGUAGES}
_OTHER_SPELLINGS = {
    "finish": {"holofoil": "holo", "reverse holo": "reverse", "reverse holofoil": "reverse"},
    "edition": {"1st": "1st Edition", "first edition": "1st Edition", "unlimited": ""},
    "language": {"en": "English", "eng": "English"},
    "condition": dict(zip(("nm", "lp", "mp", "hp", "dmg"), CONDITIONS, strict=True)),
}


@dataclass(frozen=True, slots=True)
class Details:
    """What only the owner can tell about a copy. Empty text means that nothing is stated."""

    finish: str = ""
    edition: str = ""
    language: str = "English"
    condition: str = "Near Mint"
    grade: str = ""


DETAILS = tuple(field.name for field in fields(Details))


@dataclass(frozen=True, slots=True)
class Review:
    """What someone needs in order to settle an `unsure` card."""

    candidates: tuple[Candidate, ...] = ()
    crop: str = ""
    """A small picture as a data URI. Empty for an imported card, or where storage had no room."""


@dataclass(frozen=True, slots=True)
class Entry:
    card: Card
    quantity: int = 1
    details: Details = Details()
    review: Review | None = None
    id: str = ""
    """Given by the collection that holds it."""

    @property
    def needs_review(self) -> bool:
        return self.review is not None

    @property
    def finish(self) -> str:
        """As stated, or else the plainest that the card was printed in. Empty if that is unknown too."""
        printed = self.card.finishes.split("|")
        return self.details.finish or next((finish for finish in FINISHES if finish in printed), "")


def spelt(detail: str, text: str) -> str:
    """A detail as the collection spells it, such as `Near Mint` for `nm`. Raises InputError."""
    text = " ".join(text.split())
    known = {plain(choice): choice for choice in _CHOICES.get(detail, ())} | _OTHER_SPELLINGS.get(detail, {})
    if plain(text) in known:
        return known[plain(text)]
    if text and detail not in ("language", "grade"):
        raise InputError(f"the {detail} must be one of {', '.join(_CHOICES[detail])}, not {text!r}")
    return text


def checked_quantity(quantity: int) -> int:
    if not 1 <= quantity <= MAX_QUANTITY or quantity % 1:
        raise InputError(f"the quantity must be a whole number from 1 to {MAX_QUANTITY:,}, not {quantity}")
    return int(quantity)


def combined(entries: Iterable[Entry]) -> list[Entry]:
    """Entries that are alike in all but quantity become one, in the place of the first."""
    alike: dict[tuple[Card, Details, bool], Entry] = {}
    for entry in entries:
        kind = entry.card, replace(entry.details, finish=entry.finish), entry.needs_review
        alike[kind] = replace(alike[kind], quantity=alike[kind].quantity + entry.quantity) if kind in alike else entry
    return list(alike.values())

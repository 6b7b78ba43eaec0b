"""One line of a collection."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace

from scanner.cards.results import Candidate, Detection, Verdict
from scanner.catalog.card import Card
from scanner.collection.lookup import plain
from scanner.collection.readout import NOTHING_READ, WORDS, Readout, can_have, printed_in
from scanner.errors import InputError

MAX_QUANTITY = 1_000_000
FINISHES = tuple(WORDS["finish"].values())
EDITIONS = tuple(reversed(WORDS["edition"].values()))
UNLIMITED, ENGLISH, JAPANESE = WORDS["edition"]["unlimited"], WORDS["language"]["en"], WORDS["language"]["ja"]
CONDITIONS = ("Near Mint", "Lightly Played", "Moderately Played", "Heavily Played", "Damaged")
LANGUAGES = (*WORDS["language"].values(), "Korean", "Chinese")
"""Suggestions: any other may be given."""

_CHOICES = {"finish": FINISHES, "edition": EDITIONS, "condition": CONDITIONS, "language": LANGUAGES}
_OTHER_SPELLINGS = {
    "finish": {"holofoil": "holo", "reverse holo": "reverse", "reverse holofoil": "reverse"},
    "edition": {"1st": "1st Edition", "first edition": "1st Edition"},
    "language": WORDS["language"] | {"eng": ENGLISH},
    "condition": dict(zip(("nm", "lp", "mp", "hp", "dmg"), CONDITIONS, strict=True)),
}


@dataclass(frozen=True, slots=True)
class Details:
    """What the owner states about a copy. Empty text means that nothing is stated."""

    finish: str = ""
    edition: str = ""
    language: str = ""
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
    readout: Readout = NOTHING_READ

    @classmethod
    def scanned(cls, detection: Detection) -> Entry:
        """For a detection that has a card."""
        review = Review() if detection.verdict is Verdict.UNSURE else None
        return cls(detection.candidates[0].card, review=review, readout=Readout.of(detection))

    @property
    def needs_review(self) -> bool:
        return self.review is not None

    @property
    def effective(self) -> Details:
        """The details that exports and prices go by. In them an Unlimited copy has no edition."""
        values = {detail: self.value(detail) for detail in WORDS}
        return replace(self.details, **values | ({"edition": ""} if values["edition"] == UNLIMITED else {}))

    def value(self, detail: str) -> str:
        """The finish, edition or language: as stated, or else as read, or else the plainest. Empty if unknown."""
        if detail == "language" and self.card.is_japanese:
            return JAPANESE
        plainest = next(iter(printed_in(self.card, detail)), ENGLISH if detail == "language" else "")
        return getattr(self.details, detail) or self.as_read(detail) or plainest

    def as_read(self, detail: str) -> str:
        word = self.readout.word(detail)
        return word if word and can_have(self.card, detail, word) else ""

    def is_assumed(self, detail: str) -> bool:
        """Whether the value is neither stated, nor read, nor the only one possible."""
        return not (getattr(self.details, detail) or self.as_read(detail) or len(printed_in(self.card, detail)) == 1)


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
        kind = entry.card, entry.effective, entry.needs_review
        alike[kind] = replace(alike[kind], quantity=alike[kind].quantity + entry.quantity) if kind in alike else entry
    return list(alike.values())

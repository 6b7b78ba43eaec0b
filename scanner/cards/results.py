"""What a scan gives back."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from scanner.catalog.card import Card
from scanner.catalog.search import MAX_DISTANCE
from scanner.vision.arrays import Pixels, Quad

DEFAULT_THRESHOLD = 280
"""Past this, `benchmarks.calibrate` finds no more right matches. The confidence keeps chance neighbours out."""
_LEAST_CONFIDENCE = 0.3
"""Below this, a card whose likeliest rival is "none of these" isn't worth asking about."""


class Verdict(StrEnum):
    MATCH = "match"
    UNSURE = "unsure"
    """Someone should choose among the candidates."""
    NONE = "none"
    """Not in the catalogue, or not readable."""


class Doubt(StrEnum):
    """Why the first candidate may not be the card, however close it is."""

    LOOK_ALIKE = "Another card is nearly as likely."
    REPRINT = "Several printings are alike, and the number and set symbol aren't clear enough to choose."
    UNPICTURED_TWIN = "A printing with no picture in the catalogue may share this art."
    UNLISTED = "It may be a card that the catalogue doesn't list."
    OTHER_SCRIPT = "It looks Japanese, Korean or Chinese, and this printing isn't in that language."


class Hint(StrEnum):
    """What would give a better picture of the card."""

    WHOLE = "Show the whole card"
    CLOSER = "Move closer"
    LIGHT = "Add more light"
    GLARE = "Tilt the card to lose the glare"
    STILL = "Hold still"


@dataclass(frozen=True, slots=True)
class Candidate:
    card: Card
    distance: int | None
    """In bits. None for a card with no picture."""

    def to_json(self) -> dict[str, Any]:
        facts = {fact: getattr(self.card, fact) for fact in ("id", "name", "set_name", "number")}
        return facts | {"distance": self.distance}


@dataclass(frozen=True, eq=False)
class Detection:
    corners: Quad
    """In pixels of the upright photo, from the card's top left, clockwise (anticlockwise in a mirror image)."""
    score: float
    """How sure it is that this is a card, from 0 to 1."""
    crop: Pixels = field(repr=False)
    """The card, upright, 192 x 256."""
    candidates: tuple[Candidate, ...]
    """Likeliest first. The print and the set symbol count too, so distances need not rise."""
    doubt: Doubt | None = None
    hint: Hint | None = None
    """A flaw in the picture, worth showing while the verdict isn't `match`."""
    threshold: int = DEFAULT_THRESHOLD
    track: int | None = None
    """In a stream, stays the same while one card stays in view."""
    stands_out: bool = field(default=True, repr=False)
    """Whether some card is markedly close, whatever the threshold. Such an outline outranks one that overlaps it."""
    confidence: float = 1
    """The probability that the first candidate is right."""
    language: str | None = None
    """en, fr, de, it, es, pt or ja. Like the next two, it is None unless it was seen or is the only one possible."""
    edition: str | None = None
    """1st, shadowless or unlimited."""
    finish: str | None = None
    """normal, holo or reverse."""
    strips: Pixels | None = field(default=None, repr=False)
    """The name above the number, 192 x 64, if they bear the first candidate out."""

    @property
    def is_named_by_print(self) -> bool:
        """Whether the first candidate has no picture, and so rests on its print alone."""
        return self.strips is not None and self.candidates[0].distance is None

    @property
    def nearest(self) -> int:
        """The least distance of any candidate."""
        return min((one.distance for one in self.candidates if one.distance is not None), default=MAX_DISTANCE)

    @property
    def verdict(self) -> Verdict:
        if not self.candidates or (
            self.doubt in (Doubt.UNLISTED, Doubt.OTHER_SCRIPT) and self.confidence < _LEAST_CONFIDENCE
        ):
            return Verdict.NONE
        distance = self.candidates[0].distance
        if not self.is_named_by_print and (self.nearest if distance is None else distance) > self.threshold:
            return Verdict.NONE
        return Verdict.UNSURE if self.doubt else Verdict.MATCH

    @property
    def card(self) -> Card | None:
        """The first candidate, unless the verdict is `none`."""
        return None if self.verdict is Verdict.NONE else self.candidates[0].card

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.card.id if self.card else None,
            "verdict": self.verdict.value,
            "score": round(self.score, 3),
            "corners": self.corners.astype(float).round(1).tolist(),
            "confidence": round(self.confidence, 3),
            "language": self.language,
            "edition": self.edition,
            "finish": self.finish,
            "candidates": [candidate.to_json() for candidate in self.candidates],
        } | ({} if self.track is None else {"track": self.track})


@dataclass(frozen=True, eq=False)
class Scan:
    """The cards in one photo or frame, in reading order."""

    detections: tuple[Detection, ...]
    size_wh: tuple[int, int]
    ms: float
    """From decoded pixels to this result."""
    stage_ms: dict[str, float]

    def at(self, threshold: int) -> Scan:
        """The verdicts under another threshold. Nothing is scanned again."""
        return replace(self, detections=tuple(replace(one, threshold=threshold) for one in self.detections))

    def to_json(self) -> dict[str, Any]:
        return {"ms": round(self.ms, 1), "detections": [one.to_json() for one in self.detections]}

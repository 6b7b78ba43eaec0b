"""What a scan gives back."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from scanner.catalog.card import Card
from scanner.catalog.search import MAX_DISTANCE
from scanner.vision.arrays import Pixels, Quad

DEFAULT_THRESHOLD = 215
"""Past this, `benchmarks.calibrate` finds hardly any more right matches, and more unknown cards offered as unsure."""


class Verdict(StrEnum):
    MATCH = "match"
    UNSURE = "unsure"
    """Someone should choose among the candidates."""
    NONE = "none"
    """Not in the catalogue, or not readable."""


class Doubt(StrEnum):
    """Why the first candidate may not be the card, however close it is."""

    LOOK_ALIKE = "Another card is nearly as close."
    REPRINT = "Several printings share this art, and the set symbol isn't clear enough to choose."
    UNPICTURED_TWIN = "A printing with no picture in the catalogue may share this art."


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
    """In bits. None for a twin with no picture, which follows the card that it may resemble."""


@dataclass(frozen=True, eq=False)
class Detection:
    corners: Quad
    """In pixels of the upright photo, from the card's top left, clockwise (anticlockwise in a mirror image)."""
    score: float
    """How sure it is that this is a card, from 0 to 1."""
    crop: Pixels = field(repr=False)
    """The card, upright, 192 x 256."""
    candidates: tuple[Candidate, ...]
    """Best first. Among reprints the set symbol counts too, so distances need not rise."""
    doubt: Doubt | None = None
    hint: Hint | None = None
    """A flaw in the picture, worth showing while the verdict isn't `match`."""
    threshold: int = DEFAULT_THRESHOLD
    track: int | None = None
    """In a stream, stays the same while one card stays in view."""
    stands_out: bool = field(default=True, repr=False)
    """Whether some card is markedly close, whatever the threshold. Such an outline outranks one that overlaps it."""

    @property
    def nearest(self) -> int:
        """The least distance of any candidate."""
        return min((one.distance for one in self.candidates if one.distance is not None), default=MAX_DISTANCE)

    @property
    def verdict(self) -> Verdict:
        within = [one.distance is not None and one.distance <= self.threshold for one in self.candidates]
        if not any(within):
            return Verdict.NONE
        return Verdict.MATCH if within[0] and not self.doubt else Verdict.UNSURE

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
            "candidates": [{"id": c.card.id, "name": c.card.name, "distance": c.distance} for c in self.candidates],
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

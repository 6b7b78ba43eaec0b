"""What every finder gives back."""

from dataclasses import dataclass, field
from typing import Any

from scanner.errors import InputError
from scanner.vision.detection import Outline


@dataclass(frozen=True, eq=False)
class Finding(Outline):
    """Its corners are in pixels of the upright photo, clockwise, and its score is from 0 to 1."""

    id: str
    track: int | None = field(default=None, kw_only=True)
    """In a stream, stays the same while one object stays in view."""

    def to_json(self) -> dict[str, Any]:
        found = {"id": self.id, "score": round(self.score, 4), "corners": self.corners.astype(float).round(1).tolist()}
        return found | ({} if self.track is None else {"track": self.track})


@dataclass(frozen=True, eq=False)
class Findings[Found: Finding]:
    """All that was found in one photo or frame."""

    detections: tuple[Found, ...]
    size_wh: tuple[int, int]
    ms: float
    """From decoded pixels to this result."""

    def to_json(self) -> dict[str, Any]:
        return {"ms": round(self.ms, 1), "detections": [one.to_json() for one in self.detections]}


def check_min_score(min_score: float) -> None:
    if not 0 <= min_score <= 1:
        raise InputError(f"The minimum score must be from 0 to 1, not {min_score}")

"""What `set`, `waldo` and `logos` have in common."""

import argparse
from collections.abc import Iterable
from contextlib import suppress

from scanner.cli import batch
from scanner.finders.results import Finding
from scanner.vision import quads
from scanner.vision.arrays import Pixels, Quad
from scanner.vision.drawing import SURE_RGB, UNSURE_RGB, Marking, draw

_GONE_SECONDS = 1.0


def add_arguments(parser: argparse.ArgumentParser, min_score: float) -> None:
    batch.add_arguments(parser)
    meaning = "from 0, which lists weak guesses too, to 1 (default: %(default)s)"
    parser.add_argument("--min-score", type=_score, default=min_score, metavar="X", help=meaning)


def marked(picture_rgb: Pixels, marks: Iterable[tuple[Quad, str, bool]]) -> Pixels:
    """A copy with each (corners, caption, is_sure) on it. The first lies on top."""
    copy = picture_rgb.copy()
    markings = [
        Marking(corners, caption, SURE_RGB) if is_sure else Marking(corners, f"{caption}?", UNSURE_RGB)
        for corners, caption, is_sure in marks
    ]
    draw(copy, markings[::-1])
    return copy


def _row(place: str, name: str, score: str, centre: str, size: str, remark: str) -> str:
    return f"{place:>7}  {name:<24}  {score:>5}  {centre:>12}  {size:>11}  {remark}".rstrip()


HEADER = _row("", "Name", "Score", "Centre x, y", "Size", "")


def row(place: str, finding: Finding, remark: str = "") -> str:
    """`place` is the finding's number in a photo, or its time in a video."""
    (x, y), (width, height) = finding.corners.mean(0), quads.size_wh(finding.corners)
    return _row(place, finding.id, f"{finding.score:.2f}", f"{x:.0f}, {y:.0f}", f"{width:.0f} x {height:.0f}", remark)


class Arrivals:
    """A video's table has a row for each time that a name comes into view, not for each frame."""

    def __init__(self) -> None:
        self._last_seen: dict[str, float] = {}
        self._in_view: set[str] = set()

    def among(self, findings: Iterable[Finding], seconds: float) -> list[Finding]:
        best = {one.id: one for one in sorted(findings, key=lambda one: one.score)}
        recent = self._in_view | {name for name, last in self._last_seen.items() if seconds - last < _GONE_SECONDS}
        self._in_view = set(best)
        self._last_seen |= dict.fromkeys(best, seconds)
        return [one for one in reversed(best.values()) if one.id not in recent]


def _score(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (score := float(text)) <= 1:
            return score
    raise argparse.ArgumentTypeError(f"must be a number from 0 to 1, such as 0.5, not {text!r}")

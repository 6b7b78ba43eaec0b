"""`card-scanner waldo`"""

import argparse
from collections.abc import Generator, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from scanner.cli import findings
from scanner.cli.batch import Batch
from scanner.cli.inputs import Input
from scanner.cli.job import Job, Say, Seen
from scanner.finders.results import Finding, Findings
from scanner.finders.waldo import DEFAULT_MIN_SCORE, SURE_SCORE, WaldoFinder
from scanner.vision import quads
from scanner.vision.arrays import Pixels

if TYPE_CHECKING:
    from scanner.vision.video import Frame

Guesses = Findings[Finding]
_MARGIN_SHARE = 1 / 70
"""Of the picture's long side, between a figure and its outline. With less, the caption would hide the figure."""


def register(parser: argparse.ArgumentParser) -> None:
    findings.add_arguments(parser, DEFAULT_MIN_SCORE)
    parser.add_argument("--models", type=Path, metavar="DIR", help="a folder with models of your own training")
    parser.set_defaults(run=lambda args: Batch(_Searching(WaldoFinder(args.models), args.min_score), args).run())


class _Searching(Job[Guesses]):
    header, nothing = findings.HEADER, "nobody found (--min-score 0 lists weak guesses)"

    def __init__(self, finder: WaldoFinder, min_score: float) -> None:
        super().__init__(partial(finder.find, min_score=min_score), annotate)
        self._characters = finder.characters

    def report(self, photo_id: str, result: Guesses, say: Say) -> None:
        say([_row(str(place), one) for place, one in enumerate(result.detections, 1)])
        found = {one.id for one in result.detections}
        if found and (missing := [name for name in self._characters if name not in found]):
            say([f"Not found: {', '.join(missing)}"])

    def watch(self, source: Input, frames: Iterable[Frame], say: Say) -> Generator[Seen[Guesses]]:
        arrivals = findings.Arrivals()
        for frame in frames:
            guesses = self.find(frame.rgb)
            say([_row(f"{frame.seconds:.1f} s", one) for one in arrivals.among(guesses.detections, frame.seconds)])
            yield Seen(frame, guesses)


def _row(place: str, guess: Finding) -> str:
    return findings.row(place, guess, "" if guess.score >= SURE_SCORE else "not sure")


def annotate(picture_rgb: Pixels, guesses: Guesses) -> Pixels:
    """The rest of the page is dimmed, since an outline alone is as hard to spot as Waldo."""
    margin, marks = _MARGIN_SHARE * max(guesses.size_wh), []
    spotlit = picture_rgb // 2 if guesses.detections else picture_rgb
    for one in guesses.detections:
        left, top = (one.corners.min(0) - margin).clip(0).astype(int)
        right, bottom = (one.corners.max(0) + margin).astype(int)
        spotlit[top:bottom, left:right] = picture_rgb[top:bottom, left:right]
        marks.append((quads.box(left, top, right, bottom), one.id, one.score >= SURE_SCORE))
    return findings.marked(spotlit, marks)

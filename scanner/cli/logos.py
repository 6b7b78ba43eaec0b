"""`card-scanner logos`"""

import argparse
from collections.abc import Generator, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from scanner.cli import findings
from scanner.cli.batch import Batch
from scanner.cli.inputs import Input
from scanner.cli.job import Job, Say, Seen
from scanner.finders.logos import DEFAULT, DEFAULT_MIN_SCORE, RECOGNISERS, LogoFinder, read_exemplars
from scanner.finders.results import Finding, Findings
from scanner.vision.arrays import Pixels

if TYPE_CHECKING:
    from scanner.vision.video import Frame

Logos = Findings[Finding]


def register(parser: argparse.ArgumentParser) -> None:
    findings.add_arguments(parser, DEFAULT_MIN_SCORE)
    add = parser.add_argument
    add("--exemplars", type=Path, required=True, metavar="FOLDER", help="a picture, or a subfolder, for each brand")
    add("--recogniser", "--recognizer", choices=RECOGNISERS, default=DEFAULT, help="default: %(default)s")
    add("--whole-image", action="store_true", help="take each picture as one logo, and skip the detector")
    add("--no-augment", action="store_true", help="use the exemplars only as they are: not turned or inverted")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    exemplars = read_exemplars(args.exemplars)
    finder = LogoFinder(exemplars, args.recogniser, whole_image=args.whole_image, augment=not args.no_augment)
    return Batch(_Spotting(finder, args.min_score), args).run()


class _Spotting(Job[Logos]):
    header, nothing = findings.HEADER, "none of these logos"

    def __init__(self, finder: LogoFinder, min_score: float) -> None:
        super().__init__(partial(finder.find, min_score=min_score), _annotate)
        self._stream = partial(finder.stream, min_score)

    def report(self, photo_id: str, result: Logos, say: Say) -> None:
        say([findings.row(str(place), one) for place, one in enumerate(result.detections, 1)])

    def watch(self, source: Input, frames: Iterable[Frame], say: Say) -> Generator[Seen[Logos]]:
        stream, arrivals = self._stream(), findings.Arrivals()
        try:
            for frame in frames:
                logos, place = stream.find(frame.rgb, frame.seconds, frame.duration), f"{frame.seconds:.1f} s"
                say([findings.row(place, one) for one in arrivals.among(logos.detections, frame.seconds)])
                so_far = {brand: round(seconds, 3) for brand, seconds in stream.seconds_on_screen.items()}
                yield Seen(frame, logos, more_json={"seconds_on_screen": so_far})
        finally:  # Ctrl-C is how a camera ends
            say(_times(stream.seconds_on_screen))


def _times(seconds_on_screen: dict[str, float]) -> list[str]:
    longest_first = sorted(seconds_on_screen.items(), key=lambda pair: -pair[1])
    rows = [f"{seconds:>5.1f} s  {brand}" for brand, seconds in longest_first if seconds]
    return ["Time on screen:", *rows] if rows else []


def _annotate(picture_rgb: Pixels, logos: Logos) -> Pixels:
    marks = [(one.corners, f"{one.id} {one.score:.2f}", one.score >= DEFAULT_MIN_SCORE) for one in logos.detections]
    return findings.marked(picture_rgb, marks)

"""`card-scanner set`"""

import argparse
from collections.abc import Generator, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from scanner.cli import findings
from scanner.cli.batch import Batch
from scanner.cli.inputs import Input
from scanner.cli.job import Job, Say, Seen
from scanner.finders.results import Findings
from scanner.finders.set import DEFAULT_MIN_SCORE, Reading, SetFinder, sets_among
from scanner.finders.set.readings import twin_numbers
from scanner.vision.arrays import Pixels

if TYPE_CHECKING:
    from scanner.vision.video import Frame

Table = Findings[Reading]
_STEADY_SECONDS = 0.5
"""In a video, cards that stay for less than this are being dealt or taken."""


def register(parser: argparse.ArgumentParser) -> None:
    findings.add_arguments(parser, DEFAULT_MIN_SCORE)
    parser.set_defaults(run=lambda args: Batch(_Playing(SetFinder(), args.min_score), args).run())


def _row(place: str, number: object, colour: str, shading: str, shape: str, remark: str) -> str:
    return f"{place:>7}  {number!s:<6}  {colour:<6}  {shading:<7}  {shape:<8}  {remark}".rstrip()


class _Playing(Job[Table]):
    header, nothing = _row("Card", "Number", "Colour", "Shading", "Shape", ""), "no SET cards"

    def __init__(self, finder: SetFinder, min_score: float) -> None:
        super().__init__(partial(finder.find, min_score=min_score), _annotate)
        self._stream = partial(finder.stream, min_score)

    def report(self, photo_id: str, result: Table, say: Say) -> None:
        say(rows(result.detections))

    def watch(self, source: Input, frames: Iterable[Frame], say: Say) -> Generator[Seen[Table]]:
        """A table is listed when its cards have changed and then stayed, and the last one in any case."""
        stream, since = self._stream(), 0.0
        latest: Sequence[Reading] = ()
        listed: Sequence[Reading] = ()

        def say_if_new() -> None:
            nonlocal listed
            if latest and _ids(latest) != _ids(listed):
                listed = latest
                say([f"At {since:.1f} s:", *rows(latest)])

        try:
            for frame in frames:
                table = stream.find(frame.rgb, frame.seconds)
                since = since if _ids(table.detections) == _ids(latest) else frame.seconds
                latest = table.detections
                if frame.seconds - since >= _STEADY_SECONDS:
                    say_if_new()
                yield Seen(frame, table, f"{len(latest)} in view")
        finally:
            say_if_new()

    def to_json(self, result: Table) -> dict[str, Any]:
        return result.to_json() | {"sets": sets_among(one.card for one in result.detections)}


def rows(readings: Sequence[Reading]) -> list[str]:
    """Each card by its number in reading order, then each set by its cards' numbers."""
    lines = []
    for place, one in enumerate(readings, 1):
        twins = twin_numbers(readings, place - 1)
        remarks = [] if one.is_trusted else [f"may be no SET card ({one.score:.2f})"]
        remarks += [f"doubtful {' and '.join(one.doubtful)}"] if one.doubtful else []
        remarks += [f"read the same as card {', '.join(twins)}"] if one.is_duplicate else []
        card = one.card
        lines.append(_row(_label(place, one), card.number, card.colour, card.shading, card.shape, "; ".join(remarks)))
    if not lines:
        return []
    sets = sets_among(one.card for one in readings)
    among = f"among {len(readings)} card{'s' * (len(readings) != 1)}"
    lines.append(f"{len(sets)} set{'s' * (len(sets) != 1)} {among}:" if sets else f"No set {among}.")
    for three in sets:
        labels = " ".join(f"{_label(index + 1, readings[index]):>3}" for index in three)
        lines.append(f"    {labels}   {'  '.join(readings[index].id for index in three)}")
    if not all(one.is_sure for one in readings):
        lines.append("Check the cards marked ?: a wrong reading makes or hides sets.")
    return lines


def _label(place: int, reading: Reading) -> str:
    return f"{place}{' ' if reading.is_sure else '?'}"


def _ids(readings: Sequence[Reading]) -> list[str]:
    return sorted(one.id for one in readings)


def _annotate(picture_rgb: Pixels, table: Table) -> Pixels:
    marks = [(one.corners, str(place), one.is_sure) for place, one in enumerate(table.detections, 1)]
    return findings.marked(picture_rgb, marks)

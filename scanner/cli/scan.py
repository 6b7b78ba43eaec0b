"""`card-scanner scan`. docs/command-line.md is the guide."""

import argparse
import collections
import secrets
from collections.abc import Generator, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from scanner.cards.annotation import annotate
from scanner.cards.pipeline import Scanner
from scanner.cards.results import DEFAULT_THRESHOLD, Scan
from scanner.catalog import storage
from scanner.catalog.hashing import Hasher
from scanner.cli import batch, list_file, table
from scanner.cli.inputs import Input
from scanner.cli.job import Job, Say, Seen
from scanner.collection import sources
from scanner.collection.counting import Counter
from scanner.collection.entry import Entry

if TYPE_CHECKING:
    from scanner.vision.video import Frame


def register(parser: argparse.ArgumentParser) -> None:
    batch.add_arguments(parser)
    add = parser.add_argument
    add("--csv", type=Path, metavar="FILE", help="write the counted list")
    add("--catalog", metavar="FILE", help="search this catalogue (default: Pokémon and the demo deck)")
    add("--threshold", type=int, default=DEFAULT_THRESHOLD, metavar="N", help="most bits apart (default: %(default)s)")
    add("--top-k", type=int, default=5, metavar="N", help="candidates for each card (default: %(default)s)")
    add("--set", action="append", default=[], metavar="ID", help="search only this set, such as base1; repeatable")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    catalog = None if args.catalog is None else storage.load_for_search(Path(args.catalog), Hasher())
    job = _Scanning(Scanner(catalog, args.threshold, args.top_k).within(args.set))
    scan = batch.Batch(job, args, args.csv, also_read=filter(None, [args.catalog]))
    if args.csv:
        list_file.check(args.csv)
    status, entries = scan.run(), job.entries
    if args.csv and (earlier_list := list_file.write(args.csv, entries)):
        scan.console.warn(earlier_list)
    summary = table.summary(entries, job.unread, job.repeats, scan.failures)
    if not args.json and job.source_ids:
        scan.console.say("", summary)
    elif args.json and (args.csv or scan.failures):
        scan.console.warn(summary)
    return status


class _Scanning(Job[Scan]):
    """Keeps a tally and no pictures, so that memory doesn't grow with the number of photos or frames."""

    header, nothing = table.HEADER, "no cards"

    def __init__(self, scanner: Scanner) -> None:
        super().__init__(scanner.scan, annotate)
        self._scanner = scanner
        self._tally = collections.Counter[Entry]()
        self.source_ids: set[str] = set()
        self.unread = self.repeats = 0

    @property
    def entries(self) -> list[Entry]:
        return [replace(one, quantity=quantity) for one, quantity in self._tally.items()]

    def report(self, photo_id: str, result: Scan, say: Say) -> None:
        named = [Entry.scanned(one) for one in result.detections if one.card]
        self._count(photo_id, named, unread=len(result.detections) - len(named))
        say([row for n, one in enumerate(result.detections, 1) for row in table.rows(str(n), one)])

    def watch(self, source: Input, frames: Iterable[Frame], say: Say) -> Generator[Seen[Scan]]:
        stream, counter, counted, frame = self._scanner.stream(), Counter(), dict[str, Entry](), None
        video_id = _video_id(source)
        try:
            for frame in frames:
                scan = stream.scan(frame.rgb, frame.seconds)
                for key, detection in counter.update(scan, frame.seconds).items():
                    is_correction, counted[key] = key in counted, Entry.scanned(detection)
                    say(table.rows("rather" if is_correction else f"{frame.seconds:.1f} s", detection))
                yield Seen(frame, scan, f"{len(counted)} counted")
        finally:  # what was counted before Ctrl-C or a break stays counted
            if frame:
                self._count(video_id, counted.values(), counter.unread)

    def _count(self, source_id: str, copies: Iterable[Entry], unread: int) -> None:
        if source_id in self.source_ids:
            self.repeats += 1
            return
        self.source_ids.add(source_id)
        self._tally.update(copies)
        self.unread += unread


def _video_id(source: Input) -> str:
    if source.live is not None:
        return secrets.token_urlsafe()
    with Path(source.name).open("rb") as file:
        return sources.video_id(file)

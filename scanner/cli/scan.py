"""`card-scanner scan`. docs/command-line.md is the guide."""

import argparse
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from scanner.cards.pipeline import Scanner
from scanner.cards.results import DEFAULT_THRESHOLD
from scanner.cli import table
from scanner.cli.batch import Batch
from scanner.cli.console import INTERRUPTED, Console
from scanner.cli.inputs import expand
from scanner.cli.outputs import Outputs
from scanner.collection.export import own_csv


def register(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    purpose = "name the cards in photos, videos or a camera's view"
    parser = add_parser("scan", help=purpose, description=f"{purpose.capitalize()}.")
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="a photo, video or folder, a camera's index, or a stream's URL")
    add("--json", action="store_true", help="print a line of JSON for each photo or frame, and nothing else")
    add("--csv", type=Path, metavar="FILE", help="write the counted list")
    add("--annotate", type=Path, metavar="DIR", help="write marked-up pictures and videos")
    add("--catalog", metavar="FILE", help="search this catalogue (default: Pokémon and the demo deck)")
    add("--threshold", type=int, default=DEFAULT_THRESHOLD, metavar="N", help="most bits apart (default: %(default)s)")
    add("--top-k", type=int, default=5, metavar="N", help="candidates for each card (default: %(default)s)")
    add("--set", action="append", default=[], metavar="ID", help="search only this set, such as base1; repeatable")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    scanner = Scanner(args.catalog, args.threshold, args.top_k).within(args.set)
    inputs = list(expand(args.inputs))
    outputs = Outputs([*(one.name for one in inputs), *filter(None, [args.catalog])], args.csv, args.annotate)
    with closing(Console(len(inputs), outlives_pipe=bool(args.csv or args.annotate))) as console:
        batch = Batch(scanner, console, outputs, args.json, annotates=bool(args.annotate))
        try:
            batch.scan(inputs)
            is_cut_short = False
        except KeyboardInterrupt:  # which is how a camera or a stream is meant to end
            is_cut_short = batch.done < len(inputs) - 1 or inputs[-1].live is None
        entries = batch.collection.entries
        # A mistyped input mustn't cost an earlier list.
        outputs.write_csv(own_csv(entries).content, may_replace=batch.has_read_any)
        summary = table.summary(entries, batch.unread, batch.repeats, batch.failures)
        if not args.json and batch.has_read_any:
            console.say("", summary)
        elif args.json and (args.csv or batch.failures):
            console.warn(summary)
    return INTERRUPTED if is_cut_short else int(batch.failures > 0)

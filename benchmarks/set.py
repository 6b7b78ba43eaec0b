"""Measure how well SET tables are read, with the default settings. Prints a line of figures for each suite."""

import json
import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

import cv2
import numpy as np
import scipy
from PIL import Image

from benchmarks.bench import Bench, Figures, Timing, arguments, share
from scanner.finders.set import ATTRIBUTES, SAMPLE, Reading, SetCard, SetFinder
from scanner.vision.arrays import Pixels
from scanner.vision.photos import read_photo
from training.labels import Label
from training.set.printing import Printing, any_printing
from training.set.tables import deal
from training.synthesis import effects

Result = tuple[Label, Sequence[Reading]]
_CROP_SOURCES = ("tomwhite/", "nicolashahn/")
_DRAWN_TABLES = 12

_SPOILERS: dict[str, Callable[[Pixels], Pixels]] = {
    "turned": lambda photo: np.asarray(Image.fromarray(photo).rotate(37, Image.Resampling.BILINEAR, expand=True)),
    "small": lambda photo: effects.jpeg(_fitted(photo, 480), 75),
    "warm_and_dim": lambda photo: effects.jpeg(cv2.transform(photo, np.diag([0.6, 0.42, 0.22])), 75),
    "blurred": lambda photo: cv2.GaussianBlur(photo, (0, 0), max(photo.shape) / 600),
}


def _fitted(photo: Pixels, long_side: int) -> Pixels:
    scale = long_side / max(photo.shape)
    return cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


@cache
def _tables(bench: Bench) -> list[tuple[Label, Pixels]]:
    return list(bench.labelled_photos("set"))


def _read(tables: Iterable[tuple[Label, Pixels]]) -> list[Result]:
    finder = SetFinder()
    return [(label, finder.find(photo).detections) for label, photo in tables]


def _paired(label: Label, readings: Sequence[Reading]) -> Iterator[tuple[SetCard, Reading]]:
    """The labels give no places, so each card is paired with the reading most like it."""
    cards = [SetCard.from_id(card["id"]) for card in label["objects"]]
    likeness = [[np.equal(card.digits, one.card.digits).sum() ** 2 for one in readings] for card in cards]
    rows, columns = scipy.optimize.linear_sum_assignment(likeness, maximize=True)
    return ((cards[row], readings[column]) for row, column in zip(rows, columns, strict=True))


def _figures(bench: Bench, results: Sequence[Result]) -> Figures:
    scores = bench.scorer.score_set([(label, [one.to_json() for one in found]) for label, found in results], [])
    pairs = [pair for result in results for pair in _paired(*result)]
    return {
        "tables": len(results),
        **scores,
        **{name: share(getattr(card, name) == getattr(one.card, name) for card, one in pairs) for name in ATTRIBUTES},
        "marked": sum(not one.is_sure for _, one in pairs),
        "misread_unmarked": sum(card != one.card and one.is_sure for card, one in pairs),
    }


def photos(bench: Bench) -> Iterator[tuple[str, Figures]]:
    results = _read(_tables(bench))
    yield "all", _figures(bench, results)
    yield "others", _figures(bench, [one for one in results if not one[0]["source"].startswith(_CROP_SOURCES)])


def spoilt(bench: Bench) -> Iterator[tuple[str, Figures]]:
    for name, spoil in _SPOILERS.items():
        yield name, _figures(bench, _read((label, spoil(photo)) for label, photo in _tables(bench)))


def _drawn_table(bench: Bench, seed: int, kind: str) -> tuple[Label, Pixels]:
    studio = bench.studio(seed)
    canvas, rng = studio.canvas((960, 720)), studio.rng
    if kind == "white":
        canvas.pixels[:] = rng.integers(235, 256)
    gap, tilt = 0.01 if kind == "touching" else rng.uniform(0.08, 0.35), 55 if kind == "steep" else rng.uniform(0, 25)
    cards = deal(canvas, 5, 3, any_printing(rng), gap, rng.integers(2) * 90 + rng.normal(0, 10), tilt)
    label = {"file": f"{kind} {seed}", "objects": [{"id": card.id} for card in cards]}
    return label, effects.camera(rng, cv2.convertScaleAbs(canvas.pixels, alpha=0.8))


def drawn(bench: Bench) -> Iterator[tuple[str, Figures]]:
    for kind in ("white", "touching", "steep"):
        yield kind, _figures(bench, _read(_drawn_table(bench, seed, kind) for seed in range(_DRAWN_TABLES)))


def no_cards(bench: Bench) -> Iterator[tuple[str, Figures]]:
    finder = SetFinder()
    pokemon = sorted((bench.data / "pokemon").glob("*.avif"))
    for name, files in {"backgrounds": bench.pictures.held_out_backgrounds, "pokemon": pokemon}.items():
        yield name, {"photos": len(files), "strays": sum(len(finder.find(file).detections) for file in files)}


def timings(bench: Bench) -> Iterator[Timing]:
    finder, twelve = SetFinder(), read_photo(SAMPLE)
    largest = max(_tables(bench), key=lambda table: len(table[0]["objects"]))[1]
    deck = bench.studio(0).canvas((1920, 1440))
    deal(deck, 9, 9, Printing(), degrees=90)
    for photo in (twelve, largest, _fitted(largest, 4600), deck.pixels):
        runs = [finder.find(photo) for _ in range(9)]
        size = "{} x {}".format(*runs[0].size_wh)
        yield f"SET, {len(runs[0].detections)} cards", statistics.median(run.ms for run in runs), size
    stream, frame = finder.stream(), twelve[40:760]
    yield "SET, a live frame", statistics.median(stream.find(frame, n / 15).ms for n in range(15)), "12 cards, 720p"


def main() -> None:
    suites = {suite.__name__: suite for suite in (photos, spoilt, drawn, no_cards)}
    parser = arguments("set", __doc__)
    parser.add_argument("--only", nargs="+", choices=suites, default=list(suites))
    args = parser.parse_args()
    bench = Bench(args.data, args.runs)
    for suite in args.only:
        for name, figures in suites[suite](bench):
            print(suite, name, json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()

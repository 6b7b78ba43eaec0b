"""Measure how well Waldo and his friends are found. Prints a line of figures for each suite."""

import json
import sys
from collections.abc import Callable, Iterator
from itertools import compress
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.bench import Bench, Figures, Timing, arguments, median_ms
from scanner import paths
from scanner.finders.waldo import DEFAULT_MIN_SCORE, SURE_SCORE, WaldoFinder
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels
from scanner.vision.model import Model
from scanner.vision.photos import read_photo
from training.labels import Label
from training.synthesis import effects

Spoilt = tuple[Pixels, Callable[[Array], Array]]
"""A changed picture, and the way from its points back to the original's."""


def _in_place(pixels: Pixels) -> Spoilt:
    return pixels, lambda points: points


def _turned(rng: Generator, photo: Pixels) -> Spoilt:
    turn = int(rng.integers(1, 4))
    turned = np.rot90(photo, turn)
    original = np.roll(quads.box(0, 0, *photo.shape[1::-1]), -turn, 0)
    back = quads.homography(quads.box(0, 0, *turned.shape[1::-1]), original)
    return turned, lambda points: quads.project(points, back)


def _far(rng: Generator, photo: Pixels) -> Spoilt:
    """The page takes up half of the photo's width and height."""
    top, left = (length // 2 for length in photo.shape[:2])
    framed = cv2.copyMakeBorder(photo, top, top, left, left, cv2.BORDER_CONSTANT, value=(150, 120, 90))
    return framed, lambda points: points - (left, top)


def _curved(rng: Generator, photo: Pixels) -> Spoilt:
    """An open book: each page arches, and is foreshortened towards the spine."""
    height, width = photo.shape[:2]

    def back(points: Array) -> Array:
        x, y = points[..., 0], points[..., 1]
        arch = np.sin(2 * np.pi * x / width)
        return np.stack([x - 0.04 * width * arch, 1.06 * y - 0.06 * height * (1 - abs(arch))], -1).astype(np.float32)

    field = back(np.dstack(np.meshgrid(np.arange(width), np.arange(height))))
    return cv2.remap(photo, field[..., 0], field[..., 1], cv2.INTER_CUBIC), back


def _close(rng: Generator, label: Label, photo: Pixels) -> tuple[Label, Spoilt]:
    """A third of the width and height, around a character, enlarged to 2000 px. Its label has those who are in it."""
    size_wh = np.array(photo.shape[1::-1])
    centres = [np.reshape(one["box"], (2, 2)).mean(0) for one in label["objects"]]
    part_wh, aim = size_wh // 3, centres[0] if centres else size_wh / 2
    left, top = start = np.clip(aim - part_wh * rng.uniform(0.2, 0.8, 2), 0, size_wh - part_wh).astype(int)
    are_in = [((start < centre) & (centre < start + part_wh)).all() for centre in centres]
    zoom = 2000 / part_wh[0]
    part = cv2.resize(photo[top : top + part_wh[1], left : left + part_wh[0]], None, None, zoom, zoom, cv2.INTER_CUBIC)
    return label | {"objects": list(compress(label["objects"], are_in))}, (part, lambda points: points / zoom + start)


_SPOILERS: dict[str, Callable[[Generator, Pixels], Spoilt]] = {
    "plain": lambda _, photo: _in_place(photo),
    "turned": _turned,
    "brighter": lambda _, photo: _in_place(cv2.convertScaleAbs(photo, alpha=1.5)),
    "darker": lambda _, photo: _in_place(cv2.convertScaleAbs(photo, alpha=0.5)),
    "far": _far,
    "curved": _curved,
    "glare": lambda rng, photo: _in_place(effects.glare(rng, photo)),
}


def puzzles(bench: Bench, finder: WaldoFinder, labels: list[Label], spoiler: str) -> Figures:
    rng, results = np.random.default_rng(0), []
    for label in labels:
        photo = read_photo(bench.data / "waldo" / label["file"])
        seen, (pixels, back) = (
            _close(rng, label, photo) if spoiler == "close" else (label, _SPOILERS[spoiler](rng, photo))
        )
        guesses = finder.find(pixels, min_score=0).detections
        results.append((seen, [one.to_json() | {"corners": back(one.corners).tolist()} for one in guesses]))
    figures = dict(bench.scorer.score_search(results, [], by_centre=True))
    judged = [
        (guess["score"], [one for one in label["objects"] if one["id"] == guess["id"] and _hits(bench, one, guess)])
        for label, guesses in results
        for guess in guesses
        if guess["id"] in label["labelled"]
    ]
    for name, threshold in {"listed": DEFAULT_MIN_SCORE, "sure": SURE_SCORE}.items():
        hits = [boxes for score, boxes in judged if score >= threshold and not any("optional" in one for one in boxes)]
        figures[name] = {"right": sum(map(bool, hits)), "wrong": hits.count([])}
    return figures


def _hits(bench: Bench, box: Label, guess: Label) -> bool:
    return bool(bench.scorer.hits(box, guess, by_centre=True))


def no_puzzle(bench: Bench, finder: WaldoFinder) -> Figures:
    files = bench.pictures.held_out_backgrounds + sorted((bench.data / "pokemon").glob("*.avif"))[::8]
    best = [finder.find(file, min_score=0).detections[0].score for file in files]
    strays = sum(score >= DEFAULT_MIN_SCORE for score in best)
    return {"photos": len(files), "with_a_stray": strays, "highest_score": round(max(best), 2)}


def timings(bench: Bench) -> Iterator[Timing]:
    finder, page = WaldoFinder(), read_photo(bench.data / "waldo" / "005.avif")
    small, large = cv2.resize(page, (1280, 805), interpolation=cv2.INTER_AREA), cv2.resize(page, (4368, 2747))
    no_puzzle_file = bench.pictures.held_out_backgrounds[0]
    for what, photo, remark in (
        ("Waldo, 1 MP", small, "upright"),
        ("Waldo, 12 MP", large, "upright"),
        ("Waldo, 12 MP upside down", cv2.flip(large, -1), "all four turns are searched"),
        ("Waldo, 12 MP with nobody", cv2.resize(read_photo(no_puzzle_file), (4000, 3000)), "then a closer look too"),
    ):
        yield what, median_ms(lambda photo=photo: finder.find(photo), runs=3), remark  # type: ignore[misc]


def main() -> None:
    suites = [*_SPOILERS, "close", "no_puzzle"]
    parser = arguments("waldo", __doc__)
    parser.add_argument("--models", type=Path, default=paths.ASSETS, help="a folder of models trained with --hold-out")
    parser.add_argument("--only", nargs="+", choices=suites, default=suites)
    args = parser.parse_args()
    bench, finder = Bench(args.data, args.runs), WaldoFinder(args.models)
    held_out = set.intersection(
        *(set(Model(file).metadata["held_out"].splitlines()) for file in args.models.glob("waldo_*.onnx"))
    )
    if not held_out:
        print("These models trained on every page, so their figures on puzzles flatter them.", file=sys.stderr)
    labels = [label for label in bench.labels("waldo") if label["page"] in held_out or not held_out]
    for suite in args.only:
        figures = no_puzzle(bench, finder) if suite == "no_puzzle" else puzzles(bench, finder, labels, suite)
        print(suite, json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()

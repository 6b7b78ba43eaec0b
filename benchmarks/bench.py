"""What every measurement starts from: the data, the scanner, and the scorer and baseline beside the data."""

import argparse
import importlib.util
import timeit
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from scanner import Scan, Scanner
from scanner.catalog.catalog import Catalog
from scanner.vision.arrays import Array, Pixels
from scanner.vision.photos import read_photo
from training.labels import Label, read_labels
from training.pictures import Pictures
from training.synthesis.studio import Studio

Figures = dict[str, Any]
Timing = tuple[str, float, str]
"""What was timed, its milliseconds, and a remark."""


def arguments(module: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m benchmarks.{module}", description=description)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="for decoded pictures")
    return parser


def share(outcomes: Iterable[Any]) -> float:
    hits = [bool(outcome) for outcome in outcomes]
    return round(sum(hits) / max(len(hits), 1), 4)


def median_ms(work: Callable[[], object], runs: int) -> float:
    """After one run to warm up."""
    return float(np.median(timeit.repeat(work, number=1, repeat=runs + 1)[1:]) * 1000)


class Bench:
    def __init__(self, data: Path, runs: Path) -> None:
        self.data = data
        self.pictures = Pictures(data, runs / "cache")
        self.scanner = Scanner()

    @cached_property
    def scorer(self) -> ModuleType:
        return self._script("score")

    @cached_property
    def baseline(self) -> ModuleType:
        return self._script("baseline")

    def studio(self, seed: int, card_indices: Array | None = None) -> Studio:
        # Training seeds each step with two numbers, so a single one never repeats a training scene.
        return Studio(self.pictures, np.random.default_rng(10**9 + seed), card_indices)

    def labels(self, folder: str) -> list[Label]:
        return read_labels(self.data / folder)

    def labelled_photos(self, folder: str) -> Iterable[tuple[Label, Pixels]]:
        """Leaves out photos that can't change a figure: those with no labelled card, and others unlisted."""
        labels = (label for label in self.labels(folder) if label["objects"] or label["complete"])
        return ((label, read_photo(self.data / folder / label["file"])) for label in labels)

    def score(self, results: Iterable[tuple[Label, Scan]]) -> Figures:
        return dict(self.scorer.score_cards([(label, scan.to_json()["detections"]) for label, scan in results], []))

    def without_pictures(self, card_ids: set[str]) -> Scanner:
        """A scanner whose catalogue lists these cards but has no hash for them."""
        catalog = self.scanner.catalog
        entries = (replace(one, hash=None, marks=None) if one.card.id in card_ids else one for one in catalog.entries())
        return self.scanner.using(Catalog.of(entries, catalog.hasher_version))

    def _script(self, name: str) -> ModuleType:
        spec = importlib.util.spec_from_file_location(name, self.data.parent / f"{name}.py")
        assert spec and spec.loader
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

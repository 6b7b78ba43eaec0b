"""Who can be pasted into a sample, and what both tasks share."""

import argparse
import hashlib
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Pixels
from training.task import Task
from training.waldo import collage, drawings
from training.waldo.pages import CHARACTERS, HELD_OUT_PAGES, Page, read_pages

_DRAWINGS = 600
_DRAWN_SHARE = 0.35
_SPLICED_SHARE = 0.3


@cache
def _drawing(name: str, number: int) -> Pixels | None:
    return drawings.character(np.random.default_rng(number), name)


@cache
def _stranger(number: int) -> Pixels:
    return drawings.stranger(np.random.default_rng(number))


class Cast:
    def __init__(self, pages: list[Page], characters: list[str]) -> None:
        self._names = characters
        self._cuttings, self._shares = [], []
        for name in characters:
            found = [(page, figure) for page in pages for figure in page.figures if figure.name == name]
            self._cuttings.append([collage.cut(page.picture, figure.head) for page, figure in found])
            # A sharp example can be blurred into a poor one, but not the other way round.
            worth = np.array([min(one.head[2], 25) * (1 if one.is_hidden else 0.3) for _, one in found])
            self._shares.append(worth / worth.sum())

    def anyone(self, rng: Generator) -> int:
        """A character's number. The first is the one that players look for most."""
        return max(0, int(rng.integers(-1, len(self._names))))

    def cutting(self, rng: Generator, character: int) -> Pixels:
        """A real example, with its surroundings."""
        return self._cuttings[character][rng.choice(len(self._shares[character]), p=self._shares[character])]

    def cut_out(self, rng: Generator, character: int) -> Pixels:
        """RGBA: a drawing, a real example, or parts of two."""
        drawing = _drawing(self._names[character], int(rng.integers(_DRAWINGS)))
        if drawing is not None and rng.random() < _DRAWN_SHARE:
            return drawing
        cutting = self.cutting(rng, character)
        if rng.random() < _SPLICED_SHARE:
            cutting = collage.spliced(rng, cutting, self.cutting(rng, character))
        return collage.masked(rng, cutting)

    def stranger(self, rng: Generator) -> Pixels:
        return _stranger(int(rng.integers(3 * _DRAWINGS)))


class PuzzleTask(Task):
    name = "waldo"

    def __init__(self, args: argparse.Namespace) -> None:
        folder: Path = args.data if (args.data / "labels.jsonl").exists() else args.data / "waldo"
        self.characters: list[str] = list(dict.fromkeys(args.classes))
        self._held_out = list(HELD_OUT_PAGES) if args.hold_out == [] else args.hold_out or []
        self.pages = read_pages(folder, self.characters, self._held_out)
        self._labels_digest = hashlib.sha256((folder / "labels.jsonl").read_bytes()).hexdigest()
        self.cast = Cast(self.pages, self.characters)

    @classmethod
    def add_arguments(cls, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--classes", nargs="+", default=CHARACTERS, metavar="ID", help="default: %(default)s")
        parser.add_argument(
            "--hold-out", nargs="*", metavar="PAGE", help="leave out these pages, or the benchmark's if none is named"
        )

    @classmethod
    def from_arguments(cls, args: argparse.Namespace) -> Self:
        return cls(args)

    def lesson(self) -> str:
        return f"{self.characters} {sorted(self._held_out)} {self._labels_digest}"

    def metadata(self) -> dict[str, str]:
        return {"characters": "\n".join(self.characters), "held_out": "\n".join(self._held_out)}

"""A folder of labelled puzzle pictures."""

import csv
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from scanner.errors import InputError
from scanner.finders.waldo.finder import quarter_turned
from scanner.vision.arrays import Array
from scanner.vision.photos import read_photo
from scanner.vision.pyramid import Pyramid
from training.labels import Label, read_labels

CHARACTERS = ("waldo", "wenda", "odlaw", "wizard")
HELD_OUT_PAGES = (
    *("fw_24", "fw_44", "wfp_00"),  # every third of the puzzles on which all four are boxed
    *("fw_27", "fw_47", "hiw_01", "hiw_09", "hiw_14", "hiw_21", "hiw_28"),  # every fourth of the rest
)
_MIN_BOX_PX = 2
_HEADS = Path(__file__).with_name("heads.csv")
"""Model-labelled heads on our own training pictures: of boxed characters, unboxed ones, and portraits."""


@dataclass(frozen=True, eq=False)
class Figure:
    name: str
    head: Array
    is_hidden: bool
    """In the crowd, rather than a portrait on the postcard or cut off by the picture's edge."""


@dataclass(frozen=True, eq=False)
class Page:
    picture: Pyramid
    figures: list[Figure]
    labelled: Array
    """For each character, whether it is known to be nowhere but among the figures."""

    def mirrored(self) -> Page:
        figures = [replace(one, head=one.head * (-1, 1, 1) + (self.picture.width, 0, 0)) for one in self.figures]
        return Page(Pyramid(cv2.flip(self.picture.scaled(1), 1)), figures, self.labelled)

    def turned(self, turn: int) -> Page:
        """Nobody counts as found on his side, so the turned page is known to be empty."""
        return Page(quarter_turned(self.picture, turn), [], np.ones_like(self.labelled))


def read_pages(folder: Path, characters: list[str], held_out: list[str]) -> list[Page]:
    with _HEADS.open(encoding="utf-8", newline="") as file:
        heads = list(csv.DictReader(file))
    labels, pages = read_labels(folder), []
    for name in sorted(set(held_out) - {label.get("page") for label in labels}):
        raise InputError(f"{folder / 'labels.jsonl'}: there is no page {name!r} to hold out")
    for label in labels:
        if label.get("page") not in held_out:
            rows = [row for row in heads if (row["page"], row["file"]) == (label.get("page"), label["file"])]
            picture = Pyramid(read_photo(folder / label["file"]))
            figures = [figure for figure in _figures(label, rows, picture) if figure.name in characters]
            labelled = {*label.get("labelled", characters), *(one.name for one in figures if one.is_hidden)}
            pages.append(Page(picture, figures, np.isin(characters, list(labelled))))
    for name in characters:
        if not any(figure.name == name for page in pages for figure in page.figures):
            raise InputError(f"{folder / 'labels.jsonl'}: no picture to train on has a box with the id {name!r}")
    return pages


def read_other_photos(data: Path, characters: int) -> list[Page]:
    """Some of the data folder's photos that show no puzzle, if it has any."""
    files = sorted(data.glob("backgrounds/*.avif"))[1::5] + sorted(data.glob("outlines/*.avif"))[::15]
    return [Page(Pyramid(read_photo(file)), [], np.ones(characters, bool)) for file in files]


def _figures(label: Label, rows: list[dict[str, str]], picture: Pyramid) -> list[Figure]:
    """A box gives a head, unless `rows` has that head already."""
    listed = [
        Figure(row["id"], np.array([row["x"], row["y"], row["size"]], float), row["hidden"] == "1") for row in rows
    ]
    figures = listed.copy()
    for one in label["objects"]:
        left, top, right, bottom = _box(one, label["file"], picture)
        if not any(left <= figure.head[0] <= right and top <= figure.head[1] <= bottom for figure in listed):
            size = max(right - left, min(bottom - top, 1.3 * (right - left)))  # a tall box has its head at the top
            head = np.array([(left + right) / 2, top + min(size, bottom - top) / 2, size])
            figures.append(Figure(one["id"], head, not one.get("optional")))
    return figures


def _box(one: object, file: str, picture: Pyramid) -> tuple[float, float, float, float]:
    match one:
        case {"id": str(), "box": [*sides]} if len(sides) == 4 and all(isinstance(side, int | float) for side in sides):
            left, top, right, bottom = sides
            if min(right - left, bottom - top) >= _MIN_BOX_PX and left < picture.width and top < picture.height:
                return left, top, right, bottom
    raise InputError(f'{file}: {one} needs an "id", and a "box" of left, top, right and bottom in pixels')

"""The real, mostly foreign cards in the data folder's `outlines`. `outlines.csv` has their model-labelled facts."""

import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from scanner.vision import quads
from scanner.vision.arrays import Pixels, Quad
from scanner.vision.photos import read_photo
from training.labels import read_labels


def labelled_cards(data: Path) -> Iterator[tuple[Pixels, list[tuple[Quad, dict[str, str]]]]]:
    """Each photo, with the rough outline and the labels of its cards."""
    with Path(__file__).with_name("outlines.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    for label in read_labels(data / "outlines"):
        if own := [row for row in rows if row["file"] == label["file"]]:
            photo = read_photo(data / "outlines" / label["file"])
            cards = [label["objects"][int(row["object"])] for row in own]
            boxes = [quads.box(*card.get("box", (0, 0, *photo.shape[1::-1]))) for card in cards]
            outlines = [np.array(card.get("corners", box), np.float32) for card, box in zip(cards, boxes, strict=True)]
            yield photo, list(zip(outlines, own, strict=True))

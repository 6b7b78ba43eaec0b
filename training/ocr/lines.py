"""Find where each picture has its name, its number and its moves, by reading strips until the known text turns up."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scanner import paths
from scanner.cards.ocr import ctc, printed
from scanner.cards.ocr.alphabet import spelling
from scanner.cards.ocr.strips import COLUMN_PX, STRIP_WH, Line, line_strip
from scanner.catalog.card import Card, by_language
from scanner.errors import InputError
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.model import Model
from scanner.vision.pyramid import Pyramid
from training.pictures import HELD_OUT_SETS, Pictures

SLOTS = (Line.NAME, Line.NUMBER, Line.MOVE, Line.MOVE, Line.MOVE)
"""A picture's row of the file has (x, y, turn) for each, or NaN where the line wasn't found."""
_FILE = "lines.npy"
_STARTS = {
    Line.NAME: list(product((35, 105), range(20, 96, 11))),
    Line.NUMBER: list(product((25, 55, 190, 220, 248), range(380, 415, 8))),
    Line.MOVE: list(product((62,), range(228, 372, 12))),
}
_SIDEWAYS_STARTS = {
    Line.NAME: list(product(range(20, 50, 12), (350,))),
    Line.NUMBER: list(product((276, 284), (135, 115))),
    Line.MOVE: list(product(range(200, 260, 12), (320, 270))),
}
"""On a BREAK card, whose print runs upwards."""
_MOST_LOST = 1.7
"""In nats for each character of the text."""
_LOGOS = ("ex", "EX", "GX", "V", "VMAX", "VSTAR", "BREAK", "LEGEND", "LV.X", "M")
_JAPANESE_SHARE, _UNUSUAL_SHARE, _SIDEWAYS_SHARE = 0.07, 0.25, 0.015


def texts(card: Card) -> list[str]:
    """For each of the first `SLOTS`, in the language of the card's picture."""
    moves = [text for language, text in by_language(card.moves) if language in ("en", "ja")]
    return [printed.name(card.name), printed.number(card) or "", *moves][: len(SLOTS)]


class Located:
    def __init__(self, pictures: Pictures) -> None:
        if not (file := pictures.cache / _FILE).exists():
            raise InputError(f"{file}: missing; run `python -m training.ocr.lines` first")
        self.starts: Array = np.load(file)
        self._pictured = pictures.pictured
        trainable = np.flatnonzero([card.set_id not in HELD_OUT_SETS for card, _ in self._pictured])
        sideways = trainable[self.starts[trainable, 0, 2] > 0]
        self._pools = trainable[trainable >= len(pictures.rows)], pictures.unusual, sideways, trainable

    def any_index(self, rng: Generator) -> int:
        """Into `Pictures.pictured`. Rare layouts come up more often than their share."""
        pool = self._pools[np.searchsorted(np.cumsum([_JAPANESE_SHARE, _UNUSUAL_SHARE, _SIDEWAYS_SHARE]), rng.random())]
        return int(pool[rng.integers(len(pool))])

    def any(self, rng: Generator, line: Line) -> tuple[Pixels, Quad, str]:
        """A card's picture, the strip of that line, and its text."""
        while True:
            index, slot = self.any_index(rng), line + (rng.integers(3) if line is Line.MOVE else 0)
            if not np.isnan(start := self.starts[index, slot]).any():
                card, picture = self._pictured[index]
                return picture, line_strip(line, start[:2], int(start[2])), texts(card)[slot]


located = cache(Located)


class _Search:
    """Tries first the places at which the last cards had their lines."""

    def __init__(self, reader: Model) -> None:
        self._reader = reader
        self._recent: dict[Line, list[Array]] = defaultdict(list)

    def starts(self, card: Card, picture: Pixels) -> Array:
        pyramid, wanted, found = Pyramid(picture), texts(card), np.full((len(SLOTS), 3), np.nan, np.float32)
        for line in Line:
            slots = [slot for slot, text in enumerate(wanted) if SLOTS[slot] is line and spelling(text)]
            spellings = [spelling(_without_logos(wanted[slot])) for slot in slots]
            for starts in self._tries(card, line) if slots else ():
                losses, places = self._read(pyramid, line, starts, spellings)
                for slot, spelt, loss, place in zip(slots, spellings, losses, places, strict=True):
                    if loss < 3 * _MOST_LOST:  # a second look, now centred, reads it better
                        (loss,), (place,) = self._read(pyramid, line, place[None], [spelt])
                    if loss < _MOST_LOST:
                        found[slot] = place
                if not np.isnan(found[slots]).all():
                    self._recent[line] = [found[slots[0]].copy(), *self._recent[line]][:2]
                    break
        return found

    def _tries(self, card: Card, line: Line) -> Iterator[Array]:
        if card.name.endswith("BREAK"):
            yield np.array([(*start, 1) for start in _SIDEWAYS_STARTS[line]])
            return
        if self._recent[line] and line is not Line.MOVE:
            yield np.array(self._recent[line]) * [1, 1, 0]
        yield np.array([(*start, 0) for start in _STARTS[line]])
        if line is not Line.NUMBER:
            yield np.array([(x + 45, y, 0) for x, y in _STARTS[line]])

    def _read(self, picture: Pyramid, line: Line, starts: Array, spellings: list[str]) -> tuple[Array, Array]:
        """For each spelling, its least loss in any of the strips, and where it starts there."""
        strips = [line_strip(line, start[:2], int(start[2])) for start in starts]
        words, numbers, offsets = self._reader.in_batches(np.array([picture.warp(one, STRIP_WH) for one in strips]))
        logits = numbers if line is Line.NUMBER else words
        classes = logits.argmax(2)
        firsts = [ord(spelt[0]) for spelt in spellings]
        letters = [np.isin(classes, list(map(ord, spelt))).sum(1) >= len(spelt) / 2 for spelt in spellings]
        losses = np.full((len(strips), len(spellings)), np.inf)
        for index in np.flatnonzero(np.any(letters, axis=0)):
            chances = ctc.probabilities(logits[index]) + 1e-4
            chances[:, 0] = np.maximum(chances[:, 0], 0.7)  # other print may share the strip
            losses[index] = -ctc.log_likelihoods(chances, spellings) / list(map(len, spellings))
        places = []
        for index, first in zip(losses.argmin(0), firsts, strict=True):
            is_text = classes[index] > 0
            fits = np.where(classes[index] == first, 1, np.minimum(logits[index, :, first] - logits[index].max(1), 0))
            offset = offsets[index, is_text].mean() / 10 if is_text.any() else 0
            point = [(fits.argmax() - 0.5) * COLUMN_PX / STRIP_WH[0], 0.5 + offset]
            places.append([*quads.locate(strips[index], np.array([point]))[0], starts[index, 2]])
        return losses.min(0), np.array(places, np.float32)


def _without_logos(text: str) -> str:
    """A reader that has seen only drawn text can't read them."""
    return " ".join(word for word in text.replace("-", " ").split() if word not in _LOGOS) or text


def _fill_gaps(cards: list[Card], starts: Array) -> None:
    """A name or a number that was too hard to read lies where those of its set do, and is the best kind of lesson."""
    groups = defaultdict(list)
    for index, card in enumerate(cards):
        if not card.name.endswith("BREAK") and card.category != "Energy":
            groups[card.set_id, card.category].append(index)
    for indices, slot in product(map(np.array, groups.values()), (Line.NAME, Line.NUMBER)):
        is_missing = np.isnan(starts[indices, slot, 0])
        known = starts[indices[~is_missing], slot]
        if len(known) > len(indices) / 2 and known[:, 1].std() < 4:
            usual = [index for index in indices[is_missing] if slot is Line.NAME or cards[index].number.isdigit()]
            starts[usual, slot] = np.median(known, axis=0)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.ocr.lines", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="for the result and decoded pictures")
    parser.add_argument("--reader", type=Path, default=paths.ASSETS / "reader.onnx")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    pictures, search = Pictures(args.data, args.runs / "cache"), _Search(Model(args.reader))
    starts = np.array([search.starts(*pair) for pair in pictures.pictured])
    print("Found, for each slot:", np.isfinite(starts[..., 0]).sum(0), "of", len(starts))
    _fill_gaps([card for card, _ in pictures.pictured], starts)
    np.save(pictures.cache / _FILE, starts)


if __name__ == "__main__":
    main()

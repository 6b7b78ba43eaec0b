"""From a card in a photo to what its lines of print may say."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scanner import paths
from scanner.cards.ocr import alphabet, ctc, strips
from scanner.cards.ocr.strips import LOCATOR_CELL_PX, LOCATOR_WH, STRIP_WH, Line
from scanner.catalog.marks import CARD_WH
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.model import Model
from scanner.vision.pyramid import Pyramid

_TRAILING_CHANCE = 0.5
_LEAST_CHANCE = 1e-4
"""No character is ruled out further than this, since a scratch or a listed fact may be at fault."""


class Reading:
    """One line of print. It isn't spelt out: each known text is asked how well it fits."""

    def __init__(self, logits: Array, may_run_on: bool = False) -> None:
        """`may_run_on` is for words, which rules text or a level may follow on the same line."""
        self._trailing = _TRAILING_CHANCE * may_run_on
        chances = ctc.probabilities(logits)
        self.likeliest = ctc.best_path(chances)
        """The spelling that a free reading gives."""
        self.letters: Array = np.add.reduceat(chances.sum(0), alphabet.SCRIPT_STARTS)
        """About how many columns show each script."""
        self._chances = chances + _LEAST_CHANCE
        self._evidence = {"": 0.0}

    def evidence(self, spellings: Iterable[str]) -> dict[str, float]:
        """For these spellings and others: how much likelier the strip makes each, in nats, and at least 0.

        Illegible print gives 0 for all of them.
        """
        if new := [one for one in {self.likeliest, *spellings} if one not in self._evidence]:
            gains = ctc.log_likelihoods(self._chances, new, self._trailing) + [alphabet.surprise(one) for one in new]
            self._evidence.update(zip(new, np.maximum(gains, 0).tolist(), strict=True))
        return self._evidence

    @property
    def legibility(self) -> float:
        """The evidence for the free reading."""
        return self.evidence(())[self.likeliest]


@dataclass(frozen=True, eq=False)
class Print:
    readings: tuple[Reading, ...]
    """For each `Line`."""
    strips: Pixels
    """(lines, height, width, RGB): what was read."""
    is_sideways: bool
    """Whether the name runs along a long edge."""
    card_px: float
    """The card's height in the photo."""


class PrintReader:
    def __init__(self) -> None:
        self._locator = Model(paths.ASSETS / "locator.onnx")
        self._reader = Model(paths.ASSETS / "reader.onnx")

    def read(self, picture: Pyramid, corners: Quad, crop_rgb: Pixels) -> Print:
        places, turns = self._locate(crop_rgb)
        seen = _warped(picture, corners, places)
        words, numbers, _ = self._reader(seen)
        readings = tuple(
            Reading(numbers[line]) if line is Line.NUMBER else Reading(words[line], may_run_on=True) for line in Line
        )
        return Print(readings, seen, bool(turns[Line.NAME]), quads.size_wh(corners)[1])

    def sign(self, picture: Pyramid, corners: Quad, strip: Quad, present: str, absent: str) -> float:
        """The log odds that the strip has the sign of an edition."""
        _, (logits,), _ = self._reader(_warped(picture, corners, [strip]))
        has, lacks = ctc.log_likelihoods(ctc.probabilities(logits), list(alphabet.spelling(present + absent)))
        return float(has - lacks)

    def _locate(self, crop_rgb: Pixels) -> tuple[list[Quad], list[int]]:
        """Each line's strip and its turn."""
        ((cells,),) = self._locator(cv2.resize(crop_rgb, LOCATOR_WH)[None])
        columns, flat = cells.shape[1], cells.reshape(-1, cells.shape[2])
        peaks = flat[:, : 3 * len(Line) : 3].argmax(0).tolist()
        turns = flat[peaks, 3 * len(Line) :].argmax(1).tolist()
        found = []
        for line, peak in zip(Line, peaks, strict=True):
            start = flat[peak, 3 * line + 1 : 3 * line + 3] + (peak % columns + 0.5, peak // columns + 0.5)
            found.append(strips.line_strip(line, start * _CELL_IN_CARD, turns[line]))
        return found, turns


_CELL_IN_CARD = LOCATOR_CELL_PX * np.divide(CARD_WH, LOCATOR_WH)


def _warped(picture: Pyramid, corners: Quad, places: Sequence[Quad]) -> Pixels:
    in_photo = quads.locate(corners, np.concatenate(places) / CARD_WH).reshape(-1, 4, 2)
    return np.array([picture.warp(quad, STRIP_WH) for quad in in_photo])

"""From a photo of a puzzle to the places where each character may be."""

from pathlib import Path

import cv2
import numpy as np

from scanner import paths
from scanner.finders.results import Finding, Findings
from scanner.finders.waldo.heads import OUTLINE, apart, around
from scanner.finders.waldo.judge import Judge
from scanner.finders.waldo.scout import Scout, working_scale
from scanner.vision import quads
from scanner.vision.arrays import Quad
from scanner.vision.photos import Photo, as_pixels
from scanner.vision.pyramid import Pyramid
from scanner.vision.stopwatch import Stopwatch

DEFAULT_MIN_SCORE = 0.3
SURE_SCORE = 0.7
_CANDIDATES = 30
"""For each character. Raising it costs time, and finds fainter figures."""
_GUESSES = 5
_DETAIL = 1.4
"""The judge gains from this much more detail than the scout sees."""
_ROTATIONS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


class WaldoFinder:
    def __init__(self, models: Path | None = None) -> None:
        """`models` is a folder that the two training commands wrote to. Raises InputError."""
        folder = Path(models or paths.ASSETS)
        self._scout, self._judge = Scout(folder / "waldo_scout.onnx"), Judge(folder / "waldo_judge.onnx")
        self.characters = tuple(self._judge.model.metadata["characters"].splitlines())

    def find(self, photo: Photo, min_score: float = DEFAULT_MIN_SCORE) -> Findings[Finding]:
        """Best first. A `min_score` of 0 gives several guesses for each character. Raises InputError."""
        pixels = as_pixels(photo)
        stopwatch = Stopwatch()
        picture = Pyramid(pixels)
        smaller = Pyramid(picture.scaled(min(1, _DETAIL * working_scale(picture))))
        best: list[Finding] = []
        for turn in (0, 3, 1, 2):
            found = self._search(quarter_turned(smaller, turn), np.roll(picture.outline, -turn, 0))
            best = max(best, found, key=lambda some: some[0].score if some else -1)
            if best[0].score >= SURE_SCORE:
                break
        found = [one for one in best if one.score >= min_score]
        return Findings(tuple(found), (picture.width, picture.height), stopwatch.total_ms)

    def _search(self, upright: Pyramid, place: Quad) -> list[Finding]:
        """Best first. `place` is where the upright picture's corners lie in the photo."""
        heads, _ = self._judge.finalists(upright, self._scout.candidates(upright, _CANDIDATES))
        logits = self._judge.verdicts(upright, heads)
        to_photo = quads.homography(upright.outline, place)
        found = [
            Finding(quads.project(around(heads[index], OUTLINE), to_photo), float(scores[index]), name)
            for name, scores in zip(self.characters, 1 / (1 + np.exp(-logits.T)), strict=True)
            for index in apart(heads, scores)[:_GUESSES]
        ]
        return sorted(found, key=lambda one: -one.score)


def quarter_turned(picture: Pyramid, turn: int) -> Pyramid:
    """Anticlockwise."""
    return Pyramid(cv2.rotate(picture.scaled(1), _ROTATIONS[turn])) if turn else picture

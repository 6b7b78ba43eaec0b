"""From a photo of a puzzle to the places where each character may be."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from scanner import paths
from scanner.errors import InputError
from scanner.finders.results import Finding, Findings, check_min_score
from scanner.finders.waldo import ranking
from scanner.finders.waldo.heads import OUTLINE, apart, around
from scanner.finders.waldo.judge import Judge
from scanner.finders.waldo.scout import Scout, working_scale
from scanner.vision import quads
from scanner.vision.arrays import Array, Quad
from scanner.vision.photos import Photo, as_pixels
from scanner.vision.pyramid import Pyramid
from scanner.vision.stopwatch import Stopwatch

DEFAULT_MIN_SCORE = 0.4
SURE_SCORE = 0.8
_CANDIDATES = 30
"""For each character. Raising it costs time, and finds fainter figures."""
_GUESSES = 5
_DETAIL = 1.4
"""The judge is shown this much more detail than the scout, if the photo has it."""
_UPRIGHT_LOGIT = 2.5
"""A head this convincing settles which way is up, and saves searching the other turns."""
_SMALL_HEAD_PX = 17
_CLOSER, _WORTH_A_LOOK = 1.9, 1.3
"""A small picture is already enlarged so far that a second look would be hardly any closer."""
_ROTATIONS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


@dataclass(frozen=True, eq=False)
class _Search:
    """What turned up with the picture held one way."""

    turn: int
    picture: Pyramid
    usual_size: float
    """Of the scout's candidates."""
    heads: Array
    best_logit: float
    best_head_px: float
    """As the scout saw it."""


class WaldoFinder:
    def __init__(self, models: Path | None = None) -> None:
        """`models` is a folder that the two training commands wrote to. Raises InputError."""
        folder = Path(models or paths.ASSETS)
        try:
            self._scout, self._judge = Scout(folder / "waldo_scout.onnx"), Judge(folder / "waldo_judge.onnx")
            self.characters = tuple(self._judge.model.metadata["characters"].splitlines())
        except Exception as error:  # ONNX Runtime's errors have no other base
            raise InputError(f"{folder}: waldo_scout.onnx or waldo_judge.onnx is missing or damaged") from error

    def find(self, photo: Photo, min_score: float = DEFAULT_MIN_SCORE) -> Findings[Finding]:
        """Best first. A `min_score` of 0 gives up to five guesses for each character. Raises InputError."""
        check_min_score(min_score)
        picture, watch = Pyramid(as_pixels(photo)), Stopwatch()
        guesses = self._guesses(self._best_search(picture), picture.outline) if picture.width and picture.height else []
        found = tuple(one for one in guesses if one.score >= min_score)
        return Findings(found, (picture.width, picture.height), watch.total_ms)

    def _best_search(self, photo: Pyramid) -> _Search:
        """Where the heads are small or none convinces, the page may be far away, and gets a closer look."""
        search = self._upright_search(photo, (0, 3, 1, 2), closeness=1)
        is_clear = search.best_logit > _UPRIGHT_LOGIT and search.best_head_px > _SMALL_HEAD_PX
        if is_clear or working_scale(photo, _CLOSER) < _WORTH_A_LOOK * working_scale(photo):
            return search
        closer = self._upright_search(photo, dict.fromkeys((search.turn, 0)), _CLOSER)
        return closer if closer.best_logit > min(search.best_logit, _UPRIGHT_LOGIT) else search

    def _upright_search(self, photo: Pyramid, turns: Iterable[int], closeness: float) -> _Search:
        """The nets know only upright figures, so the turn with the most convincing one is taken to be right."""
        picture, searches = Pyramid(photo.scaled(min(1, _DETAIL * working_scale(photo, closeness)))), []
        for turn in turns:
            turned = quarter_turned(picture, turn)
            candidates = self._scout.candidates(turned, _CANDIDATES, closeness)
            heads, logits = self._judge.finalists(turned, candidates)
            head_px = heads[logits.max(1).argmax(), 2] * working_scale(turned, closeness)
            searches.append(_Search(turn, turned, np.median(candidates[:, 2]), heads, logits.max(), head_px))
            if logits.max() > _UPRIGHT_LOGIT:
                break
        return max(searches, key=lambda search: search.best_logit)

    def _guesses(self, search: _Search, photo_outline: Quad) -> list[Finding]:
        heads, logits = search.heads, self._judge.verdicts(search.picture, search.heads)
        scores = ranking.scores(search.picture, heads, logits, search.usual_size)
        to_photo = quads.homography(search.picture.outline, np.roll(photo_outline, -search.turn, 0))
        guesses = [
            Finding(quads.project(around(heads[index], OUTLINE), to_photo), float(column[index]), name)
            for name, column in zip(self.characters, scores.T, strict=True)
            for index in apart(heads, column)[:_GUESSES]
        ]
        return sorted(guesses, key=lambda guess: -guess.score)


def quarter_turned(picture: Pyramid, turn: int) -> Pyramid:
    """Anticlockwise."""
    return Pyramid(cv2.rotate(picture.scaled(1), _ROTATIONS[turn])) if turn else picture

"""A detector and a recogniser, put together."""

from collections.abc import Mapping

import numpy as np

from scanner.errors import InputError
from scanner.finders.logos.boxes import overlaps
from scanner.finders.logos.detectors import Detector, LogoDetector, WholeImage
from scanner.finders.logos.exemplars import Exemplars
from scanner.finders.logos.recognisers import DEFAULT, RECOGNISERS, Recogniser
from scanner.finders.logos.stream import LogoStream
from scanner.finders.results import Finding, Findings, check_min_score
from scanner.finders.rivals import winners
from scanner.vision.photos import Photo, as_pixels
from scanner.vision.pyramid import Pyramid
from scanner.vision.stopwatch import Stopwatch

DEFAULT_MIN_SCORE = 0.5
_RIVAL_IOU = 0.5
_PART_SHARE = 0.6
"""A box with this much of it in another of the same brand shows a part of that logo, or its surroundings."""


class LogoFinder:
    """Finds the exemplars' brands. Holds no state, so threads can share one."""

    def __init__(
        self,
        exemplars: Exemplars,
        recogniser: str | Recogniser = DEFAULT,
        whole_image: bool = False,
        augment: bool = True,
        detector: Detector | None = None,
    ) -> None:
        """`recogniser` is one of RECOGNISERS or your own. `whole_image` skips the detector."""
        if not isinstance(exemplars, Mapping):
            raise InputError("The exemplars must be pictures by brand, such as read_exemplars gives")
        if not exemplars or not all(len(pictures) for pictures in exemplars.values()):
            raise InputError("There must be a brand to look for, and an exemplar for each")
        if isinstance(recogniser, str):
            if recogniser not in RECOGNISERS:
                raise InputError(f"{recogniser}: no such recogniser; choose {' or '.join(RECOGNISERS)}")
            recogniser = RECOGNISERS[recogniser](exemplars, augment)
        self.brands = tuple(exemplars)
        self._recogniser = recogniser
        self._detector = WholeImage() if whole_image else detector or LogoDetector()

    def find(self, photo: Photo, min_score: float = DEFAULT_MIN_SCORE) -> Findings[Finding]:
        """The best first."""
        check_min_score(min_score)
        pixels = as_pixels(photo)
        watch, picture = Stopwatch(), Pyramid(pixels)
        boxes = self._detector.boxes(picture) if pixels.size else np.zeros((0, 4))
        guesses = self._recogniser.recognise(picture, boxes) if len(boxes) else []
        found = _distinct([guess for guess in guesses if guess.score >= min_score])
        return Findings(found, (picture.width, picture.height), watch.total_ms)

    def stream(self, min_score: float = DEFAULT_MIN_SCORE) -> LogoStream:
        """For the frames of one video or camera."""
        check_min_score(min_score)
        return LogoStream(self.find, min_score)


def _distinct(guesses: list[Finding]) -> tuple[Finding, ...]:
    corners = np.array([guess.corners for guess in guesses]).reshape(-1, 4, 2)
    iou, nesting = overlaps(np.hstack([corners.min(1), corners.max(1)]))
    names = np.array([guess.id for guess in guesses])
    are_rivals = (iou > _RIVAL_IOU) | ((nesting > _PART_SHARE) & (names[:, None] == names))
    return tuple(guesses[index] for index in winners(np.array([guess.score for guess in guesses]), are_rivals))

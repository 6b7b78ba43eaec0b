"""Following logos through a video, and timing them."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

import numpy as np

from scanner.finders.logos.screen_time import ScreenTime
from scanner.finders.results import Finding, Findings
from scanner.vision.arrays import Pixels
from scanner.vision.stopwatch import Stopwatch
from scanner.vision.tracking import Track, Tracker

_KEEP_SHARE = 0.5
"""A logo that has been found stays found down to this share of the threshold, so that it doesn't flicker."""


class LogoStream:
    """Holds the state of one video, so don't share it between videos or threads."""

    def __init__(self, find: Callable[[Pixels, float], Findings[Finding]], min_score: float) -> None:
        self.min_score = min_score
        self._find = find
        self._tracker = Tracker()
        self._numbers = count(1)
        self._known: dict[tuple[Track, str], int] = {}
        self._screen_time = ScreenTime()

    @property
    def seconds_on_screen(self) -> dict[str, float]:
        """For each brand seen so far. Two of its logos at once count once."""
        return self._screen_time.totals

    def find(self, frame_rgb: Pixels, seconds: float, duration: float | None = None) -> Findings[Finding]:
        """`seconds` is the frame's time, on any clock that runs forwards. A file's frames also have a `duration`."""
        watch = Stopwatch()
        guesses = self._find(frame_rgb, self.min_score * _KEEP_SHARE)
        size_wh = np.array(guesses.size_wh, np.float32)
        tracks = self._tracker.update([guess.corners / size_wh for guess in guesses.detections], seconds)
        self._known = {key: number for key, number in self._known.items() if key[0] in self._tracker.tracks}
        found = []
        for guess, track in zip(guesses.detections, tracks, strict=True):
            key = track, guess.id
            if key not in self._known and guess.score >= self.min_score:
                self._known[key] = next(self._numbers)
            if key in self._known:
                found.append(replace(guess, corners=track.corners * size_wh, track=self._known[key]))
        self._screen_time.count({one.id for one in found}, seconds, duration)
        return Findings(tuple(found), guesses.size_wh, watch.total_ms)

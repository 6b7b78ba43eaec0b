"""Following logos through a video, and timing them."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

import numpy as np

from scanner.finders.results import Finding, Findings
from scanner.vision.arrays import Pixels
from scanner.vision.stopwatch import Stopwatch
from scanner.vision.tracking import Track, Tracker

_KEEP_SHARE = 0.5
"""A logo that has been found stays found down to this share of the threshold, so that it doesn't flicker."""
_BLINK_SECONDS = 0.5
"""A brand that is back within this time was only missed, and counts as having stayed."""
_PAUSE_SECONDS = 5
"""Frames further apart than this have a pause between them, in which nothing was on screen."""


class LogoStream:
    """Holds the state of one video, so don't share it between videos or threads."""

    def __init__(self, find: Callable[[Pixels, float], Findings[Finding]], min_score: float) -> None:
        self.min_score = min_score
        self.seconds_on_screen: dict[str, float] = {}
        """For each brand seen so far. Two of its logos at once count once."""
        self._find = find
        self._tracker = Tracker()
        self._numbers = count(1)
        self._known: dict[tuple[Track, str], int] = {}
        self._last_seen: dict[str, float] = {}
        self._last_frame = -np.inf

    def find(self, frame_rgb: Pixels, seconds: float) -> Findings[Finding]:
        """`seconds` is the frame's time, on any clock that runs forwards."""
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
        self._time([one.id for one in found], seconds)
        return Findings(tuple(found), guesses.size_wh, watch.total_ms)

    def _time(self, brands: list[str], seconds: float) -> None:
        """A frame stands for the time since the one before."""
        totals = dict(self.seconds_on_screen)  # swapped in whole, since another thread may be showing it
        for brand in brands:
            last_seen = self._last_seen.get(brand, -np.inf)
            elapsed = seconds - (last_seen if 0 <= seconds - last_seen <= _BLINK_SECONDS else self._last_frame)
            totals[brand] = totals.get(brand, 0.0) + (elapsed if 0 <= elapsed <= _PAUSE_SECONDS else 0.0)
            self._last_seen[brand] = seconds
        self.seconds_on_screen, self._last_frame = totals, seconds

"""SORT (Bewley et al., 2016) on quads: a constant-velocity Kalman filter, and assignment by overlap.

Coordinates are shares of the frame and time is in seconds, since a stream's size and rate both change.
"""

from collections.abc import Sequence
from itertools import count

import numpy as np
import scipy

from scanner.vision import quads
from scanner.vision.arrays import Quad

_MEASUREMENT_VARIANCE = 0.004**2
_ACCELERATION_DENSITY = 0.004
_START_SPEED_VARIANCE = 0.5**2
_JERK = 0.012
"""A measurement this far from the prediction is a real move, and is followed at once."""
_MAX_COAST_SECONDS = 0.15
_SLOW_FRAME_SECONDS = 5


class Track:
    def __init__(self, number: int, corners: Quad, seconds: float) -> None:
        self.number = number
        self.last_seen = seconds
        self._state = np.stack([corners.ravel(), np.zeros(8)])
        # All eight coordinates move and are measured alike, so one position-velocity covariance serves them.
        self._covariance = np.diag([_MEASUREMENT_VARIANCE, _START_SPEED_VARIANCE])

    @property
    def corners(self) -> Quad:
        """Smoothed, and always in the same order."""
        return np.asarray(self._state[0].reshape(4, 2), np.float32)

    def predicted(self, seconds: float) -> Quad:
        drift = self._state[1].reshape(4, 2).mean(0) * min(seconds - self.last_seen, _MAX_COAST_SECONDS)
        return np.asarray(self.corners + drift, np.float32)

    def correct(self, corners: Quad, seconds: float) -> None:
        elapsed = min(max(seconds - self.last_seen, 1e-3), _MAX_COAST_SECONDS)
        motion = np.array([[1, elapsed], [0, 1]])
        state = motion @ self._state
        innovation = quads.ordered_like(corners, state[0].reshape(4, 2)).ravel() - state[0]
        surprise = 1 + (abs(innovation).mean() / _JERK * 2) ** 4
        drift = np.array([[elapsed**3 / 3, elapsed**2 / 2], [elapsed**2 / 2, elapsed]])
        covariance = motion @ self._covariance @ motion.T + _ACCELERATION_DENSITY * surprise * drift
        gain = covariance[:, :1] / (covariance[0, 0] + _MEASUREMENT_VARIANCE)
        self._state = state + gain * innovation
        self._covariance = covariance - gain * covariance[0]
        self.last_seen = seconds


class Tracker:
    def __init__(self, min_iou: float = 0.25, patience_seconds: float = 0.7) -> None:
        """Raising `min_iou` breaks the tracks of quick objects; raising `patience_seconds` joins successive ones."""
        self._min_iou = min_iou
        self._patience_seconds = patience_seconds
        self.reset()

    def reset(self) -> None:
        self.tracks: list[Track] = []
        self._numbers = count(1)
        self._updated = 0.0

    def update(self, outlines: Sequence[Quad], seconds: float) -> list[Track]:
        """The track of each outline, in their order."""
        self.tracks = [track for track in self.tracks if self._is_alive(track, seconds)]
        self._updated = seconds
        owners = self._associate(outlines, [track.predicted(seconds) for track in self.tracks])
        for index, corners in enumerate(outlines):
            if index in owners:
                owners[index].correct(corners, seconds)
            else:
                owners[index] = Track(next(self._numbers), corners, seconds)
                self.tracks.append(owners[index])
        return [owners[index] for index in range(len(outlines))]

    def _is_alive(self, track: Track, seconds: float) -> bool:
        """A track that was in the last frame isn't lost just because the next is slow to come."""
        patience = _SLOW_FRAME_SECONDS if track.last_seen == self._updated else 0
        return 0 <= seconds - track.last_seen <= max(patience, self._patience_seconds)

    def _associate(self, outlines: Sequence[Quad], predictions: Sequence[Quad]) -> dict[int, Track]:
        if not outlines or not predictions:
            return {}
        overlaps = np.zeros((len(outlines), len(predictions)))
        for row, column in np.argwhere(quads.may_overlap(outlines, predictions)).tolist():
            overlaps[row, column] = quads.iou(outlines[row], predictions[column])
        overlaps[overlaps < self._min_iou] = 0
        pairs = zip(*scipy.optimize.linear_sum_assignment(overlaps, maximize=True), strict=True)
        return {int(row): self.tracks[column] for row, column in pairs if overlaps[row, column]}

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scanner.vision import quads
from scanner.vision.tracking import Tracker
from tests.staging import card_at


@given(st.floats(-0.5, 0.5), st.floats(-90, 90), st.sampled_from([10, 30]), st.randoms(use_true_random=False))
def test_moving_objects_keep_their_tracks_and_corner_order(speed, spin, rate, random):
    tracker = Tracker()
    for frame in range(rate):
        seconds = frame / rate
        objects = [card_at(x + speed * seconds, 0.5, 0.25, spin * seconds) for x in (0.2, 0.5, 0.8)]
        order = random.sample(range(3), 3) if frame else range(3)
        seen = [np.roll(objects[index], random.randrange(4) if frame else 0, axis=0) for index in order]
        for index, track in zip(order, tracker.update(seen, seconds), strict=True):
            assert track.number == index + 1
            assert abs(track.corners - objects[index]).max() < 0.025


@pytest.mark.parametrize(("gap_seconds", "number"), [(0.5, 1), (1.0, 2), (-5, 2)])
def test_a_track_outlives_only_a_short_gap(gap_seconds, number):
    tracker, outline = Tracker(), card_at(0.5, 0.5, 0.3)
    tracker.update([outline], 0)
    tracker.update([], 0.1)
    assert tracker.update([outline], gap_seconds)[0].number == number


def test_a_track_outlives_slow_frames():
    tracker = Tracker()
    assert [tracker.update([card_at(0.5, 0.5, 0.3)], seconds)[0].number for seconds in (0, 1.5, 3)] == [1, 1, 1]


def test_a_still_outline_is_steadier_than_its_measurements():
    tracker, rng, outline = Tracker(), np.random.default_rng(0), card_at(0.5, 0.5, 0.3)
    seen = outline + rng.normal(0, 0.003, (90, 4, 2))
    smoothed = np.array([tracker.update([corners], frame / 30)[0].corners for frame, corners in enumerate(seen)])
    assert np.diff(smoothed, axis=0).std() < 0.5 * np.diff(seen, axis=0).std()
    assert quads.iou(smoothed[-1], outline) > 0.95


def test_reset_starts_afresh():
    tracker = Tracker()
    tracker.update([card_at(0.2, 0.5, 0.2), card_at(0.7, 0.5, 0.2)], 0)
    tracker.reset()
    assert [track.number for track in tracker.update([card_at(0.7, 0.5, 0.2)], 0.1)] == [1]

import numpy as np
import pytest

from scanner.finders.logos import LogoStream
from scanner.finders.results import Finding, Findings
from scanner.vision import quads


def played(frames, times=None, duration=0.1):
    """A stream, and its tracks in each frame. A frame is a list of (brand, score), at ten frames a second."""

    def find(frame, min_score):
        found = (Finding(quads.box(0, 0, 50, 50) + 100 * i, score, name) for i, (name, score) in enumerate(frame))
        return Findings(tuple(one for one in found if one.score >= min_score), (640, 360), 0)

    stream = LogoStream(find, 0.5)
    times = times or [index / 10 for index in range(len(frames))]
    found = [stream.find(*frame, duration).detections for frame in zip(frames, times, strict=True)]
    return stream, [[one.track for one in logos] for logos in found]


def test_follows_and_times_the_logos_of_a_panning_shot(finder, street):
    stream = finder.stream()
    frames = [np.roll(street, 6 * step, 1) for step in range(5)] + [np.zeros_like(street)] * 2
    seen = [{(one.id, one.track) for one in stream.find(frame, i / 4).detections} for i, frame in enumerate(frames)]
    assert len(seen[0]) == 5
    assert seen == [seen[0]] * 5 + [set()] * 2
    assert stream.seconds_on_screen == dict.fromkeys(finder.brands, 1.25)


ACME, WEAK = [("acme", 0.9)], [("acme", 0.35)]


@pytest.mark.parametrize(
    ("frames", "times", "seconds"),
    [
        ([[]] + [ACME] * 10 + [[]], None, 1.0),
        ([[]] + [ACME * 2] * 10, None, 1.0),
        ([[], ACME, [], [], ACME], None, 0.4),
        ([[], ACME] + [[]] * 20 + [ACME], None, 0.2),
        ([ACME], None, 0.1),
        ([ACME, [], []], [0, 4, 4.1], 4),
        ([[], ACME, []], [0, 4, 4.1], 0.1),
        ([ACME, ACME, []], [0, 10, 20], 20),
    ],
    ids=["plain", "two at once", "a blink", "gone and back", "one frame", "held", "a flash", "slides"],
)
def test_time_on_screen_in_a_file(frames, times, seconds):
    assert played(frames, times)[0].seconds_on_screen == {"acme": pytest.approx(seconds)}


@pytest.mark.parametrize(
    ("times", "seconds"),
    [([0, 2, 4, 6], 6), ([0, 1, 600, 601], 2), ([7, 8, 0, 1], 2)],
    ids=["slow frames", "a pause", "a restarted clock"],
)
def test_time_on_screen_of_a_camera(times, seconds):
    assert played([ACME] * 4, times, duration=None)[0].seconds_on_screen == {"acme": pytest.approx(seconds)}


def test_a_weak_sighting_keeps_a_track_but_starts_none():
    assert played([WEAK, ACME, WEAK, [("acme", 0.1)], WEAK])[1] == [[], [1], [1], [], [1]]


def test_another_brand_in_the_same_place_is_another_track():
    assert played([ACME, [("zed", 0.35)], [("zed", 0.9)]])[1] == [[1], [], [2]]

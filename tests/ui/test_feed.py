from types import SimpleNamespace

import pytest

from scanner.ui.feed import STALL_SECONDS, Feed
from tests.staging import table


@pytest.fixture
def clock():
    return SimpleNamespace(seconds=100.0)


@pytest.fixture
def feed(clock):
    return Feed(lambda: clock.seconds)


@pytest.fixture
def play(feed, clock):
    def play(frame, scanner):
        for _ in range(5):
            clock.seconds += 0.1
            feed.scan(frame, scanner)
        return feed.reading

    return play


def test_remembers_the_last_card_until_the_sets_change(play, scanner, fox):
    reading = play(fox, scanner)
    assert reading.fps == pytest.approx(10)
    assert 0 < sum(reading.stage_ms.values()) <= reading.ms

    seen = reading.scan
    reading = play(table(), scanner)
    assert reading.scan.detections == ()
    assert reading.last_sight is seen
    assert play(table(), scanner.within(["base1"])).last_sight is None


def test_a_failure_is_shown_logged_once_and_got_over(feed, play, scanner, fox, caplog):
    play("not a frame", scanner)
    assert feed.problem.startswith("Scanning failed")
    assert len(caplog.records) == 1
    assert play(fox, scanner).scan.detections
    assert feed.problem is None


def test_silence_is_a_problem_unless_the_camera_was_stopped(feed, play, clock, scanner):
    assert feed.problem is None
    clock.seconds += STALL_SECONDS + 1
    assert feed.problem.startswith("No picture arrived")
    play(table(), scanner)
    feed.stop()
    clock.seconds += STALL_SECONDS + 1
    assert feed.problem is None

from types import SimpleNamespace

import pytest

from scanner.cards.results import DEFAULT_THRESHOLD
from scanner.collection.collection import Collection
from scanner.ui.cards.feed import CardFeed
from scanner.ui.feed import STALL_SECONDS
from tests.collection.made_up import cards
from tests.staging import card_at, table


@pytest.fixture
def clock():
    return SimpleNamespace(seconds=100.0)


@pytest.fixture
def collection():
    return Collection()


@pytest.fixture
def controls():
    return SimpleNamespace(bits=DEFAULT_THRESHOLD)


@pytest.fixture
def feed(collection, controls, clock):
    return CardFeed(collection, lambda: (controls.scanner, controls.bits), lambda: clock.seconds)


@pytest.fixture
def play(feed, controls, clock):
    def play(frame, scanner):
        controls.scanner = scanner
        for _ in range(5):
            clock.seconds += 0.1
            feed.scan(frame)
        return feed.reading

    return play


def test_remembers_the_last_card_until_the_sets_change(feed, play, scanner, fox):
    reading = play(fox, scanner)
    assert feed.pace.fps == pytest.approx(10)
    assert 0 < sum(feed.pace.stage_ms.values()) <= feed.pace.ms

    seen = reading.scan
    reading = play(table(), scanner)
    assert reading.scan.detections == ()
    assert reading.last_sight is seen
    assert play(table(), scanner.within(["base1"])).last_sight is None


def test_cards_in_view_count_once_whatever_the_controls_do(play, collection, controls, scanner, demo_cards):
    fox, owl = (demo_cards["demo-1"], card_at(900, 360, 400)), (demo_cards["demo-3"], card_at(380, 360, 400))
    play(table(fox), scanner)
    play(table(fox, owl), scanner)
    demo_only = scanner.within(["demo"])
    for controls.bits in (DEFAULT_THRESHOLD, 0, 0, DEFAULT_THRESHOLD):
        play(table(fox, owl), demo_only)
    assert [card.id for card in cards(collection)] == ["demo-1", "demo-3"]


def test_a_card_with_no_match_is_kept_for_naming(feed, play, collection, controls, scanner, fox):
    controls.bits = 0
    play(fox, scanner)
    play(table(), scanner)
    assert (len(feed.counter.unread_sights), collection.entries) == (1, [])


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

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scanner import Hint
from scanner.collection.collection import Collection
from scanner.collection.counting import Counter
from tests.collection.made_up import FOX, KOI, OWL, cards, scan_of, sight
from tests.filming import FPS, LEFT, MIDDLE, RIGHT, film, shot


def count(scans, fps=FPS):
    collection, counter = Collection(), Counter()
    for number, scan in enumerate(scans):
        collection.add_live(counter.update(scan, number / fps))
    return collection


def count_takes(*takes):
    return count(film(*((seconds, scan_of(*detections)) for seconds, *detections in takes)))


ALONE, OTHER = {MIDDLE: 1}, {MIDDLE: 3}
VIDEOS = {
    "held for long": ([(4, ALONE)], [1]),
    "hidden for under half a second": ([(0.5, ALONE), (0.4, {}), (0.5, ALONE)], [1]),
    "hidden, and back elsewhere": ([(0.5, {LEFT: 1}), (0.4, {}), (0.5, {RIGHT: 1})], [1]),
    "moved too quickly to track": ([(0.4, {LEFT: 1}), (0.4, {RIGHT: 1}), (0.4, {LEFT: 1})], [1]),
    "a second copy after a second": ([(0.5, ALONE), (1, {}), (0.5, ALONE)], [1, 1]),
    "a second copy beside the first": ([(0.5, {LEFT: 1}), (0.5, {LEFT: 1, RIGHT: 1})], [1, 1]),
    "two copies, hidden together": ([(0.5, {LEFT: 1, RIGHT: 1}), (0.4, {}), (0.5, {LEFT: 1, RIGHT: 1})], [1, 1]),
    "different cards, one on another": ([(0.5, ALONE), (1, OTHER), (0.5, ALONE)], [1, 3, 1]),
    "a one-frame flicker": ([(0.2, {}), (0.1, OTHER), (0.3, {}), (0.5, ALONE), (0.1, OTHER), (0.5, ALONE)], [1]),
}


@pytest.mark.parametrize(("takes", "expected"), VIDEOS.values(), ids=VIDEOS)
def test_the_rules_on_video(scanner, demo_cards, takes, expected):
    frames = film(*((s, shot(*((demo_cards[f"demo-{n}"], x) for x, n in placed.items()))) for s, placed in takes))
    stream = scanner.stream()
    collection = count(stream.scan(frame, number / FPS) for number, frame in enumerate(frames))
    assert [card.id for card in cards(collection)] == [f"demo-{n}" for n in expected]


def test_a_card_under_a_hand_for_a_moment_counts_once(scanner, demo_cards):
    clear = shot((demo_cards["demo-1"], MIDDLE))
    covered = clear.copy()
    covered[110:, 200:420] = np.array([222, 170, 140])
    stream, frames = scanner.stream(), film((0.5, clear), (0.4, covered), (0.5, clear))
    assert len(count(stream.scan(frame, n / FPS) for n, frame in enumerate(frames)).entries) == 1


@pytest.mark.parametrize("later_track", [1, 2])
def test_an_unsure_card_that_becomes_a_match_is_corrected(later_track):
    [entry] = count_takes((1, sight(FOX, OWL, track=1)), (1, sight(OWL, track=later_track))).entries
    assert (entry.card, entry.needs_review) == (OWL, False)


def test_a_track_that_corrects_its_card_corrects_its_entry():
    assert cards(count_takes((1, sight(FOX, track=1)), (1, sight(OWL, track=1)))) == [OWL]


@pytest.mark.parametrize("wavering", [(0.1, sight(OWL, track=1)), (1, sight(OWL, FOX, track=1))])
def test_a_match_outlasts_a_flicker_and_a_doubt(wavering):
    [entry] = count_takes((1, sight(FOX, track=1)), wavering).entries
    assert (entry.card, entry.needs_review) == (FOX, False)


@pytest.mark.parametrize(("hint", "expected"), [(Hint.GLARE, [FOX]), (None, [FOX, FOX])])
def test_glare_keeps_a_card_and_a_clear_stranger_replaces_it(hint, expected):
    unread = sight(KOI, track=2, distance=300, hint=hint)
    assert cards(count_takes((1, sight(FOX, track=1)), (3, unread), (1, sight(FOX, track=3)))) == expected


def test_a_sleeve_is_not_a_second_copy():
    assert cards(count_takes((1, sight(FOX, track=1), sight(FOX, track=2, x=105)))) == [FOX]


def test_a_stalled_stream_counts_nothing_again():
    counter = Counter()
    frames = [(0, 1), (0.2, 1), (5, 2), (5.2, 2)]
    assert sum(len(counter.update(scan_of(sight(FOX, track=track)), seconds)) for seconds, track in frames) == 1


def test_only_cards_that_never_got_a_name_are_unread():
    counter, stranger = Counter(), sight(KOI, track=1, distance=300)
    late = [sight(FOX, track=2, x=400, distance=distance) for distance in (300, 50)]
    for number, scan in enumerate(film((1, scan_of(stranger, late[0])), (1, scan_of(stranger, late[1])))):
        counter.update(scan, number / FPS)
    assert counter.unread == 1


@given(st.lists(st.integers(0, 400), min_size=1, max_size=6))
def test_moving_the_slider_adds_and_removes_nothing(thresholds):
    takes = [(1, sight(FOX, track=1, distance=200, threshold=threshold)) for threshold in thresholds]
    assert cards(count_takes(*takes)) == [FOX] * (thresholds[0] >= 200)


_SPELLS = st.lists(st.tuples(st.floats(0.6, 2), st.floats(0, 0.49), st.integers(80, 560)), min_size=1, max_size=3)


@given(
    st.lists(st.tuples(st.sampled_from([FOX, OWL]), _SPELLS, st.floats(1, 2)), max_size=5),
    st.sampled_from([4, 10, 30]),
    st.booleans(),
)
def test_each_showing_counts_once_however_it_is_hidden_moved_and_renumbered(showings, fps, renumbers):
    timeline, tracks = [], itertools.count()
    for card, spells, pause in showings:
        track = next(tracks)
        for shown, hidden, x in spells:
            track = next(tracks) if renumbers else track
            timeline += [(shown, scan_of(sight(card, track=track, x=x))), (hidden, scan_of())]
        timeline.append((pause, scan_of()))
    ends = np.cumsum([0, *(seconds for seconds, _ in timeline)])
    scans = [timeline[np.searchsorted(ends, time, "right") - 1][1] for time in np.arange(0, ends[-1] - 1e-6, 1 / fps)]
    assert cards(count(scans, fps)) == [card for card, _, _ in showings]

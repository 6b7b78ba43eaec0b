import pytest

from scanner.cards.results import DEFAULT_THRESHOLD
from scanner.collection.collection import Collection
from scanner.ui.album import Upload
from scanner.ui.cards import reel as reel_module
from scanner.ui.cards.reel import CardReel
from tests.collection.made_up import cards
from tests.filming import MIDDLE, film, save_video, shot


@pytest.fixture(scope="module")
def upload(tmp_path_factory, demo_cards):
    frames = film((1.5, shot((demo_cards["demo-1"], MIDDLE))))
    return Upload("fox.mp4", save_video(tmp_path_factory.mktemp("reel") / "fox.mp4", frames).read_bytes())


def finish(reel):
    """How many steps it took."""
    steps = 0
    while reel.current:
        reel.scan_next_frame()
        steps += 1
    return steps


def test_a_cancelled_video_adds_nothing_and_counts_in_full_later(scanner, upload):
    collection = Collection()
    reel = CardReel(collection)
    reel.add([upload], scanner, DEFAULT_THRESHOLD)
    for _ in range(6):
        reel.scan_next_frame()
    assert reel.current.counted
    reel.cancel()
    assert reel.videos == collection.entries == []

    reel.add([Upload("notes.txt", b"words"), upload, upload], scanner, DEFAULT_THRESHOLD)
    finish(reel)
    assert [(bool(one.problem), one.is_repeat) for one in reel.videos] == [(True, False), (False, False), (False, True)]
    assert [card.id for card in cards(collection)] == ["demo-1"]


def test_a_long_video_is_refused_within_its_first_frames(scanner, upload, monkeypatch):
    monkeypatch.setattr(reel_module, "MAX_MINUTES", 0.5 / 60)
    collection = Collection()
    reel = CardReel(collection)
    reel.add([upload], scanner, DEFAULT_THRESHOLD)
    assert finish(reel) <= 3
    assert reel.videos[0].problem.startswith("fox.mp4: over the limit")
    assert collection.entries == []

import json

import pytest

from scanner.collection import sources
from scanner.collection.collection import Collection
from scanner.vision.photos import read_photo
from tests.collection.made_up import FOX, KOI, OWL, cards, sight

_PHOTO, _VIDEO = "photo-000000", "video-000000"


def older_list():
    """As stored when an entry's id was a bare hash.

    The photo gave a fox at once and an owl later, the video gave a fox and an owl, and the camera a koi.
    """
    fox, owl, koi = ({"added": 0, "card": number} for number in range(3))
    changes = [
        [10, {"fox-in-photo": fox, _PHOTO: {"removed": False}}],
        [20, {"owl-in-photo": owl}],
        [30, {"fox-in-video": fox, "owl-in-video": owl | {"added": 1}, _VIDEO: {"removed": False}}],
        [40, {"koi-on-view": koi}],
    ]
    rows = [[0, card.id, card.name, card.number, *[""] * 6] for card in (FOX, OWL, KOI)]
    collection = Collection()
    collection.merge(json.dumps({"version": 1, "sets": [["wild", *[""] * 5]], "cards": rows, "changes": changes}))
    return collection


@pytest.mark.parametrize("again", [sight(FOX, x=103), sight(OWL, x=90)], ids=["moved", "moved and named otherwise"])
def test_a_card_is_known_by_its_place_after_a_reload(again):
    first, collection = Collection(), Collection()
    first.add_once(_PHOTO, [sight(FOX), sight(FOX, x=250, distance=300)])
    collection.merge(first.to_json())
    beside = sight(FOX, x=250)
    assert collection.missing(_PHOTO, [again, beside]) == [beside]
    assert [collection.add_missing(_PHOTO, [again, beside]) for _ in range(2)] == [1, 0]
    assert cards(collection) == [FOX, FOX]


def test_each_card_of_a_fan_has_its_own_entry():
    collection = Collection()
    collection.add_once(_PHOTO, [sight(FOX, x=130)])
    under, copy = sight(OWL, x=125), sight(FOX, x=160)
    assert collection.missing(_PHOTO, [under, sight(FOX, x=136), copy]) == [under, copy]


@pytest.mark.parametrize("name", ["020", "026", "038", "042"])
def test_a_real_photo_is_not_listed_twice_when_the_sets_change(data, scanner, name):
    photo, collection = read_photo(data / "pokemon" / f"{name}.avif"), Collection()
    collection.add_once(sources.photo_id(photo), scanner.scan(photo).detections)
    [card] = cards(collection)
    again = scanner.within([card.set_id]).scan(photo).detections
    assert [one.card for one in again if one.card] == [card]
    assert not collection.missing(sources.photo_id(photo), again)


def test_a_new_count_of_a_video_keeps_edits_and_is_undone_in_one_step():
    collection = Collection()
    collection.add_once(_PHOTO, [sight(OWL)])
    collection.add_once(_VIDEO, [sight(FOX), sight(OWL), sight(KOI, OWL), sight(FOX, OWL)])
    _, fox, owl, unsure, corrected = collection.entries
    collection.edit(fox.id, quantity=3)
    collection.correct(corrected.id, KOI)
    before, again = collection.entries, [sight(FOX), sight(KOI), sight(FOX), sight(FOX, KOI)]

    assert [entry.id for entry in collection.planned_recount(_VIDEO, again).removed] == [owl.id]
    for _ in range(2):
        collection.replace_count(_VIDEO, again)
    assert [(one.card, one.quantity) for one in collection.entries] == [
        (OWL, 1),
        (FOX, 3),
        (KOI, 1),
        (KOI, 1),
        (FOX, 1),
    ]
    collection.undo()
    assert collection.entries == before
    collection.replace_count(_VIDEO, [sight(KOI), sight(KOI)])
    assert [one.needs_review for one in collection.entries if one.id == unsure.id] == [False]


def test_undo_brings_back_each_earlier_count():
    collection = Collection()
    collection.add_once(_VIDEO, [sight(FOX)])
    for card in (OWL, KOI):
        collection.replace_count(_VIDEO, [sight(card)])
    for card in (OWL, FOX):
        collection.undo()
        assert cards(collection) == [card]


@pytest.mark.parametrize("was_cleared", [False, True], ids=["as stored", "cleared and brought back"])
def test_an_older_list_is_whole_and_nothing_in_it_counts_twice(was_cleared):
    collection = older_list()
    if was_cleared:
        collection.clear()
        collection.undo()
    assert cards(collection) == [FOX, OWL, FOX, OWL, KOI]
    koi = sight(KOI, x=500)
    assert collection.add_once(_PHOTO, [koi]) == 0
    assert collection.missing(_PHOTO, [sight(FOX), sight(OWL, x=300), koi]) == [koi]
    collection.replace_count(_VIDEO, [sight(FOX), sight(OWL), koi])
    assert cards(collection) == [FOX, OWL, FOX, OWL, KOI, KOI]


def test_an_older_list_tells_one_sources_cards_from_anothers():
    collection = older_list()
    collection.correct("fox-in-photo", KOI)
    assert collection.missing(_PHOTO, [sight(FOX), sight(OWL, x=300)]) == []
    assert len(collection.missing(_PHOTO, [sight(FOX), sight(OWL, x=300), sight(OWL, x=500)])) == 1
    collection.replace_count(_VIDEO, [sight(FOX)])
    assert [entry.id for entry in collection.entries] == ["fox-in-photo", "owl-in-photo", "fox-in-video", "koi-on-view"]

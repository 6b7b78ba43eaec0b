from scanner.collection.collection import Collection
from scanner.collection.entry import Entry
from scanner.ui.locker import Locker
from tests.collection.made_up import FOX, OWL, cards


def holding(card):
    collection = Collection()
    collection.add([Entry(card)])
    return collection


def answer(locker, **fields):
    return locker.receive({"visit": locker.message()["visit"]} | fields)


def test_offers_nothing_until_it_has_merged_what_is_stored():
    collection = Collection()
    locker = Locker("collection", collection)
    collection.add([Entry(FOX)])
    assert not locker.receive({"visit": "before a restart", "report": 1, "text": None})
    assert "text" not in locker.message()

    assert answer(locker, report=2, text=holding(OWL).to_json())
    reloaded = Collection()
    reloaded.merge(locker.message()["text"])
    assert cards(reloaded) == [FOX, OWL]


def test_sends_each_revision_once_and_again_if_it_is_lost_or_the_storage_is_cleared():
    collection = Collection()
    locker = Locker("collection", collection)
    answer(locker, report=1, text=None)
    assert locker.message()["text"] is None

    collection.add([Entry(OWL)])
    assert "Owl" in locker.message()["text"]
    assert locker.message()["text"] is None
    for mishap in ({"isBehind": True, "isFull": False}, {"report": 2, "text": None}):
        answer(locker, **mishap)
        assert "Owl" in locker.message()["text"]

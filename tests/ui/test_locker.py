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


def test_offers_each_revision_until_it_is_stored_and_again_if_the_storage_is_cleared():
    collection = Collection()
    locker = Locker("collection", collection)
    answer(locker, report=1, text=None)
    assert "text" not in locker.message()

    collection.add([Entry(FOX)])
    offered = locker.message()["revision"]
    collection.add([Entry(OWL)])
    answer(locker, revision=offered, isStored=True)
    assert "Owl" in locker.message()["text"]
    answer(locker, revision=collection.revision, isStored=True)
    assert "text" not in locker.message()

    answer(locker, report=2, text=None)
    assert "Owl" in locker.message()["text"]

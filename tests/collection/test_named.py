import json

import pytest

from scanner import Card, InputError
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import make_entry
from scanner.catalog.hashing import Hasher
from scanner.collection import named
from scanner.collection.named import NamedCards
from tests.tcgdex import made_up_picture


@pytest.fixture(scope="module")
def hasher():
    return Hasher()


def one_card(name, hasher, keep_picture=True):
    return Catalog.of([make_entry(Card(name, name), made_up_picture(len(name)), hasher, keep_picture)], hasher.version)


def names(cards):
    return sorted(card.name for card in cards.catalog)


def test_two_tabs_lose_no_name_and_a_forgotten_one_stays_gone(hasher):
    here, there = NamedCards(hasher), NamedCards(hasher)
    here.add(one_card("Fox", hasher))
    there.merge(here.to_json())
    there.forget("Fox")
    there.add(one_card("Heron", hasher))
    here.add(one_card("Badger", hasher))
    ours, theirs = here.to_json(), there.to_json()
    here.merge(theirs)
    there.merge(ours)
    assert names(here) == names(there) == ["Badger", "Heron"]
    settled = here.revision
    here.merge(there.to_json())
    assert here.revision == settled


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"version": 2}, "newer"), ({"stamps": []}, "damaged"), ({"stamps": {"a": 1}, "catalog": "AAAA"}, "damaged")],
)
def test_what_cannot_be_read_changes_nothing(hasher, changes, cause):
    cards = NamedCards(hasher)
    cards.add(one_card("Fox", hasher))
    with pytest.raises(InputError, match=cause):
        cards.merge(json.dumps(json.loads(cards.to_json()) | changes))
    assert names(cards) == ["Fox"]


def test_refuses_what_it_could_not_give_back(hasher, monkeypatch):
    cards = NamedCards(hasher)
    with pytest.raises(InputError, match="no pictures"):
        cards.add(one_card("Fox", hasher, keep_picture=False))
    monkeypatch.setattr(named, "MAX_MEGABYTES", 0.001)
    with pytest.raises(InputError, match="No room"):
        cards.add(one_card("Fox", hasher))
    assert cards.revision == 0

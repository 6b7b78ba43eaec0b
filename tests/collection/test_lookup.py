import pytest

from scanner.collection.lookup import Lookup


@pytest.fixture(scope="module")
def lookup(scanner):
    return Lookup(scanner.catalog)


@pytest.mark.parametrize(
    ("query", "card_id"),
    [
        ("charizard 4/102", "base1-4"),
        ("CHARIZ base set 4", "base1-4"),
        ("base1-4", "base1-4"),
        ("obf 125", "sv03-125"),
        ("charizard 151 6", "sv03.5-006"),
        ("006/165 mew", "sv03.5-006"),
        ("swsh1 grookey promos", "swshp-SWSH001"),
        ("farfetchd base1", "base1-27"),
        ("pokemon breeder base1", "base1-76"),
    ],
)
def test_the_card_meant_comes_first(lookup, query, card_id):
    assert lookup.search(query)[0].id == card_id


def test_a_whole_name_comes_before_longer_ones(lookup):
    assert [card.name for card in lookup.search("mew", limit=5)] == ["Mew"] * 5


@pytest.mark.parametrize("query", ["", " (* ", "no such card"])
def test_nothing_found(lookup, query):
    assert lookup.search(query) == []

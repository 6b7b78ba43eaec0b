import pytest

from scanner.collection.lookup import Lookup, sets_meant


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


@pytest.mark.parametrize(
    ("query", "held", "sets"),
    [
        ("base SET 2", ["base1-2", "base4-1"], {"base4"}),
        ("Base Set 2", ["base1-2"], {"base4"}),
        ("Base Set", ["base4-1"], {"base1"}),
        ("ex1", ["ex10-1"], {"ex1"}),
        ("fossil", ["base3-1", "base3-62"], {"base3"}),
        ("base set 2/102", ["base1-2"], set()),
        ("Arceus", ["pl4-1", "xy10-116", "xyp-XY83"], set()),
        ("dragon", ["base3-4"], set()),
        ("151", ["ecard1-151"], set()),
        ("", ["base1-2"], set()),
    ],
)
def test_a_sets_name_means_that_set_unless_it_fits_a_card_better(scanner, query, held, sets):
    catalog = scanner.catalog
    assert sets_meant(query, catalog.sets, [catalog.get(card_id) for card_id in held]) == sets

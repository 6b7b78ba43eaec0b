import pytest

from scanner import Card
from scanner.catalog.entries import Entry, make_entry
from scanner.catalog.reprints import art_groups, may_share_art


def test_groups_need_the_same_name_and_the_same_art(scanner, demo_cards):
    printings = [("a", "Fox", "demo-1"), ("b", "Fox", "demo-2"), ("c", "FOX", "demo-1"), ("d", "Owl", "demo-1")]
    entries = [make_entry(Card(id_, name), demo_cards[art], scanner.hasher) for id_, name, art in printings]
    assert art_groups([*entries, Entry(Card("e", "Fox"))]) == ["a", "b", "a", "d", "e"]


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ({"illustrator": "Miki Tanaka"}, {"illustrator": "mikitanaka"}, True),
        ({"illustrator": "Miki Tanaka"}, {"illustrator": "Ken Sugimori"}, False),
        ({"illustrator": "Miki Tanaka"}, {}, False),
        ({}, {}, False),
        ({"category": "Energy", "release_date": "2023-03-31"}, {"release_date": "2025-09-25"}, True),
        ({"category": "Energy", "release_date": "1999-01-09"}, {"release_date": "2025-09-25"}, False),
    ],
)
def test_facts_say_who_may_be_a_twin(ours, theirs, expected):
    assert may_share_art(Card("a", "Same", **ours), Card("b", "Same", **theirs)) is expected

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scanner import InputError
from scanner.finders.set import DECK, SetCard, sets_among


def by_the_book(cards):
    """The rule as the box words it."""
    words = [card.id.split("-") for card in cards]
    return [
        (a, b, c)
        for a, b, c in combinations(range(len(cards)), 3)
        if all(len(set(values)) != 2 for values in zip(words[a], words[b], words[c], strict=True))
    ]


def test_of_all_85320_triples_1080_are_sets():
    assert len(set(DECK)) == 81
    assert len(sets_among(DECK)) == 1080
    assert sets_among(DECK) == by_the_book(DECK)


@given(st.lists(st.sampled_from(DECK[::3]), max_size=15))
def test_any_table_follows_the_rule_even_with_duplicates(cards):
    assert sets_among(cards) == by_the_book(cards)


def test_sixteen_cards_can_have_no_set():
    cards = [card for card in DECK if 2 not in card.digits]
    assert (len(cards), sets_among(cards)) == (16, [])


def test_ids_and_digits_name_their_cards():
    assert SetCard.from_id(" 2-Red-Striped-OVAL\n") == SetCard(2, "red", "striped", "oval")
    assert all(SetCard.from_id(card.id) == SetCard.from_digits(card.digits) == card for card in DECK)


@pytest.mark.parametrize("card_id", ["", "4-red-solid-oval", "2-red-oval", "2-red-oval-solid"])
def test_an_unknown_id_is_refused(card_id):
    with pytest.raises(InputError, match="no SET card"):
        SetCard.from_id(card_id)


def test_an_unknown_value_is_refused():
    with pytest.raises(InputError, match="colour is red, green or purple, not 'blue'"):
        SetCard(1, "blue", "open", "oval")

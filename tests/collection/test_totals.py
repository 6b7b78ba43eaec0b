from dataclasses import replace

import pytest

from scanner.catalog.prices import Price
from scanner.collection.entry import Details, Entry, Review
from scanner.collection.totals import Completion, Worth, completion, price_of, worth
from tests.collection.made_up import FOX, OWL

_AMOUNTS = {"normal": 0.1, "holo": 5, "1st-edition-holo": 90}
PRICES = {FOX.id: {finish: Price(amount, "USD", None) for finish, amount in _AMOUNTS.items()}}


def test_completion_counts_different_settled_cards(scanner):
    entries = [Entry(scanner.catalog.get(key), 3) for key in ("base1-4", "demo-1", "demo-1", "demo-2")]
    entries += [Entry(FOX), Entry(scanner.catalog.get("demo-3"), review=Review())]
    assert completion(entries, scanner.catalog) == [
        Completion("demo", "Demo Deck", 2, 9),
        Completion("base1", "Base Set", 1, 102),
    ]


@pytest.mark.parametrize(
    ("entry", "amount"),
    [
        (Entry(FOX), 0.1),
        (Entry(replace(FOX, finishes="reverse|holo")), 5),
        (Entry(FOX, details=Details(finish="holo", edition="1st Edition")), 90),
        (Entry(FOX, details=Details(finish="reverse")), None),
        (Entry(FOX, details=Details(edition="Shadowless")), None),
        (Entry(FOX, details=Details(language="German")), None),
        (Entry(FOX, details=Details(grade="PSA 10")), None),
        (Entry(FOX, review=Review()), None),
    ],
)
def test_a_copy_gets_its_own_price_or_none(entry, amount):
    assert price_of(entry, PRICES) == (amount and Price(amount, "USD", None))


def test_the_total_says_how_many_copies_it_leaves_out():
    assert worth([Entry(FOX, 3), Entry(OWL, 2), Entry(FOX, review=Review())], PRICES) == Worth(0.3, unpriced=3)

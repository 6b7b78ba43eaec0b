import datetime

import pytest

from scanner.catalog.prices import Price, market_prices
from scanner.errors import InputError

UPDATED, DAY = {"updated": "2026-08-05T00:42:15.000Z"}, datetime.date(2026, 8, 5)
HOLO_ONLY = {"normal": False, "holo": True, "reverse": False}


def listings(*prices):
    return {"tcgplayer": UPDATED | {"unit": "USD"} | {name: {"marketPrice": price} for name, price in prices}}


def guide(figures):
    return {"cardmarket": UPDATED | {"unit": "EUR"} | figures}


@pytest.mark.parametrize(
    ("currency", "fields", "amounts"),
    [
        ("USD", {"pricing": listings(("normal", 1), ("reverse-holofoil", 2.5))}, {"normal": 1, "reverse": 2.5}),
        ("USD", {"pricing": listings(("holo", 3), ("reverse", 4))}, {"holo": 3, "reverse": 4}),
        (
            "USD",
            {"pricing": listings(("1st-edition-holofoil", 90), ("unlimited-holofoil", 9))},
            {"holo": 9, "1st-edition-holo": 90},
        ),
        ("USD", {"pricing": listings(("holofoil", None))}, {}),
        ("USD", {"pricing": {"tcgplayer": None} | guide({"trend": 1})}, {}),
        ("USD", {}, {}),
        ("EUR", {"pricing": guide({"trend": 0.08, "avg": 1, "trend-holo": 0.2})}, {"normal": 0.08, "reverse": 0.2}),
        ("EUR", {"pricing": guide({"trend": 0, "avg": 2, "trend-holo": 0, "avg-holo": None})}, {"normal": 2}),
        ("EUR", {"pricing": guide({"trend": 300, "trend-holo": 40}), "variants": HOLO_ONLY}, {"holo": 300}),
    ],
)
def test_prices_by_finish(tcgdex, currency, fields, amounts):
    tcgdex.add_card("a-1", **fields)
    prices = {finish: Price(amount, currency, DAY) for finish, amount in amounts.items()}
    assert market_prices(["a-1"], currency) == {"a-1": prices}


def test_each_card_is_asked_for_once_and_an_unknown_one_has_no_price(tcgdex):
    tcgdex.add_card("a-1", pricing={"tcgplayer": {"normal": {"marketPrice": 1}}})
    tcgdex.cards["Pikachu"] = tcgdex.cards["a-1"]  # as the real server does, it answers to a name with some card
    calls = []
    prices = market_prices(["a-1", "own-1", "a-1", "Pikachu"], progress=lambda *counts: calls.append(counts))
    assert prices == {"a-1": {"normal": Price(1, "USD", None)}, "own-1": {}, "Pikachu": {}}
    assert (len(tcgdex.requests), calls[-1]) == (3, (3, 3))


def test_a_japanese_card_never_gets_the_price_of_an_english_one_with_its_id(tcgdex, monkeypatch):
    for card_id, price in [("neo1-1", 1), ("ja:neo1-1", 2), ("neo1-2", 3)]:
        tcgdex.add_card(card_id, pricing=listings(("normal", price)))
    assert market_prices(["neo1-1", "ja:neo1-1", "ja:neo1-2"]) == {
        "neo1-1": {"normal": Price(1, "USD", DAY)},
        "ja:neo1-1": {"normal": Price(2, "USD", DAY)},
        "ja:neo1-2": {},
    }
    monkeypatch.setenv("CARD_SCANNER_TCGDEX_URL", tcgdex.url.removesuffix("/en"))
    assert market_prices(["neo1-1", "ja:neo1-1"]) == {"neo1-1": {"normal": Price(1, "USD", DAY)}, "ja:neo1-1": {}}


def test_a_failure_is_an_error_and_not_a_card_without_a_price(tcgdex, impatient):
    tcgdex.faults["cards/a-1"] = ["hang up"] * 6
    with pytest.raises(InputError, match=r"^TCGdex broke off its answer$"):
        market_prices(["a-1"])

"""Market prices from TCGdex, fetched only on request."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from scanner.catalog import tcgdex
from scanner.catalog.tcgdex import Json, text_at, value_at
from scanner.catalog.threads import Progress, in_threads

Currency = Literal["USD", "EUR"]
MARKETS: dict[Currency, str] = {"USD": "TCGplayer", "EUR": "Cardmarket"}
# The server passes on TCGplayer's names, and TCGdex's docs show shorter ones.
_TCGPLAYER_NAMES = {
    "normal": ("normal", "unlimited"),
    "holo": ("holofoil", "holo", "unlimited-holofoil"),
    "reverse": ("reverse-holofoil", "reverse"),
    "1st-edition-normal": ("1st-edition", "1st-edition-normal"),
    "1st-edition-holo": ("1st-edition-holofoil",),
}


@dataclass(frozen=True, slots=True)
class Price:
    amount: float
    currency: Currency
    date: datetime.date | None
    """When the market was read, if TCGdex says."""


def market_prices(
    card_ids: Iterable[str], currency: Currency = "USD", progress: Progress | None = None
) -> dict[str, dict[str, Price]]:
    """Each card's prices by finish: `normal`, `holo`, `reverse` and, in USD, `1st-edition-normal` and `-holo`.

    A finish with no price is absent, so a card that TCGdex doesn't know has none. All prices are in the one
    currency, so they can be summed. Raises InputError if TCGdex is out of reach, and never gives a part of them.
    """
    unique_ids = list(dict.fromkeys(card_ids))
    with tcgdex.connect() as client:
        cards = in_threads(client.card, unique_ids, progress, tcgdex.CONNECTIONS)
        return {card_id: _prices(card, currency) for card, card_id in zip(cards, unique_ids, strict=True)}


def _prices(card: Json | None, currency: Currency) -> dict[str, Price]:
    market = value_at(card, "pricing", MARKETS[currency].lower())
    quotes = _tcgplayer_quotes(market) if currency == "USD" else _cardmarket_quotes(market, value_at(card, "variants"))
    try:
        date = datetime.datetime.fromisoformat(text_at(market, "updated")).date()
    except ValueError:
        date = None
    # Cardmarket gives 0 for what hasn't sold.
    amounts = {finish: [one for one in quotes[finish] if isinstance(one, int | float) and one > 0] for finish in quotes}
    return {finish: Price(float(usable[0]), currency, date) for finish, usable in amounts.items() if usable}


def _tcgplayer_quotes(market: Any) -> dict[str, list[Any]]:
    return {
        finish: [value_at(market, name, "marketPrice") for name in names] for finish, names in _TCGPLAYER_NAMES.items()
    }


def _cardmarket_quotes(market: Any, variants: Any) -> dict[str, list[Any]]:
    """The plain figures are for the card as it comes, holo or not, and the `-holo` ones for its reverse holo."""
    is_always_holo = value_at(variants, "holo") and not value_at(variants, "normal")
    endings = {"holo" if is_always_holo else "normal": ""}
    if value_at(variants, "reverse") is not False:
        endings["reverse"] = "-holo"
    return {
        finish: [value_at(market, figure + ending) for figure in ("trend", "avg")] for finish, ending in endings.items()
    }

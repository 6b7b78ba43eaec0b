"""What a collection adds up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from scanner.catalog.catalog import Catalog
from scanner.catalog.prices import Price
from scanner.collection.entry import ENGLISH, FINISHES, Entry

Prices = Mapping[str, Mapping[str, Price]]
"""By card id and finish, as `market_prices` gives them."""


@dataclass(frozen=True)
class Completion:
    set_id: str
    set_name: str
    owned: int
    """Different cards, however many copies."""
    size: int
    """All that the catalogue lists, secret rares included."""


@dataclass(frozen=True)
class Worth:
    amount: float
    unpriced: int
    """The copies that the amount leaves out."""


def completion(entries: Iterable[Entry], catalog: Catalog) -> list[Completion]:
    """The sets of which a card is owned, fullest first. Cards that wait for review aren't counted."""
    owned = defaultdict(set)
    for card in (entry.card for entry in entries if not entry.needs_review):
        if card.set_id and (listed := catalog.get(card.id)) and listed.set_id == card.set_id:
            owned[card.set_id].add(card.id)
    sizes = Counter(catalog.table["set_id"].to_pylist())
    sets = [Completion(set_id, catalog.sets[set_id], len(ids), sizes[set_id]) for set_id, ids in owned.items()]
    return sorted(sets, key=lambda one: (-one.owned / one.size, one.set_name))


def price_of(entry: Entry, prices: Prices) -> Price | None:
    """One copy's. Markets quote ungraded English cards, and any other copy, or a guess, can be worth a hundred times
    more or less, so it gets none."""
    details = entry.effective
    if entry.needs_review or details.grade or details.edition == "Shadowless" or details.language != ENGLISH:
        return None
    by_finish, edition = prices.get(entry.card.id, {}), "1st-edition-" if details.edition else ""
    finishes = [details.finish] if details.finish else FINISHES
    return next((by_finish[edition + finish] for finish in finishes if edition + finish in by_finish), None)


def worth(entries: Iterable[Entry], prices: Prices) -> Worth:
    priced = [(entry.quantity, price_of(entry, prices)) for entry in entries]
    amount = sum(quantity * price.amount for quantity, price in priced if price)
    return Worth(round(amount, 2), sum(quantity for quantity, price in priced if not price))

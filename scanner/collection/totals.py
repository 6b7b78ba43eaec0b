"""What a collection adds up to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from scanner.catalog.catalog import Catalog
from scanner.collection.entry import Entry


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


def worth(entries: Iterable[Entry], price_of: Callable[[Entry], float | None]) -> Worth:
    """`price_of` gives one copy's price, always in one currency. A card that waits for review has none, since its
    twin may be worth a hundredth as much."""
    priced = [(entry.quantity, None if entry.needs_review else price_of(entry)) for entry in entries]
    amount = sum(quantity * price for quantity, price in priced if price is not None)
    return Worth(round(amount, 2), sum(quantity for quantity, price in priced if price is None))

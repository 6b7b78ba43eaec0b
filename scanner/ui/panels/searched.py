"""How many cards a scan can name."""

from weakref import WeakKeyDictionary

from scanner.cards.ocr import printed
from scanner.catalog.catalog import Catalog
from scanner.ui.markup import counted

_by_print = WeakKeyDictionary[Catalog, int]()
"""Kept, since counting goes through every card and the live panel asks often."""


def sentence(catalog: Catalog) -> str:
    if catalog not in _by_print:
        unpictured = (card for card, index in zip(catalog, catalog.hash_indices.tolist(), strict=True) if index < 0)
        _by_print[catalog] = sum(map(printed.is_readable, unpictured))
    by_print = _by_print[catalog]
    share = f", {by_print:,} of them by their print alone" if by_print else ""
    return f"Searching {counted(len(catalog.hashed_rows) + by_print, 'card')}{share}."

"""Whether a card may be a printing that has no picture in the catalogue, and shares its art with one that has."""

from functools import cache
from statistics import fmean

from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.marks import MarkReader, places

_FIT_AGAINST_SAME_LAYOUT, _FIT_AGAINST_OTHER_LAYOUT = 0.72, 0.45
"""Marks that fit this well aren't those of a twin whose symbol we have never seen."""
_FIT_AGAINST_KNOWN_SYMBOL, _MIN_SYMBOL_LEAD = 0.35, 0.1
_SET_MATES, _BEST_MATES = 5, 2
_FACSIMILE_SETS = ("cel25cc",)
"""These copy a card's first printing, set symbol and number included."""


def open_twins(catalog: Catalog, reader: MarkReader, card: Card, fit: float) -> list[Card]:
    """The printings with no picture that aren't ruled out, given how well the card's own marks `fit`."""
    relatives = catalog.relatives(card)
    is_first_printing = all(card.release_date <= relative.release_date for relative, _ in relatives)

    @cache
    def symbol_fit(printing: Card) -> float | None:
        """Every card of a set is an example of its symbol."""
        fits = [reader.fit(catalog.card(row), catalog.marks(row)) for row in catalog.set_mates(printing, _SET_MATES)]
        return fmean(sorted(fits)[-_BEST_MATES:]) if len(fits) >= _BEST_MATES else None

    def is_ruled_out(twin: Card) -> bool:
        if twin.set_id == card.set_id or (twin.set_id in _FACSIMILE_SETS and is_first_printing):
            return False
        if places(twin) != places(card):
            return fit >= _FIT_AGAINST_OTHER_LAYOUT
        if fit < _FIT_AGAINST_KNOWN_SYMBOL:
            return False
        if (theirs := symbol_fit(twin)) is None or (ours := symbol_fit(card)) is None:
            return fit >= _FIT_AGAINST_SAME_LAYOUT
        return ours - theirs >= _MIN_SYMBOL_LEAD

    twins = [twin for twin, is_hashed in relatives if not is_hashed and not is_ruled_out(twin)]
    return sorted(twins, key=lambda twin: places(twin) != places(card))

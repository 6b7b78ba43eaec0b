"""From distances to ranked candidates, and any reason to doubt the first.

`python -m benchmarks.calibrate` measures what the limits here give.
"""

from dataclasses import dataclass

import numpy as np

from scanner.cards.results import Candidate, Doubt
from scanner.catalog import marks, search
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.marks import MarkReader
from scanner.vision.arrays import Array

_SHORTLIST = 12
_MIN_MARGIN_SHARE = 0.2
"""A card of another name must be this much farther than the nearest card is."""
_REPRINT_REACH = 55
"""Two scans of one artwork can differ by this many bits, so a lead this small says little about the printing."""
_BITS_PER_FIT = 300
_MIN_LEAD = 25
_MIN_FIT, _MIN_FIT_LEAD = 0.3, 0.05
_FIT_AGAINST_SAME_LAYOUT, _FIT_AGAINST_OTHER_LAYOUT = 0.66, 0.45
"""Marks that fit this well aren't those of a twin that we can't compare."""
_FACSIMILE_SETS = ("cel25cc",)
"""These copy a card's first printing, set symbol and number included."""


@dataclass(frozen=True)
class Identity:
    candidates: tuple[Candidate, ...]
    doubt: Doubt | None


@dataclass(frozen=True)
class _Printing:
    card: Card
    distance: int
    fit: float

    @property
    def cost(self) -> float:
        return self.distance - _BITS_PER_FIT * self.fit


def identify(catalog: Catalog, distances: Array, reader: MarkReader, top_k: int) -> Identity:
    """`distances` are to each of the catalogue's hashed cards. Twins with no picture come on top of the `top_k`."""
    if not len(distances):
        return Identity((), None)
    ranked = search.nearest(distances, max(top_k, _SHORTLIST))
    same_art = np.flatnonzero(catalog.art_groups == catalog.art_groups[ranked[0]])
    rows = {int(catalog.hashed_rows[index]): int(distances[index]) for index in (*ranked, *same_art)}
    shortlist = sorted(rows.items(), key=lambda pair: pair[1])
    nearest, least = catalog.card(shortlist[0][0]), shortlist[0][1]

    contenders = [
        (row, distance)
        for row, distance in shortlist
        if catalog.card(row).name == nearest.name and distance - least <= _REPRINT_REACH
    ]
    needs_marks = len(contenders) > 1 or not all(is_hashed for _, is_hashed in catalog.relatives(nearest))
    printings = [
        _Printing(catalog.card(row), distance, reader.fit(catalog.card(row), catalog.marks(row)) if needs_marks else 0)
        for row, distance in contenders
    ]
    best, *rivals = sorted(printings, key=lambda printing: printing.cost)
    others = [Candidate(catalog.card(pair[0]), pair[1]) for pair in shortlist if pair not in contenders]
    twins = _open_twins(catalog, best)

    doubt = None
    if any(other.card.name != nearest.name and _is_close(other, least) for other in others):
        doubt = Doubt.LOOK_ALIKE
    elif not all(_beats(best, rival) for rival in rivals):
        doubt = Doubt.REPRINT
    elif twins:
        doubt = Doubt.UNPICTURED_TWIN
    first, *rest = [*(Candidate(one.card, one.distance) for one in (best, *rivals)), *others][:top_k]
    return Identity((first, *(Candidate(twin, None) for twin in twins[:top_k]), *rest), doubt)


def _is_close(other: Candidate, least: int) -> bool:
    return other.distance is not None and other.distance - least <= _MIN_MARGIN_SHARE * least


def _beats(best: _Printing, rival: _Printing) -> bool:
    return best.fit >= _MIN_FIT and best.fit - rival.fit >= _MIN_FIT_LEAD and rival.cost - best.cost >= _MIN_LEAD


def _open_twins(catalog: Catalog, best: _Printing) -> list[Card]:
    """The printings with no picture that the card's marks don't rule out."""
    card, relatives = best.card, catalog.relatives(best.card)
    is_first_printing = all(card.release_date <= relative.release_date for relative, _ in relatives)

    def is_ruled_out(twin: Card) -> bool:
        if twin.set_id == card.set_id or (twin.set_id in _FACSIMILE_SETS and is_first_printing):
            return False
        same_layout = marks.places(twin) == marks.places(card)
        return best.fit >= (_FIT_AGAINST_SAME_LAYOUT if same_layout else _FIT_AGAINST_OTHER_LAYOUT)

    twins = [twin for twin, is_hashed in relatives if not is_hashed and not is_ruled_out(twin)]
    return sorted(twins, key=lambda twin: marks.places(twin) != marks.places(card))

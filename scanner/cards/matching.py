"""From distances to ranked candidates, and any reason to doubt the first.

`python -m benchmarks.calibrate` measures what the limits here give.
"""

from dataclasses import dataclass

import numpy as np

from scanner.cards.results import Candidate, Doubt
from scanner.cards.twins import open_twins
from scanner.catalog import marks, search
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.marks import MarkReader
from scanner.vision.arrays import Array

_SHORTLIST = 12
_MIN_MARGIN_SHARE = 0.2
"""A card with other art must be this much farther than the nearest card is."""
_MIN_MARGIN = 12
"""Rounding alone, as between the float and int8 hashers, can flip this many bits."""
_REACH_IN_SAME_LAYOUT, _REACH_IN_OTHER_LAYOUT = 55, 30
"""Two scans of one card can differ by this many bits, so a lead this small says little about the printing."""
_UNTYPICAL_PICTURES = {"base1": 55, "lc": 25}
"""Base Set's pictures show the 1st Edition and Legendary Collection's the reverse holo. The usual copies are this
many bits farther from them than from other printings in the same layout."""
_FIT_LEAD_OVER_UNTYPICAL = 0.05
_BITS_PER_SQUARED_FIT = 700
"""Squared, so that marks count for much when they are clear and for little when they aren't."""
_MIN_LEAD = 36


@dataclass(frozen=True)
class Identity:
    candidates: tuple[Candidate, ...]
    doubt: Doubt | None


@dataclass(frozen=True)
class _Printing:
    card: Card
    distance: int
    allowance: int
    fit: float

    @property
    def cost(self) -> float:
        return self.distance - self.allowance - _BITS_PER_SQUARED_FIT * self.fit**2


def identify(catalog: Catalog, distances: Array, reader: MarkReader, top_k: int) -> Identity:
    """`distances` are to each of the catalogue's hashed cards. Twins with no picture come on top of the `top_k`."""
    if not len(distances):
        return Identity((), None)
    ranked = search.nearest(distances, max(top_k, _SHORTLIST))
    least = int(distances[ranked[0]])
    (best, *rivals), others = _contenders(catalog, distances, ranked, reader)
    twins = open_twins(catalog, reader, best.card, best.fit)

    doubt = None
    if any(_is_close(other, least) for other in others):
        doubt = Doubt.LOOK_ALIKE
    elif not all(_beats(best, rival) for rival in rivals):
        doubt = Doubt.REPRINT
    elif twins:
        doubt = Doubt.UNPICTURED_TWIN
    first, *rest = [*(Candidate(one.card, one.distance) for one in (best, *rivals)), *others][:top_k]
    return Identity((first, *(Candidate(twin, None) for twin in twins[:top_k]), *rest), doubt)


def _contenders(
    catalog: Catalog, distances: Array, ranked: Array, reader: MarkReader
) -> tuple[list[_Printing], list[Candidate]]:
    """The printings of the nearest card that are within reach, best first; and the other near cards."""
    same_art = np.flatnonzero(catalog.art_groups == catalog.art_groups[ranked[0]])
    indices = np.concatenate([ranked, same_art])
    found = dict(zip(catalog.hashed_rows[indices].tolist(), distances[indices].tolist(), strict=True))
    nearest, least = catalog.card(next(iter(found))), min(found.values())
    layout, group = marks.places(nearest), set(catalog.hashed_rows[same_art].tolist())
    is_hashed = {relative.id: has_hash for relative, has_hash in catalog.relatives(nearest)}

    allowances, others = {}, []
    for row, distance in sorted(found.items(), key=lambda pair: pair[1]):
        card = catalog.card(row)
        same_layout = marks.places(card) == layout
        allowance = _UNTYPICAL_PICTURES.get(card.set_id, 0) if same_layout else 0
        reach = _REACH_IN_SAME_LAYOUT if same_layout else _REACH_IN_OTHER_LAYOUT
        if (row in group or card.id in is_hashed) and distance - allowance - least <= reach:
            allowances[row] = allowance
        else:
            others.append(Candidate(card, distance))

    needs_marks = len(allowances) > 1 or not all(is_hashed.values())
    fits = {row: reader.fit(catalog.card(row), catalog.marks(row)) if needs_marks else 0 for row in allowances}
    printings = [_Printing(catalog.card(row), found[row], allowances[row], fit) for row, fit in fits.items()]
    # Marks in different places aren't comparable enough to overrule the hash, only to cast doubt on it.
    return sorted(printings, key=lambda one: (marks.places(one.card) != layout, one.cost)), others


def _is_close(other: Candidate, least: int) -> bool:
    return other.distance is not None and other.distance - least <= max(_MIN_MARGIN_SHARE * least, _MIN_MARGIN)


def _beats(best: _Printing, rival: _Printing) -> bool:
    fit_lead = _FIT_LEAD_OVER_UNTYPICAL if rival.allowance else 0
    return best.fit - rival.fit >= fit_lead and rival.cost - best.cost >= _MIN_LEAD

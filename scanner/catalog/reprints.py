"""Which printings share their art, or may."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from scanner.catalog.card import Card
from scanner.catalog.entries import Entry
from scanner.catalog.search import distances

SAME_ART_DISTANCE = 160
_ENERGY_DESIGN_YEARS = 3


def art_groups(entries: Sequence[Entry]) -> list[str]:
    """For each entry, the id of the first card that has its name and a hash close to its own."""
    groups = [entry.card.id for entry in entries]
    namesakes = defaultdict(list)
    for index, entry in enumerate(entries):
        if entry.hash:
            namesakes[entry.card.name.casefold()].append(index)
    for indices in (np.array(indices) for indices in namesakes.values() if len(indices) > 1):
        hashes = np.array([np.frombuffer(entries[index].hash or b"", np.uint64) for index in indices.tolist()])
        while len(indices):
            close = distances(hashes[0], hashes.T) <= SAME_ART_DISTANCE
            for index in indices[close]:
                groups[index] = entries[int(indices[0])].card.id
            indices, hashes = indices[~close], hashes[~close]
    return groups


def may_share_art(card: Card, namesake: Card) -> bool:
    """Going by facts alone, for a card with no picture to compare."""
    if card.illustrator and namesake.illustrator:
        return credits_agree(card.illustrator, namesake.illustrator)
    # Basic Energy credits no illustrator, and keeps its design for years.
    years = [int(one.release_date[:4]) for one in (card, namesake) if one.release_date[:4].isdigit()]
    return card.category == "Energy" and len(years) == 2 and abs(years[0] - years[1]) <= _ENERGY_DESIGN_YEARS


def credits_agree(first: str, second: str) -> bool:
    """Whether two illustrators may be the same. An empty name is unknown."""
    return not (first and second) or _letters(first) == _letters(second)


@lru_cache(4096)
def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))

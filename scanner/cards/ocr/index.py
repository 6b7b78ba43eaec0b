"""Finding the known texts that resemble a free reading."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from scanner.cards.ocr.alphabet import BREAK
from scanner.vision.arrays import Array

_PAIRS = 1 << 16


class TextIndex:
    """Spellings by the pairs of neighbouring letters that they have."""

    def __init__(self, facts: Iterable[str], spell: Callable[[str], Iterable[str]]) -> None:
        """`facts` has one for each row, and `spell` gives the spellings in one. Rows that share it are spelt once."""
        groups = defaultdict(list)
        for row, fact in enumerate(facts):
            groups[fact].append(row)
        self._groups: dict[str, list[list[int]]] = defaultdict(list)
        for fact, rows in groups.items():
            for spelt in set(spell(fact)) - {""}:
                self._groups[spelt].append(rows)
        self._spellings = sorted(self._groups)
        self._lengths = np.array([len(spelt) + 1 for spelt in self._spellings], int)
        pairs = _pairs(BREAK.join(["", *self._spellings, ""]))
        self._owners = np.arange(len(self._spellings)).repeat(self._lengths)[np.argsort(pairs, kind="stable")]
        self._bounds = np.append(0, np.bincount(pairs, minlength=_PAIRS).cumsum())

    def like(self, spelt: str, count: int) -> list[str]:
        """The spellings that share the most pairs with this one, for their length."""
        pairs = set(_pairs(BREAK + spelt + BREAK).tolist())
        found = [self._owners[self._bounds[pair] : self._bounds[pair + 1]] for pair in pairs]
        shared = np.bincount(np.concatenate(found))
        close = np.flatnonzero(shared > shared.max(initial=0) // 2)
        likeness = shared[close] / (self._lengths[close] + len(pairs))
        return [self._spellings[index] for index in close[np.argsort(-likeness, kind="stable")[:count]].tolist()]

    def rows(self, spelt: str) -> list[int]:
        return [row for rows in self._groups.get(spelt, ()) for row in rows]


def _pairs(spelt: str) -> Array:
    letters = np.frombuffer(spelt.encode("latin-1"), np.uint8).astype(np.uint16)
    return np.asarray(letters[:-1] << 8 | letters[1:])

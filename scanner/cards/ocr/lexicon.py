"""The print of a catalogue's cards, spelt as the reader spells, and indexed."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from scanner.cards.ocr import printed
from scanner.cards.ocr.alphabet import BREAK, spelling
from scanner.cards.ocr.index import TextIndex
from scanner.catalog.card import Card, by_language
from scanner.catalog.catalog import Catalog

_LANGUAGE = re.compile(r"\|..=")
_LETTERS_IN_A_STRIP = 18
_ZERO = spelling("0")


@dataclass(frozen=True, slots=True)
class Spellings:
    """Of one card. Names and moves come with their languages."""

    names: tuple[tuple[str, str], ...] = ()
    moves: tuple[tuple[str, str], ...] = ()
    by_line: tuple[tuple[str, ...], ...] = ((), (), ())
    """For each `Line`, whatever it may say. Empty if that is unknown."""
    is_sideways: bool = False
    """Whether its name runs along a long edge."""


class Lexicon:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._spellings: dict[int, Spellings] = {}

    @cached_property
    def has_print(self) -> bool:
        """Whether any card is worth reading."""
        return any(map(printed.is_readable, map(self._catalog.card, range(len(self._catalog)))))

    def spellings(self, row: int) -> Spellings:
        if row not in self._spellings:
            card = self._catalog.card(row)
            self._spellings[row] = self._spelt(card) if printed.is_readable(card) else Spellings()
        return self._spellings[row]

    def rows_numbered(self, spelt: str) -> list[int]:
        """The cards that have this number and total, give or take zeros."""
        return self._rows_by_number.get(spelt.replace(_ZERO, ""), [])

    @cached_property
    def names(self) -> TextIndex:
        both = map("|".join, zip(self._catalog.fact("name"), self._catalog.fact("names"), strict=True))
        return TextIndex(both, lambda fact: _words(printed.name(_LANGUAGE.sub("\n", fact))))

    @cached_property
    def moves(self) -> TextIndex:
        return TextIndex(self._catalog.fact("moves"), lambda fact: _words(_LANGUAGE.sub("\n", f"|{fact}")))

    def _spelt(self, card: Card) -> Spellings:
        names = tuple((language, _words(text)[0]) for language, text in printed.names(card))
        moves = tuple((language, _words(text)[0]) for language, text in by_language(card.moves))
        number = printed.number(card)
        is_top_half = card.name.endswith("LEGEND") and any(
            other.set_id == card.set_id and other.number.zfill(3) > card.number.zfill(3)
            for other in self._catalog.namesakes(card)
        )
        numbers = () if number is None else (spelling(number),)
        by_line = _distinct(names), numbers, ("",) if is_top_half else _distinct(moves)
        return Spellings(names, moves, by_line, is_top_half or card.name.endswith("BREAK"))

    @cached_property
    def _rows_by_number(self) -> dict[str, list[int]]:
        numbers = "\n".join(map("/".join, zip(*map(self._catalog.fact, ("number", "printed_total")), strict=True)))
        rows = defaultdict(list)
        for row, spelt in enumerate(spelling(numbers).replace(_ZERO, "").split(BREAK)[: len(self._catalog)]):
            rows[spelt].append(row)
        return rows


def _words(lines: str) -> list[str]:
    return [spelt[:_LETTERS_IN_A_STRIP] for spelt in spelling(lines).split(BREAK)]


def _distinct(pairs: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
    return tuple({text for _, text in pairs})

"""What is printed on a card, going by its facts."""

import re

from scanner.catalog.card import Card, by_language

_CATEGORIES = ("Pokemon", "Pokémon", "Trainer", "Energy")
_UNPRINTED = re.compile(r" ?\(.*?\)|\uff08.*?\uff09| ?δ| L[EÉ]GEND\w*")
"""Also LEGEND, whose lettering the reader has never seen."""
_PADDED_SINCE, _JAPANESE_NUMBERS_SINCE = "2019-11", "2001-07"
_SETS_WITHOUT_A_TOTAL = re.compile(r"Promos$| Energy$")
_BASIC_ENERGY = re.compile("(Basic )?(Grass|Fire|Water|Lightning|Psychic|Fighting|Darkness|Metal|Fairy) Energy")
_ENERGY_HEADINGS = (
    "en=Energy|en=Basic Energy|fr=Énergie|fr=Énergie de base|de=Energie|de=Basis-Energie|"
    "it=Energia|it=Energia base|es=Energía|es=Energía Básica|pt=Energia|pt=Energia Básica"
)
"""A basic Energy card has a symbol for its type."""


def name(listed: str) -> str:
    return _UNPRINTED.sub("", listed)


def is_readable(card: Card) -> bool:
    """Whether its facts are those of a Pokémon card, whose layout the reader knows."""
    return card.category in _CATEGORIES and (bool(card.release_date) or card.is_japanese)


def is_facsimile(card: Card) -> bool:
    """Whether it copies its first printing, set symbol and number included."""
    return card.set_name.endswith("Classic Collection")


def names(card: Card) -> list[tuple[str, str]]:
    """(language, name) pairs. A Japanese card's English name isn't on it."""
    if _BASIC_ENERGY.fullmatch(card.name):
        return by_language(_ENERGY_HEADINGS)
    pairs = [("ja" if card.is_japanese else "en", card.name), *by_language(card.names)]
    return [(language, name(text)) for language, text in pairs if card.is_japanese == (language == "ja")]


def number(card: Card) -> str | None:
    """With its total and its zeros: 4/102, 004/091, TG04/TG30 or XY95. Empty if it has none, and None if unknown."""
    total = card.printed_total
    if not card.number or is_facsimile(card):
        return None
    if card.is_japanese:
        if "" < card.release_date < _JAPANESE_NUMBERS_SINCE:
            return ""
        return f"{card.number}/{total.zfill(3) if total else card.set_code}"
    if not total or _SETS_WITHOUT_A_TOTAL.search(card.set_name):
        return card.number
    prefix = card.number.rstrip("0123456789")
    if prefix.isalpha():
        return f"{card.number}/{prefix}{total}"
    digits = 3 if card.release_date >= _PADDED_SINCE else 1
    return f"{card.number.lstrip('0').zfill(digits)}/{total.zfill(digits)}"

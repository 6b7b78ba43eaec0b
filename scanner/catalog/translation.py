"""English names for Japanese cards, worked out from the facts that they share with English ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from scanner.catalog.card import Card, as_fact

_TRUSTED_SINCE = "2015"
"""TCGdex's names of older Japanese cards are often translated back from English, and so aren't what is printed."""
_SUFFIX = re.compile(r"(ex|EX|GX|VMAX|VSTAR|V|BREAK)$")


def translated(japanese: Sequence[Card], english: Sequence[Card]) -> list[Card]:
    """The Japanese cards with their `names`: the English one, and the species' where their own is in doubt."""
    trusted = [card for card in japanese if card.release_date >= _TRUSTED_SINCE and card.dex]
    twins = _commonest((_design(card), card.name) for card in english if card.dex and card.illustrator)
    by_name = _commonest((card.name, twins[_design(card)]) for card in trusted if _design(card) in twins)
    english_species, japanese_species = _species(english), _species(trusted)

    def names(card: Card) -> Iterable[tuple[str, str]]:
        species, own = japanese_species.get(card.dex, ""), card.name
        if species not in own and card.release_date < _TRUSTED_SINCE:
            own = species + _suffix(own)
            yield "ja", own
        if name := twins.get(_design(card)) or by_name.get(own):
            yield "en", name
        elif own == species + _suffix(own) and card.dex in english_species:
            yield "en", f"{english_species[card.dex]} {_suffix(own)}".strip()

    return [replace(card, names=as_fact(names(card))) for card in japanese]


def _design(card: Card) -> tuple[str, str, str]:
    return card.dex, card.hp, card.illustrator.casefold()


def _suffix(name: str) -> str:
    return found[0] if (found := _SUFFIX.search(name)) else ""


def _species(cards: Iterable[Card]) -> dict[str, str]:
    """The name of each Pokédex number."""
    return _commonest((card.dex, _SUFFIX.sub("", card.name).strip(" -")) for card in cards if card.dex.isdigit())


def _commonest[Key: Hashable](pairs: Iterable[tuple[Key, str]]) -> dict[Key, str]:
    counts: dict[Key, Counter[str]] = defaultdict(Counter)
    for key, text in pairs:
        counts[key][text] += 1
    return {key: texts.most_common(1)[0][0] for key, texts in counts.items()}

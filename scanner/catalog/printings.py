"""Knowing a card under another id. TCGdex renames ids, as when it gives a gallery a set of its own."""

import re
from collections.abc import Iterable, Sequence

from scanner.catalog.card import Card


def same_among(card: Card, namesakes: Iterable[Card]) -> Card | None:
    """The one with its number in its set. No two cards of the shipped catalogue pass for each other in this way."""
    return _only(card, [other for other in namesakes if _has_its_place(card, other)])


def successor(gone: Card, namesakes: Sequence[Card]) -> Card | None:
    """For a card whose id is no longer listed, so its set or its number may have changed too. None if in doubt."""
    return same_among(gone, namesakes) or _only(gone, [other for other in namesakes if _may_have_become(gone, other)])


def _has_its_place(card: Card, other: Card) -> bool:
    in_one_set = _agree(card.set_id, other.set_id) or _agree(card.set_name, other.set_name)
    return in_one_set and _agree(card.number, other.number)


def _may_have_become(gone: Card, other: Card) -> bool:
    if gone.release_date and other.release_date:
        is_one_release = gone.release_date == other.release_date
    else:  # Our CSV has no dates, but a gallery is named after its set.
        is_one_release = bool(gone.set_name) and other.set_name.startswith(gone.set_name)
    return is_one_release and (_agree(gone.number, other.number) or _agree(gone.tcgplayer_id, other.tcgplayer_id))


def _agree(fact: str, other: str) -> bool:
    """A blank is unknown. Ids are often renamed by padding a number with zeros."""
    return bool(fact) and _unpadded(fact) == _unpadded(other)


def _unpadded(fact: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", fact.casefold())


def _only(card: Card, fitting: list[Card]) -> Card | None:
    """A card of the user's own catalogue keeps its id. TCGdex's are the set's, a hyphen and the number."""
    # A Japanese card and an English one may agree in every fact that is compared, and are still two cards.
    fitting = [other for other in fitting if other.is_japanese == card.is_japanese]
    return fitting[0] if len(fitting) == 1 and _agree(card.id, f"{card.set_id}-{card.number}") else None

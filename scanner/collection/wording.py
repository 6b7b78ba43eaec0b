"""How the app and the command line write cards, sets and probabilities."""

import math

from scanner.catalog.card import JAPANESE_PREFIX, Card


def full_name(card: Card) -> str:
    """The English name leads, so that it is what stays when a line is cut short."""
    return card.name if card.english_name in ("", card.name) else f"{card.english_name} ({card.name})"


def set_title(set_id: str, set_name: str) -> str:
    """Says so if the set is Japanese, and gives its code, which its cards carry in Latin letters."""
    if not set_id.startswith(JAPANESE_PREFIX):
        return set_name
    code = f"Japanese {set_id.removeprefix(JAPANESE_PREFIX)}"
    return code if set_name in ("", set_id) else f"{code} {set_name}"


def short_set_title(card: Card) -> str:
    """For where there is little room, or no Japanese font."""
    return set_title(card.set_id, "" if card.is_japanese else card.set_name)


def percent(probability: float) -> str:
    """Rounded down, so that 100% means certain."""
    return f"{math.floor(round(probability * 100, 6))}%"

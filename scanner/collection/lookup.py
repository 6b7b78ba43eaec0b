"""Finding a card by what someone types."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from scanner.catalog.card import Card
from scanner.collection.wording import full_name, set_title


def plain(text: str) -> str:
    """Words with no case, accents, punctuation or leading zeros: `Flabébé 006/165` gives `flabebe 6 165`."""
    bare = re.sub("[\u0300-\u036f'\u2019]", "", unicodedata.normalize("NFKD", text.casefold()))
    bare = unicodedata.normalize("NFC", bare)  # A kana's voicing mark would split its word.
    return " ".join(re.findall(r"\w+", re.sub(r"(?<!\d)0+(?=\d)", "", bare)))


class Lookup:
    """Searches every card of a catalogue, with a hash or not. Make one for each catalogue, and share it."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self._cards = [(card, f" {_searched_text(card)} ") for card in cards]

    def search(self, query: str, limit: int = 20) -> list[Card]:
        """The cards whose name, set or number has every word. Words may be cut short, but not numbers."""
        words = plain(query).split()
        needles = [f" {word} " if word.isdigit() else f" {word}" for word in words]
        found = [card for card, text in self._cards if words and all(needle in text for needle in needles)]
        return sorted(found, key=lambda card: _closeness(card, words), reverse=True)[:limit]


def sets_meant(query: str, set_names: Mapping[str, str], held: Sequence[Card]) -> set[str]:
    """The ids of the sets whose whole name or id the query is. As mere words, `Base Set 2` also fits a number 2.

    Empty if it more likely means some of the `held` cards: by their whole name, or in any way if none is of the set.
    """
    words, typed = plain(query), query.strip().casefold()
    sets = {key for key, name in set_names.items() if words and (plain(name) == words or key.casefold() == typed)}
    if not sets or any(words in (plain(card.name), plain(card.english_name)) for card in held):
        return set()
    if any(card.set_id in sets for card in held):
        return sets
    return set() if any(words in plain(full_name(card)) or words == plain(card.number) for card in held) else sets


def _searched_text(card: Card) -> str:
    facts = full_name(card), set_title(card.set_id, card.set_name), card.set_code, card.id, card.printed_number
    return plain(" ".join(facts))


def _closeness(card: Card, words: list[str]) -> tuple[bool, ...]:
    is_typed_in_english = all(word.isascii() for word in words)
    name = plain(card.english_name if is_typed_in_english and card.english_name else card.name).split()
    numbers = [word for word in words if word[-1].isdigit()]
    return (
        plain(card.id).split() == words,
        not card.is_japanese,
        plain(card.number) in numbers[:1],
        plain(card.number) in words,
        set(name) <= set(words),
        any(part.startswith(words[0]) for part in name),
    )

"""The ids that updates have seen TCGdex rename. They are kept apart, since the shipped catalogue can't be changed."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from scanner import files, paths
from scanner.catalog import printings
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry
from scanner.errors import InputError


def record(cards: Iterable[Card], listed_ids: Collection[str]) -> dict[str, str]:
    """Notes which of the cards that TCGdex no longer lists have a new id. Gives those ids by the old ones."""
    by_id, listed = {card.id: card for card in cards}, defaultdict(list)
    for card in (card for card in by_id.values() if card.id in listed_ids):
        listed[card.name.casefold()].append(card)
    gone = [card for card in by_id.values() if card.id not in listed_ids]
    found = {old.id: new.id for old in gone if (new := printings.successor(old, listed[old.name.casefold()]))}
    earlier = _new_ids()
    new_ids = {old: found.get(new, new) for old, new in earlier.items() if old not in listed_ids} | found
    if new_ids != earlier:
        with files.replacing(paths.user_renames()) as partial:
            partial.write_text(json.dumps(new_ids, indent=0), "utf-8")
    return found


def applied(shipped: Catalog, added: list[Entry]) -> tuple[Catalog, list[Entry]]:
    """Both, with each renamed card's hash under its new id and facts, so that merging them lists it once."""
    if not (new_ids := _new_ids()):
        return shipped, added
    cards = {card.id: card for card in (*(entry.card for entry in added), *shipped)}

    def renamed(entry: Entry) -> Entry:
        return replace(entry, card=cards.get(new_ids.get(entry.card.id, ""), entry.card))

    entries: dict[str, Entry] = {}
    for entry in map(renamed, shipped.entries()):
        if entry.hash or entry.card.id not in entries:
            entries[entry.card.id] = entry
    return Catalog.of(entries.values(), shipped.hasher_version), list(map(renamed, added))


def _new_ids() -> dict[str, str]:
    file = paths.user_renames()
    if not files.exists(file):
        return {}
    try:
        return {old: str(new) for old, new in json.loads(file.read_bytes()).items()}
    except OSError, ValueError, AttributeError:
        raise InputError(f"{file}: can't be read; delete it, and the next update makes it again") from None

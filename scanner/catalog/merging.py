"""Adding cards to a catalogue. A catalogue never changes, so each function gives a new one."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from scanner.catalog import printings
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry, make_entry
from scanner.catalog.hashing import Hasher
from scanner.catalog.translation import translated
from scanner.errors import InputError
from scanner.vision.arrays import Pixels


def overlaid(catalog: Catalog, additions: Iterable[Entry]) -> Catalog:
    """A card that both have keeps the catalogue's facts, which may be newer, and takes any hash of the addition's.

    So does one that the catalogue has under another id. A card with no address for its picture takes the addition's.
    """
    entries = {entry.card.id: entry for entry in catalog.entries()}
    for addition in additions:
        card = addition.card
        if card.id not in entries:
            card = printings.same_among(card, catalog.namesakes(card)) or card
        known = entries.setdefault(card.id, addition)
        card = known.card if known.card.image_base else replace(known.card, image_base=addition.card.image_base)
        entries[card.id] = replace(addition if addition.hash else known, card=card)
    return Catalog.of(entries.values(), catalog.hasher_version)


def with_english_names(additions: list[Entry], catalog: Catalog) -> list[Entry]:
    """The additions, with names for the Japanese cards that the catalogue lacks.

    They are worked out at each merge and not stored, since a card's English printing comes out months after it.
    """
    new = [entry.card for entry in additions if not catalog.get(entry.card.id)]
    if not any(card.is_japanese for card in new):
        return additions
    cards = [*catalog, *new]
    japanese, english = [card for card in cards if card.is_japanese], [card for card in cards if not card.is_japanese]
    named = {card.id: card for card in translated(japanese, english)}
    return [replace(entry, card=named.get(entry.card.id, entry.card)) for entry in additions]


def under_own(catalog: Catalog, own: Catalog) -> Catalog:
    """As `overlaid`, but in another order, and quick for a few cards: only their namesakes are grouped again."""
    names = {(catalog.get(card.id) or card).name.casefold() for card in own}
    is_namesake = np.array([name.casefold() in names for name in catalog.table["name"].to_pylist()], bool)
    namesakes = overlaid(Catalog(catalog.table.filter(is_namesake), catalog.hasher_version), own.entries())
    return Catalog(catalog.table.filter(~is_namesake), catalog.hasher_version).joined(namesakes)


def with_named_crop(catalog: Catalog, card: Card | str, crop_rgb: Pixels, hasher: Hasher) -> Catalog:
    """Make a detection's crop known: as this card, or as a new card of this name. The picture is kept."""
    if isinstance(card, str):
        if not card.strip():
            raise InputError("The card needs a name")
        # Namesakes get different ids, and naming one crop again renames it.
        card = Card(f"own-{hashlib.sha256(crop_rgb.tobytes()).hexdigest()[:10]}", " ".join(card.split()))
    return Catalog.of([*catalog.entries(), make_entry(card, crop_rgb, hasher)], hasher.version)

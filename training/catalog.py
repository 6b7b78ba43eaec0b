"""Rebuild the shipped catalogues with the shipped hasher."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from scanner import paths
from scanner.catalog import storage
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry, make_entry
from scanner.catalog.folder import build_catalog
from scanner.catalog.hashing import Hasher
from scanner.vision.photos import read_photo
from training.facts import pictured_rows, read_cards


def japanese_entries(data: Path, cards: dict[str, Card], hasher: Hasher) -> list[Entry]:
    """Of the few that have a picture. Their folder's list has only ids, and the marks need a release date."""
    rows = [row for row in pictured_rows(data / "japanese") if row["id"] in cards]
    pictures = (read_photo(data / "japanese" / row["file"]) for row in rows)
    return [make_entry(cards[row["id"]], picture, hasher, False) for row, picture in zip(rows, pictures, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.catalog", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    data, hasher = parser.parse_args().data, Hasher()
    cards, english = read_cards(data), build_catalog(data / "cards", hasher, keep_pictures=False)
    pictured = [replace(entry, card=cards[entry.card.id]) for entry in english.entries()]
    entries = [*map(Entry, cards.values()), *pictured, *japanese_entries(data, cards, hasher)]
    storage.save(Catalog.of(entries, hasher.version), paths.SHIPPED_CATALOG)
    storage.save(build_catalog(paths.DEMO / "cards", hasher, keep_pictures=False), paths.DEMO_CATALOG)
    back = make_entry(Card("back", "Card back"), read_photo(data / "card-back.avif"), hasher)
    np.save(paths.CARD_BACK_HASH, np.frombuffer(back.hash or b"", np.uint64))


if __name__ == "__main__":
    main()

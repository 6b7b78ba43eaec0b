"""Rebuild the shipped catalogues with the shipped hasher."""

import argparse
from pathlib import Path

import numpy as np

from scanner import paths
from scanner.catalog import storage
from scanner.catalog.card import Card
from scanner.catalog.entries import make_entry
from scanner.catalog.folder import build_catalog
from scanner.catalog.hashing import Hasher
from scanner.vision.photos import read_photo


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.catalog", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    data, hasher = parser.parse_args().data, Hasher()
    storage.save(build_catalog(data / "cards", hasher, keep_pictures=False), paths.SHIPPED_CATALOG)
    storage.save(build_catalog(paths.DEMO / "cards", hasher, keep_pictures=False), paths.DEMO_CATALOG)
    back = make_entry(Card("back", "Card back"), read_photo(data / "card-back.avif"), hasher)
    np.save(paths.CARD_BACK_HASH, np.frombuffer(back.hash or b"", np.uint64))


if __name__ == "__main__":
    main()

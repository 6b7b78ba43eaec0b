"""Looks at cards whose identity is known, each with the shortlist that the pipeline makes for it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from scanner.cards.details import DetailReader
from scanner.cards.matching import compare_marks
from scanner.cards.ocr import printed
from scanner.cards.ocr.alphabet import spelling
from scanner.cards.ocr.reading import PrintReader
from scanner.cards.reader import Look, Reader
from scanner.cards.refiner import Refiner
from scanner.cards.results import DEFAULT_THRESHOLD
from scanner.cards.shortlist import Shortlist
from scanner.catalog import storage
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry
from scanner.catalog.folder import build_catalog
from scanner.catalog.hashing import Hasher
from scanner.catalog.marks import MarkReader
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.detection import Outline
from scanner.vision.photos import read_photo
from scanner.vision.pyramid import Pyramid
from scanner.vision.stopwatch import Stopwatch
from training.labels import read_labels
from training.ocr.real import labelled_cards
from training.pictures import HELD_OUT_SETS, Pictures
from training.synthesis import effects
from training.synthesis.closeups import nudged, one_card
from training.synthesis.studio import Studio

_UNPICTURED_SHARE, _UNPICTURED_JAPANESE_SHARE, _UNLISTED_SHARE = 0.22, 0.9, 0.04
_POOL_SHARES = {
    "any": 0.33,
    "sideways": 0.01,
    "held out": 0.25,
    "reprinted": 0.32,
    "japanese": 0.06,
    "other game": 0.03,
}
_OTHER_SCAN_SHARE = 0.75
_REAL_WEIGHT, _VARIED_WEIGHT = 3, 1 / 3


@dataclass(frozen=True, eq=False)
class Query:
    listed: Shortlist
    marks: Array
    is_right: Array
    """For each listed card. All false where the card is none of them."""
    weight: float = 1
    source: str = ""
    """Who took the photo, if it is one of the labelled ones."""


class Queries:
    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        hasher, print_reader = Hasher(), PrintReader()
        catalog = storage.load_default(hasher)
        self._reader = Reader(
            Refiner(), hasher, print_reader, DetailReader(print_reader), catalog, DEFAULT_THRESHOLD, 5
        )

    def synthetic(self, rng: Generator, count: int) -> Iterator[Query]:
        """Against a catalogue that lacks some pictures and some whole cards."""
        pictures, studio = self._pictures, Studio(self._pictures, rng)
        reader = replace(self._reader, catalog=_thinned(rng, self._reader.catalog))
        pools = self._pools()
        for kind in rng.choice(list(_POOL_SHARES), count, p=list(_POOL_SHARES.values())):
            card, picture = pictures.pictured[rng.choice(pools[kind])] if kind in pools else (None, None)
            if picture is None:
                picture = pictures.other_games[rng.integers(len(pictures.other_games) - 36)]
            yield from _photographed(studio, reader, picture, card.id if card else "")

    def other_game(self, rng: Generator, count: int) -> Iterator[Query]:
        """Against a small catalogue with no print to read."""
        folder, studio = self._pictures.data / "mtg" / "refs", Studio(self._pictures, rng)
        whole = build_catalog(folder, self._reader.hasher, keep_pictures=False)
        listed = [entry for entry in whole.entries() if rng.random() < 0.85]
        reader = replace(self._reader, catalog=Catalog.of(listed, whole.hasher_version))
        files = sorted(folder.glob("*.avif"))
        for index in rng.integers(len(files), size=count):
            yield from _photographed(studio, reader, read_photo(files[index]), files[index].stem)

    def real(self) -> Iterator[Query]:
        """Where the number couldn't be labelled, any card of that name counts as right."""
        reader = self._reader
        for photo, cards in labelled_cards(self._pictures.data):
            picture = Pyramid(photo)
            for outline, label in cards:
                name = spelling(label["name"])
                named = [reader.catalog.card(row) for row in reader.lexicon.names.rows(name)]
                named = [card for card in named if card.is_japanese == (label["language"] == "ja")]
                number = label["number"].replace("0", "")
                numbered = [card for card in named if (printed.number(card) or "").replace("0", "") == number != ""]
                if named and (look := _look(reader, picture, outline)):
                    query = _query(reader, look, look.distances, {card.id for card in numbered or named})
                    yield from [replace(query, weight=_REAL_WEIGHT)] * bool(query.is_right.any())

    def labelled(self, rng: Generator) -> tuple[list[Query], list[Query]]:
        """The evaluation photos' cards as they are; and small and blurred, against catalogues that lack pictures."""
        plain, varied = list[Query](), list[Query]()
        thinned = [replace(self._reader, catalog=_thinned(rng, self._reader.catalog)) for _ in range(2)]
        for photo, outline, card_id, source in _evaluation_cards(self._pictures.data):
            for index, reader in enumerate([self._reader, self._reader, self._reader, *thinned, *thinned]):
                scale = min(1, rng.uniform(130, 280) / max(quads.size_wh(outline))) if 0 < index < 5 else 1
                seen = Pyramid(photo).scaled(scale)
                seen = effects.jpeg(effects.blur(rng, seen, rng.uniform(0.4, 1)), 70) if scale < 1 else seen
                if look := _look(reader, Pyramid(seen), outline * scale):
                    query = replace(
                        _query(reader, look, look.distances, {card_id}),
                        source=source,
                        weight=_VARIED_WEIGHT if index else 1,
                    )
                    (varied if index else plain).append(query)
        return plain, varied

    def _pools(self) -> dict[str, Array]:
        catalog, cards = self._reader.catalog, [card for card, _ in self._pictures.pictured]
        shared = catalog.hashed_rows[np.bincount(catalog.art_groups)[catalog.art_groups] > 1]
        reprinted = {catalog.card(row).id for row in shared.tolist()}
        return {
            "any": np.arange(len(cards)),
            "held out": np.flatnonzero([card.set_id in HELD_OUT_SETS for card in cards]),
            "reprinted": np.flatnonzero([card.id in reprinted for card in cards]),
            "sideways": np.flatnonzero([card.name.endswith("BREAK") for card in cards]),
            "japanese": np.flatnonzero([card.is_japanese for card in cards]),
        }


def _evaluation_cards(data: Path) -> Iterator[tuple[Pixels, Quad, str, str]]:
    for folder in (data / "pokemon", data / "copies"):
        for label in read_labels(folder):
            if cards := [card for card in label["objects"] if card["id"] and card.keys() & {"corners", "box"}]:
                photo = read_photo(folder / label["file"])
                for card in cards:
                    outline = np.array(card["corners"], np.float32) if "corners" in card else quads.box(*card["box"])
                    yield photo, outline, card["id"], label["source"]


def _thinned(rng: Generator, catalog: Catalog) -> Catalog:
    def thinned(entry: Entry) -> Entry:
        share = _UNPICTURED_JAPANESE_SHARE if entry.card.is_japanese else _UNPICTURED_SHARE
        return Entry(entry.card) if rng.random() < share else entry

    listed = (entry for entry in catalog.entries() if rng.random() > _UNLISTED_SHARE)
    return Catalog.of(map(thinned, listed), catalog.hasher_version)


def _photographed(studio: Studio, reader: Reader, picture: Pixels, card_id: str) -> Iterator[Query]:
    """A photo of the catalogue's own picture is closer to it than one of a real card is, so it is moved away."""
    rng, catalog = studio.rng, reader.catalog
    corners, photo = one_card(studio, picture, (130, 800))
    if not (look := _look(reader, Pyramid(photo), nudged(rng, corners, 0.015))):
        return
    gaps = np.full(len(look.distances), rng.uniform(0, 50))
    is_other_scan = rng.random() < _OTHER_SCAN_SHARE
    if card_id in (ids := catalog.fact("id")) and (own := catalog.hash_indices[ids.index(card_id)]) >= 0:
        gaps[own] += rng.uniform(20, 75)
        if rng.random() < (0.12 if catalog.card(ids.index(card_id)).finishes.startswith("holo") else 0.02):
            gaps[own] += rng.uniform(50, 200)  # foil, or a poor scan
    distances = np.hypot(look.distances, gaps * is_other_scan).astype(np.uint16)
    query = _query(reader, look, distances, {card_id})
    query.marks[query.is_right] *= rng.uniform(0.75, 1) if is_other_scan else 1
    yield query


def _look(reader: Reader, picture: Pyramid, outline: Quad) -> Look | None:
    return reader.look(picture, Outline(outline, 1), Stopwatch())


def _query(reader: Reader, look: Look, distances: Array, right_ids: Collection[str]) -> Query:
    listed, _ = reader.shortlist([look.print], distances)
    marks = compare_marks(reader.catalog, listed, MarkReader(look.picture, look.corners))
    return Query(listed, marks, np.array([card.id in right_ids for card in listed.cards]))

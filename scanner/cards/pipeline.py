"""The scanner that the library, the command line and the app all use."""

import copy
import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from scanner.cards.details import DetailReader
from scanner.cards.doubles import distinct
from scanner.cards.finding import Finder
from scanner.cards.ocr.reading import PrintReader
from scanner.cards.reader import Reader
from scanner.cards.refiner import Refiner
from scanner.cards.results import DEFAULT_THRESHOLD, Scan
from scanner.cards.stream import Stream
from scanner.catalog import storage
from scanner.catalog.catalog import Catalog
from scanner.catalog.hashing import Hasher
from scanner.catalog.search import MAX_DISTANCE
from scanner.errors import InputError
from scanner.vision.photos import Photo, as_pixels
from scanner.vision.pyramid import Pyramid
from scanner.vision.stopwatch import Stopwatch


class Scanner:
    """Finds and names cards. It holds no state, so threads can share one, and it can be pickled."""

    def __init__(
        self,
        catalog: Catalog | str | os.PathLike[str] | None = None,
        threshold: int = DEFAULT_THRESHOLD,
        top_k: int = 5,
    ) -> None:
        """The default catalogue is Pokémon and the demo deck. No pictured card is named beyond `threshold` bits."""
        if not 0 <= threshold <= MAX_DISTANCE:
            raise InputError(f"The threshold must be from 0 to {MAX_DISTANCE} bits, not {threshold}")
        if top_k < 1:
            raise InputError(f"At least one candidate must be listed, not {top_k}")
        hasher = Hasher()
        if not isinstance(catalog, Catalog):
            catalog = storage.load_default(hasher) if catalog is None else storage.load(Path(catalog), hasher)
        self._finder, print_reader = Finder(), PrintReader()
        self._reader = Reader(Refiner(), hasher, print_reader, DetailReader(print_reader), catalog, threshold, top_k)

    @property
    def catalog(self) -> Catalog:
        return self._reader.catalog

    @property
    def hasher(self) -> Hasher:
        return self._reader.hasher

    def using(self, catalog: Catalog) -> Scanner:
        """A scanner for another catalogue, which shares this one's models."""
        other = copy.copy(self)
        other._reader = replace(self._reader, catalog=catalog)
        return other

    def within(self, set_ids: Collection[str]) -> Scanner:
        """A scanner that considers only these sets, or all of them if none is given."""
        return self.using(self.catalog.within(set_ids)) if set_ids else self

    def scan(self, photo: Photo) -> Scan:
        """Scan a path, an open file, a Pillow image or an RGB array. Raises InputError if it can't be read."""
        picture, watch = Pyramid(as_pixels(photo)), Stopwatch()
        with watch.stage("detect"):
            outlines = self._finder.in_photo(picture)
        detections = distinct(self._reader.read_all(picture, outlines, watch))
        return Scan(detections, (picture.width, picture.height), watch.total_ms, watch.stage_ms)

    def stream(self) -> Stream:
        """Start on a video or a camera."""
        return Stream(self._finder, self._reader)

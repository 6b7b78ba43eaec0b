"""The catalogues that one visitor scans with."""

from weakref import WeakKeyDictionary

from scanner import Card, Detection, InputError, Scanner
from scanner.catalog.catalog import Catalog
from scanner.catalog.merging import under_own, with_named_crop
from scanner.collection.lookup import Lookup
from scanner.collection.named import NamedCards
from scanner.ui import pictures
from scanner.ui.other_catalog import OtherCatalog

_lookups = WeakKeyDictionary[Catalog, Lookup]()


class Shelf:
    def __init__(self, default: Scanner) -> None:
        self.default = default
        self.named = NamedCards(default.hasher)
        self.other = OtherCatalog(default.hasher)
        self._ids_by_crop: dict[int, str] = {}
        self._made_from: tuple[Scanner, Catalog, Catalog] | None = None
        self._scanner = default
        self._thumbnails: dict[str, str | None] = {}

    @property
    def scanner(self) -> Scanner:
        """With the named cards laid over the catalogue in use. The same one until either changes."""
        base = self.other.catalog if self.other.catalog and self.other.is_used else self.default.catalog
        if self._made_from != (self.default, base, self.named.catalog):
            catalog = under_own(base, self.named.catalog) if self.named.catalog else base
            self._scanner = self.default if catalog is self.default.catalog else self.default.using(catalog)
            self._made_from, self._thumbnails = (self.default, base, self.named.catalog), {}
        return self._scanner

    def search(self, query: str, limit: int) -> list[Card]:
        catalog = self.scanner.catalog
        if catalog not in _lookups:
            _lookups[catalog] = Lookup(catalog)
        return _lookups[catalog].search(query, limit)

    def name(self, detection: Detection, card: Card | str) -> None:
        hasher = self.default.hasher
        added = with_named_crop(Catalog.of([], hasher.version), card, detection.crop, hasher)
        self.named.add(added)
        self._ids_by_crop[hash(detection.crop.tobytes())] = added.card(0).id

    def has_named(self, detection: Detection) -> bool:
        return bool(self.named.catalog.get(self._ids_by_crop.get(hash(detection.crop.tobytes()), "")))

    def picture_uri(self, card: Card) -> str | None:
        """The official picture, or else the one that the visitor gave."""
        return pictures.official_uri(card) or self.own_picture_uri(card)

    def own_picture_uri(self, card: Card) -> str | None:
        if card.id not in self._thumbnails:
            table = self.scanner.catalog.table
            row = table["id"].index(card.id).as_py()
            picture = table["picture"][row].as_py() if row >= 0 else None
            try:
                self._thumbnails[card.id] = picture and pictures.thumbnail_uri(picture)
            except InputError:
                self._thumbnails[card.id] = None
        return self._thumbnails[card.id]

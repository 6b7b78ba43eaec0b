"""Everything that belongs to one browser tab."""

import weakref
from collections.abc import Sequence

from scanner import Detection, Scanner
from scanner.cards.results import DEFAULT_THRESHOLD
from scanner.collection.collection import Collection
from scanner.collection.totals import Prices
from scanner.ui.album import Album, Room
from scanner.ui.cards.album import CardAlbum
from scanner.ui.cards.feed import CardFeed
from scanner.ui.cards.reel import CardReel
from scanner.ui.feed import Camera, Feed
from scanner.ui.finders.logos import LogoSearch
from scanner.ui.finders.set import SetGame
from scanner.ui.finders.waldo import Puzzle
from scanner.ui.locker import Locker
from scanner.ui.shelf import Shelf


class Visitor:
    """The camera's thread reads this while the page writes it, so values are replaced whole, never edited."""

    def __init__(self, default_scanner: Scanner) -> None:
        self.shelf = Shelf(default_scanner)
        self.full_scanner = default_scanner
        self.scanner = default_scanner
        """Narrowed to the chosen sets."""
        self.set_ids: tuple[str, ...] = ()
        self.threshold = DEFAULT_THRESHOLD
        self.collection = Collection()
        self.prices: Prices = {}
        self.wants_prices = False
        """From the request until they have arrived, failed or been cancelled."""
        self.lockers = Locker("collection", self.collection), Locker("named-cards", self.shelf.named)
        room = Room()
        self.album = CardAlbum(self.collection, room)
        self.reel = CardReel(self.collection, self.album.live_halves)
        me = weakref.proxy(self)  # with no cycle, a closed tab's memory is freed at once
        self.camera = Camera("Camera", lambda: CardFeed(me.collection, lambda: (me.scanner, me.threshold)))
        self.set_game, self.puzzles, self.logos = SetGame(room), Album[Puzzle](room), LogoSearch(room)
        self.cameras: tuple[Camera[Feed], ...] = self.camera, self.set_game.camera, self.logos.camera

    @property
    def is_restored(self) -> bool:
        """Whether the browser has said what it has stored."""
        return all(locker.has_heard for locker in self.lockers)

    @property
    def is_live(self) -> bool:
        return any(camera.is_live for camera in self.cameras)

    @property
    def unread(self) -> list[Detection]:
        """The cards of this visit that have got no name, from the scanner or by hand."""
        counters = [one.counter for one in (self.camera.feed, *self.reel.videos) if one]
        filmed = [one for counter in counters for one in reversed(counter.unread_sights.values())]
        pictured = [one for photo in self.album.photos for one in photo.last_scan.at(self.threshold).detections]
        return [one for one in (*filmed, *pictured) if not one.card and not self.shelf.has_named(one)]

    def choose_sets(self, set_ids: Sequence[str]) -> None:
        full_scanner = self.shelf.scanner
        known = tuple(set_id for set_id in set_ids if set_id in full_scanner.catalog.sets)
        if full_scanner is not self.full_scanner or known != self.set_ids:
            self.full_scanner, self.scanner, self.set_ids = full_scanner, full_scanner.within(known), known

    def refresh(self) -> None:
        """Takes up any change on the shelf."""
        self.choose_sets(self.set_ids)
        self.collection.follow(self.shelf.default.catalog)

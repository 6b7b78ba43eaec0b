"""Everything that belongs to one browser tab."""

from collections.abc import Sequence

from scanner import Scanner
from scanner.cards.results import DEFAULT_THRESHOLD
from scanner.ui.album import Album
from scanner.ui.feed import Feed


class Visitor:
    """The camera's thread reads this while the page writes it, so values are replaced whole, never edited."""

    def __init__(self, full_scanner: Scanner) -> None:
        self.full_scanner = full_scanner
        self.scanner = full_scanner
        """Narrowed to the chosen sets."""
        self.set_ids: tuple[str, ...] = ()
        self.threshold = DEFAULT_THRESHOLD
        self.album = Album()
        self.feed: Feed | None = None
        """The camera's current run, or its last."""

    @property
    def is_live(self) -> bool:
        return self.feed is not None and self.feed.is_running

    def start_feed(self) -> Feed:
        """Begins a new run of the camera."""
        self.feed = Feed()
        return self.feed

    def stop_feed(self) -> None:
        if self.feed:
            self.feed.stop()

    def choose_sets(self, set_ids: Sequence[str]) -> None:
        if tuple(set_ids) != self.set_ids:
            self.scanner, self.set_ids = self.full_scanner.within(set_ids), tuple(set_ids)

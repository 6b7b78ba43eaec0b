"""A run of the camera that names cards, and counts them into the collection."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from scanner import Scan, Scanner
from scanner.cards.annotation import markings
from scanner.collection.collection import Collection
from scanner.collection.counting import Counter
from scanner.ui.feed import Feed, Sight
from scanner.vision.arrays import Pixels


@dataclass(frozen=True)
class Reading:
    """How things stand after a frame."""

    scan: Scan
    last_sight: Scan | None
    """The latest scan with a card in it, so that one can put a card down and still read about it."""
    scanner: Scanner


class CardFeed(Feed):
    def __init__(
        self,
        collection: Collection,
        scanner_and_threshold: Callable[[], tuple[Scanner, int]],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(clock)
        self.reading: Reading | None = None
        self.counter = Counter()
        """One for the whole run, so that a card in view doesn't count again when the sets or the catalogue change."""
        self._collection, self._scanner_and_threshold = collection, scanner_and_threshold

    def _look(self, frame_rgb: Pixels, seconds: float) -> Sight:
        scanner, threshold = self._scanner_and_threshold()
        if self._needs_new_stream(scanner):
            self._stream = scanner.stream()
            self.counter.forget_tracks()
        scan = self._stream.scan(frame_rgb, seconds).at(threshold)
        if self.is_running:
            self._collection.add_live(self.counter.update(scan, seconds))
        earlier = self.reading.last_sight if self.reading and self.reading.scanner is scanner else None
        self.reading = Reading(scan, scan if scan.detections else earlier, scanner)
        return Sight(markings(scan), scan.ms, scan.stage_ms)

"""One run of a camera, whichever way its frames arrive."""

import logging
import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean

from scanner import Scan, Scanner, Stream
from scanner.collection import counting
from scanner.collection.collection import Collection
from scanner.vision.arrays import Pixels

STALL_SECONDS = 8
_FRAMES_AVERAGED = 30
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reading:
    """How things stand after a frame. Times are means over the last few."""

    scan: Scan
    last_sight: Scan | None
    """The latest scan with a card in it, so that one can put a card down and still read about it."""
    scanner: Scanner
    fps: float
    ms: float
    stage_ms: dict[str, float]


class Feed:
    """Counts what it sees into the collection. One thread calls `scan`, and any other may read the rest."""

    def __init__(
        self, collection: Collection, threshold: Callable[[], int], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.reading: Reading | None = None
        self.counter = counting.Counter()
        """One for the whole run, so that a card in view doesn't count again when the sets or the catalogue change."""
        self._collection, self._threshold = collection, threshold
        self._clock = clock
        self._heard_at = clock()
        self._stopped_at: float | None = None
        self._failure: str | None = None
        self._stream: Stream | None = None
        self._recent: deque[tuple[float, float, dict[str, float]]] = deque(maxlen=_FRAMES_AVERAGED)

    @property
    def is_running(self) -> bool:
        return self._stopped_at is None

    @property
    def problem(self) -> str | None:
        if (self._stopped_at or self._clock()) - self._heard_at < STALL_SECONDS:
            return self._failure
        if self.reading or self._failure:
            return "The camera stopped sending pictures. Stop it and start it again."
        return "No picture arrived from the camera."

    def stop(self) -> None:
        self._stopped_at = self._stopped_at or self._clock()

    def scan(self, frame_rgb: Pixels, scanner: Scanner) -> Scan | None:
        """None if it failed. Never raises, since that would freeze the video without a word."""
        self._heard_at = self._clock()
        try:
            self.reading = self._read(frame_rgb, scanner, self._heard_at)
        except Exception as error:
            if not self._failure:
                _log.exception("Scanning a frame failed")
            self._failure, self._stream = f"Scanning failed ({type(error).__name__}). The app's log says why.", None
            return None
        self._failure = None
        return self.reading.scan

    def _read(self, frame_rgb: Pixels, scanner: Scanner, seconds: float) -> Reading:
        previous = self.reading if self.reading and self.reading.scanner is scanner else None
        if not (previous and self._stream):
            self._stream = scanner.stream()
            self.counter.forget_tracks()
        scan = self._stream.scan(frame_rgb, seconds)
        if self.is_running:
            self._collection.add_live(self.counter.update(scan.at(self._threshold()), seconds))
        self._recent.append((seconds, scan.ms, scan.stage_ms))
        times, totals, stages = zip(*self._recent, strict=True)
        stage_sums = Counter[str]()
        for stage_ms in stages:
            stage_sums.update(stage_ms)
        return Reading(
            scan,
            last_sight=scan if scan.detections else previous.last_sight if previous else None,
            scanner=scanner,
            fps=(len(times) - 1) / (seconds - times[0]) if seconds > times[0] else 0,
            ms=fmean(totals),
            stage_ms={stage: total / len(times) for stage, total in stage_sums.items()},
        )

"""A page's camera and each run of it, whichever way the frames arrive and whatever is looked for in them."""

import logging
import time
from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from scanner.vision.arrays import Pixels
from scanner.vision.drawing import Marking

STALL_SECONDS = 8
_FRAMES_AVERAGED = 30
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sight:
    """What came of one frame."""

    markings: Sequence[Marking]
    ms: float
    stage_ms: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Pace:
    """Times are means over the last few frames."""

    size_wh: tuple[int, int]
    fps: float
    ms: float
    stage_ms: dict[str, float]


class Feed(ABC):
    """One run of a camera. One thread calls `scan`, and any other may read the rest."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._heard_at = clock()
        self._stopped_at: float | None = None
        self._failure: str | None = None
        self._settings: object = None
        self._size_wh = (0, 0)
        self._recent: deque[tuple[float, Sight]] = deque(maxlen=_FRAMES_AVERAGED)

    @property
    def is_running(self) -> bool:
        return self._stopped_at is None

    @property
    def has_scanned(self) -> bool:
        return bool(self._recent)

    @property
    def pace(self) -> Pace | None:
        if not self._recent:
            return None
        times, sights = zip(*self._recent.copy(), strict=True)
        stage_sums = Counter[str]()
        for sight in sights:
            stage_sums.update(sight.stage_ms)
        return Pace(
            self._size_wh,
            fps=(len(times) - 1) / (times[-1] - times[0]) if times[-1] > times[0] else 0,
            ms=fmean(sight.ms for sight in sights),
            stage_ms={stage: total / len(times) for stage, total in stage_sums.items()},
        )

    @property
    def problem(self) -> str | None:
        if (self._stopped_at or self._clock()) - self._heard_at < STALL_SECONDS:
            return self._failure
        if self.has_scanned or self._failure:
            return "The camera stopped sending pictures. Stop it and start it again."
        return "No picture arrived from the camera."

    def stop(self) -> None:
        self._stopped_at = self._stopped_at or self._clock()

    def scan(self, frame_rgb: Pixels) -> Sequence[Marking]:
        """What to draw on the frame. Never raises, since that would freeze the video without a word."""
        self._heard_at = self._clock()
        try:
            sight = self._look(frame_rgb, self._heard_at)
        except Exception as error:
            if not self._failure:
                _log.exception("Scanning a frame failed")
            self._failure, self._settings = f"Scanning failed ({type(error).__name__}). The app's log says why.", None
            return ()
        self._failure, self._size_wh = None, (frame_rgb.shape[1], frame_rgb.shape[0])
        self._recent.append((self._heard_at, sight))
        return sight.markings

    @abstractmethod
    def _look(self, frame_rgb: Pixels, seconds: float) -> Sight: ...

    def _needs_new_stream(self, settings: object) -> bool:
        """At the first frame, after a failure, and when what the stream is made from has changed."""
        before, self._settings = self._settings, settings
        return before != settings


class Camera[AnyFeed: Feed]:
    def __init__(self, page: str, new_feed: Callable[[], AnyFeed]) -> None:
        self.page = page
        """The title of the one page on which it runs."""
        self._feed: AnyFeed | None = None
        self._new_feed = new_feed

    @property
    def feed(self) -> AnyFeed | None:
        """The current run, or the last."""
        return self._feed

    @property
    def is_live(self) -> bool:
        return self.feed is not None and self.feed.is_running

    def start(self) -> AnyFeed:
        self._feed = self._new_feed()
        return self._feed

    def stop(self) -> None:
        if self.feed:
            self.feed.stop()

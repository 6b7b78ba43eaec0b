"""The videos that one visitor has uploaded to a page."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from scanner import InputError
from scanner.ui.album import Upload
from scanner.vision.video import Frame, read_video

_MAX_FRAMES_A_MINUTE = 60 * 60


class TooLongError(InputError):
    """Where a video states its length, this comes within its first frames."""


@dataclass
class Video:
    name: str
    progress: float = 0
    problem: str | None = None

    def frames(self, upload: Upload, max_minutes: float) -> Iterator[Frame]:
        """Keeps `progress` up to date. Raises InputError."""
        max_frames = round(max_minutes * _MAX_FRAMES_A_MINUTE)
        with closing(read_video(upload.open())) as frames:
            for frame in frames:
                if frame.seconds > max_minutes * 60 * (frame.progress or 1) or frame.number > max_frames:
                    raise TooLongError(f"{self.name}: over the limit of {max_minutes} minutes or {max_frames:,} frames")
                self.progress = frame.progress or 0
                yield frame


class Reel[AnyVideo: Video]:
    """Works a frame at a time, so a page that is interrupted goes on where it was. No upload is kept."""

    def __init__(self) -> None:
        self.videos: list[AnyVideo] = []
        """The latest batch."""
        self._waiting: deque[tuple[AnyVideo, Iterator[None]]] = deque()
        self._lock = threading.Lock()

    @property
    def current(self) -> AnyVideo | None:
        with self._lock:
            return self._waiting[0][0] if self._waiting else None

    def queue(self, video: AnyVideo, steps: Iterator[None]) -> None:
        """Each of `steps` scans one frame."""
        with self._lock:
            self.videos = [*self.videos, video] if self._waiting else [video]
            self._waiting.append((video, steps))

    def scan_next_frame(self) -> None:
        with self._lock:
            try:
                if self._waiting:
                    next(self._waiting[0][1])
            except StopIteration:
                self._waiting.popleft()

    def cancel(self) -> None:
        """Unfinished videos leave nothing behind, so they count in full if they come again."""
        with self._lock:
            self.videos = self.videos[: len(self.videos) - len(self._waiting)]
            self._waiting.clear()

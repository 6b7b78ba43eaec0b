"""The videos that one visitor has uploaded."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field

from scanner import Detection, InputError, Scanner
from scanner.collection import sources
from scanner.collection.collection import Collection
from scanner.collection.counting import Counter
from scanner.ui.album import Upload
from scanner.vision.video import read_video

MAX_MINUTES = 10
_MAX_FRAMES = MAX_MINUTES * 60 * 60


@dataclass
class Video:
    name: str
    counter: Counter = field(default_factory=Counter)
    counted: dict[str, Detection] = field(default_factory=dict)
    progress: float = 0
    is_repeat: bool = False
    problem: str | None = None


class Reel:
    """Works a frame at a time, so a page that is interrupted goes on where it was. No file is kept."""

    def __init__(self, collection: Collection) -> None:
        self.videos: list[Video] = []
        """The latest batch."""
        self._collection = collection
        self._waiting: deque[tuple[Video, Iterator[None]]] = deque()
        self._lock = threading.Lock()

    @property
    def current(self) -> Video | None:
        with self._lock:
            return self._waiting[0][0] if self._waiting else None

    def add(self, uploads: Iterable[Upload], scanner: Scanner, threshold: int) -> None:
        with self._lock:
            if not self._waiting:
                self.videos = []
            for upload in uploads:
                video = Video(upload.name)
                self.videos.append(video)
                self._waiting.append((video, _steps(video, upload, scanner, threshold, self._collection)))

    def scan_next_frame(self) -> None:
        with self._lock:
            try:
                if self._waiting:
                    next(self._waiting[0][1])
            except StopIteration:
                self._waiting.popleft()

    def cancel(self) -> None:
        """Unfinished videos add nothing, so they count in full if they come again."""
        with self._lock:
            self.videos = self.videos[: len(self.videos) - len(self._waiting)]
            self._waiting.clear()


def _steps(video: Video, upload: Upload, scanner: Scanner, threshold: int, collection: Collection) -> Iterator[None]:
    file = upload.open()
    source_id, stream = sources.video_id(file), scanner.stream()
    video.is_repeat = collection.has_counted(source_id)
    if video.is_repeat:
        return
    try:
        with closing(read_video(file)) as frames:
            for frame in frames:
                # Where the length is known, this shows within the first frames.
                if frame.seconds > MAX_MINUTES * 60 * (frame.progress or 1) or frame.number > _MAX_FRAMES:
                    video.counted = {}
                    raise InputError(f"{video.name}: over the limit of {MAX_MINUTES} minutes or {_MAX_FRAMES:,} frames")
                video.counted |= video.counter.update(
                    stream.scan(frame.rgb, frame.seconds).at(threshold), frame.seconds
                )
                video.progress = frame.progress or 0
                yield
    except InputError as error:  # what came before a break stays counted
        video.problem = str(error)
    if video.counted:
        collection.add_once(source_id, video.counted.values())

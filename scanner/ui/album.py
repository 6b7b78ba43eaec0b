"""The photos that one visitor has scanned on a page."""

import io
import threading
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any
from weakref import WeakSet

from scanner import InputError
from scanner.ui import pictures
from scanner.ui.markup import counted
from scanner.vision.arrays import Pixels
from scanner.vision.photos import read_photo

MAX_MEGABYTES = 300
_DISPLAY_SIDE = 1400


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes = field(repr=False)
    is_sample: bool = False
    """Not the visitor's own cards, so they are counted only on request."""

    @cached_property
    def digest(self) -> str:
        return sha256(self.content).hexdigest()

    def open(self) -> io.BytesIO:
        file = io.BytesIO(self.content)
        file.name = self.name
        return file

    def pixels(self) -> Pixels:
        return read_photo(self.open())


class Photo:
    """Keeps the file, to read it again, and a small copy to show. The full pixels are let go."""

    def __init__(self, upload: Upload, pixels: Pixels) -> None:
        self.upload = upload
        self.size_wh = pixels.shape[1], pixels.shape[0]
        self._display_jpeg = pictures.jpeg(pictures.shrunk(pixels, _DISPLAY_SIDE), quality=92)

    @property
    def size_bytes(self) -> int:
        return len(self.upload.content) + len(self._display_jpeg)

    @property
    def uri(self) -> str:
        return pictures.data_uri(self._display_jpeg, "jpeg")

    def display_copy(self) -> Pixels:
        return read_photo(io.BytesIO(self._display_jpeg))


class Room:
    """The limit that one tab's albums share."""

    def __init__(self) -> None:
        self.albums: WeakSet[Album[Any]] = WeakSet()

    def check(self, upload: Upload) -> None:
        taken = sum(photo.size_bytes for album in self.albums for photo in album.photos)
        if taken + len(upload.content) > MAX_MEGABYTES * 10**6:
            cure = "clear them here or on another page"
            raise InputError(f"{upload.name}: no room, as a tab holds {MAX_MEGABYTES} MB of photos; {cure}")


class Album[AnyPhoto: Photo]:
    """Uploads wait in a queue, so a page that is interrupted halfway through a batch loses none."""

    def __init__(self, room: Room | None = None) -> None:
        self.photos: list[AnyPhoto] = []
        """The latest batch first. The same file is never here twice."""
        self.problems: list[str] = []
        """A line for each file of the latest batch that was left out."""
        self.waiting: deque[Upload] = deque()
        self.batches = 0
        self._next_place = 0
        self._room = room or Room()
        self._room.albums.add(self)
        # An interrupted run of the page finishes its photo while the next run starts.
        self._lock = threading.RLock()

    def add(self, uploads: Iterable[Upload]) -> None:
        with self._lock:
            if not self.waiting:
                self.problems, self._next_place = [], 0
            self.waiting.extend(uploads)
            self.batches += 1

    def open_next(self, scan: Callable[[Upload, Pixels], AnyPhoto]) -> AnyPhoto | None:
        """None if nothing waits or the file is left out. One that is here already isn't scanned again."""
        with self._lock:
            if not self.waiting:
                return None
            upload = self.waiting[0]
            try:
                photo = next((one for one in self.photos if one.upload.digest == upload.digest), None)
                if not photo:
                    self._room.check(upload)
                    photo = scan(upload, upload.pixels())
            except InputError as error:
                self.problems.append(str(error))
                return None
            else:
                self._place(photo)
                return photo
            finally:
                self.waiting.popleft()

    def cancel(self) -> None:
        """The photos that are scanned already stay."""
        with self._lock:
            if self.waiting:
                self.problems.append(f"Cancelled, with {counted(len(self.waiting), 'photo')} not scanned.")
            self.waiting.clear()

    def clear(self) -> None:
        with self._lock:
            self.photos, self.problems, self._next_place = [], [], 0
            self.waiting.clear()

    def _place(self, photo: AnyPhoto) -> None:
        batch, older = self.photos[: self._next_place], self.photos[self._next_place :]
        if photo not in batch:
            self.photos = [*batch, photo, *(other for other in older if other is not photo)]
            self._next_place += 1

"""The photos that one visitor has scanned on a page."""

import io
import threading
from collections import deque
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any
from weakref import WeakSet

from scanner import InputError
from scanner.ui import pictures
from scanner.ui.markup import counted
from scanner.vision import live_photos
from scanner.vision.arrays import Pixels
from scanner.vision.photos import count_pages, page_name, read_photo

MAX_MEGABYTES = 300
MAX_PAGES = 500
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

    def pages(self) -> list[Upload]:
        """An upload for each page, or else this one. Raises InputError for too many."""
        try:
            count = count_pages(self.open(), at_most=MAX_PAGES + 1)
        except InputError:  # Reading it says why, in its turn.
            count = 1
        if count > MAX_PAGES:
            raise InputError(f"{self.name}: over the limit of {MAX_PAGES} pages")
        numbers = range(1, count + 1)
        return (
            [self]
            if count == 1
            else [_Page(page_name(self.name, n), self.content, whole=self, number=n) for n in numbers]
        )

    def is_clip_of(self, stills: Container[str]) -> bool:
        """Whether it is the clip of a Live Photo whose pair name is among these."""
        return live_photos.pair_name(self.name) in stills and live_photos.is_clip(self.name, self.open())


@dataclass(frozen=True, kw_only=True)
class _Page(Upload):
    whole: Upload
    number: int

    @cached_property
    def digest(self) -> str:
        return f"{self.whole.digest}-{self.number}"

    def pixels(self) -> Pixels:
        return read_photo(self.whole.open(), self.number)


class Photo:
    """Keeps the file, to read it again, and a small copy to show. The full pixels are let go."""

    def __init__(self, upload: Upload, pixels: Pixels) -> None:
        self.upload = upload
        self.size_wh = pixels.shape[1], pixels.shape[0]
        self._display_jpeg = pictures.jpeg(pictures.shrunk(pixels, _DISPLAY_SIDE), quality=92)

    @property
    def size_bytes(self) -> int:
        """Without the file, which its pages share."""
        return len(self._display_jpeg)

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
        photos = [photo for album in self.albums for photo in album.photos]
        files = {id(one.content): len(one.content) for one in (upload, *(photo.upload for photo in photos))}
        if sum(files.values()) + sum(photo.size_bytes for photo in photos) > MAX_MEGABYTES * 10**6:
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
            batch = list(uploads)
            stills = live_photos.stills(
                one.name for one in (*batch, *self.waiting, *(one.upload for one in self.photos))
            )
            for upload in batch:
                try:
                    if upload.is_clip_of(stills):
                        self.problems.append(f"{upload.name}: left out, as the clip of a Live Photo that is here")
                    else:
                        self.waiting.extend(upload.pages())
                except InputError as error:
                    self.problems.append(str(error))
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

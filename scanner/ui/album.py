"""The photos that one visitor has scanned."""

import io
import threading
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from scanner import InputError, Scan, Scanner
from scanner.collection import sources
from scanner.collection.collection import Collection
from scanner.ui import pictures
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
    """Keeps the file, to search other sets later, and a small copy to draw on. The full pixels are let go."""

    def __init__(self, upload: Upload, scanner: Scanner) -> None:
        pixels = upload.pixels()
        self.upload = upload
        self.id = sources.photo_id(pixels)
        self.is_repeat = False
        """Whether it had been counted before its latest upload."""
        self._scanned = scanner, scanner.scan(pixels)
        self._display_jpeg = pictures.jpeg(pictures.shrunk(pixels, _DISPLAY_SIDE), quality=92)

    @property
    def last_scan(self) -> Scan:
        return self._scanned[1]

    @property
    def size_bytes(self) -> int:
        crops = sum(detection.crop.nbytes for detection in self.last_scan.detections)
        return len(self.upload.content) + len(self._display_jpeg) + crops

    def display_copy(self) -> Pixels:
        return read_photo(io.BytesIO(self._display_jpeg))

    def scan(self, scanner: Scanner) -> Scan:
        """Scans again only if the scanner isn't the last one used."""
        if self._scanned[0] is not scanner:
            self._scanned = scanner, scanner.scan(self.upload.pixels())
        return self.last_scan


class Album:
    """Uploads wait in a queue, so a page that is interrupted halfway through a batch loses none."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self.photos: list[Photo] = []
        """The latest batch first. The same file is never here twice."""
        self.problems: list[str] = []
        """A line for each file of the latest batch that was left out."""
        self.waiting: deque[Upload] = deque()
        self.batches = 0
        self._next_place = 0
        # An interrupted run of the page finishes its photo while the next run starts.
        self._lock = threading.Lock()

    def add(self, uploads: Iterable[Upload]) -> None:
        with self._lock:
            if not self.waiting:
                self.problems, self._next_place = [], 0
            self.waiting.extend(uploads)
            self.batches += 1

    def scan_next(self, scanner: Scanner, threshold: int) -> None:
        """The only time that a photo's cards are counted without being asked for."""
        with self._lock:
            if not self.waiting:
                return
            try:
                photo = self._photo_of(self.waiting[0], scanner)
                self._place(photo)
                if not self.waiting[0].is_sample:
                    photo.is_repeat = self._collection.has_counted(photo.id)
                    self._collection.add_once(photo.id, photo.scan(scanner).at(threshold).detections)
            except InputError as error:
                self.problems.append(str(error))
            finally:
                self.waiting.popleft()

    def clear(self) -> None:
        with self._lock:
            self.photos, self.problems, self._next_place = [], [], 0
            self.waiting.clear()

    def _photo_of(self, upload: Upload, scanner: Scanner) -> Photo:
        for photo in self.photos:
            if photo.upload.digest == upload.digest:
                return photo
        if sum(photo.size_bytes for photo in self.photos) + len(upload.content) > MAX_MEGABYTES * 10**6:
            raise InputError(f"{upload.name}: no room, as the page holds {MAX_MEGABYTES} MB; clear the photos first")
        return Photo(upload, scanner)

    def _place(self, photo: Photo) -> None:
        batch, older = self.photos[: self._next_place], self.photos[self._next_place :]
        if photo not in batch:
            self.photos = [*batch, photo, *(other for other in older if other is not photo)]
            self._next_place += 1

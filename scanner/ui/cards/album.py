"""Photos of cards, which count into the collection."""

from scanner import InputError, Scan, Scanner
from scanner.collection import sources
from scanner.collection.collection import Collection
from scanner.ui.album import Album, Photo, Room, Upload
from scanner.ui.cards.live_halves import LiveHalves
from scanner.vision.arrays import Pixels


class CardPhoto(Photo):
    def __init__(self, upload: Upload, pixels: Pixels, scanner: Scanner) -> None:
        super().__init__(upload, pixels)
        self.id = sources.photo_id(pixels)
        self.is_repeat = False
        """Whether it had been counted before its latest upload."""
        self._scanned = scanner, scanner.scan(pixels)

    @property
    def last_scan(self) -> Scan:
        return self._scanned[1]

    @property
    def size_bytes(self) -> int:
        return super().size_bytes + sum(detection.crop.nbytes for detection in self.last_scan.detections)

    def scan(self, scanner: Scanner) -> Scan:
        """Scans again only if the scanner isn't the last one used."""
        if self._scanned[0] is not scanner:
            self._scanned = scanner, scanner.scan(self.upload.pixels())
        return self.last_scan


class CardAlbum(Album[CardPhoto]):
    def __init__(self, collection: Collection, room: Room | None = None) -> None:
        super().__init__(room)
        self._collection = collection
        self.live_halves = LiveHalves(collection)

    def scan_next(self, scanner: Scanner, threshold: int) -> None:
        """The only time that a photo's cards are counted without being asked for."""
        with self._lock:
            is_sample = bool(self.waiting) and self.waiting[0].is_sample
            photo = self.open_next(lambda upload, pixels: CardPhoto(upload, pixels, scanner))
            if photo and not is_sample:
                photo.is_repeat = self._collection.has_counted(photo.id)
                if problem := self.live_halves.note_photo(photo.upload, photo.id):
                    self.problems.append(problem)
                    return
                try:
                    self._collection.add_once(photo.id, photo.scan(scanner).at(threshold).detections)
                except InputError as error:
                    self.problems.append(str(error))

"""Videos of cards, which count into the collection."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from scanner import Detection, InputError, Scanner
from scanner.collection import sources
from scanner.collection.collection import Collection
from scanner.collection.counting import Counter
from scanner.ui.album import Upload
from scanner.ui.cards.live_halves import LiveHalves
from scanner.ui.reel import Reel, TooLongError, Video

MAX_MINUTES = 10


@dataclass
class CardVideo(Video):
    counter: Counter = field(default_factory=Counter)
    counted: dict[str, Detection] = field(default_factory=dict)
    id: str = ""
    is_repeat: bool = False
    """Whether it had been counted before. It is scanned all the same, as other settings may give other cards."""


class CardReel(Reel[CardVideo]):
    def __init__(self, collection: Collection, live_halves: LiveHalves | None = None) -> None:
        super().__init__()
        self._live_halves = live_halves or LiveHalves(collection)
        self._collection = collection

    def add(self, uploads: Iterable[Upload], scanner: Scanner, threshold: int) -> None:
        for upload in uploads:
            video = CardVideo(upload.name)
            video.problem = self._live_halves.note_video(upload)
            steps = iter(()) if video.problem else _steps(video, upload, scanner, threshold, self._collection)
            self.queue(video, steps)


def _steps(video: CardVideo, upload: Upload, scanner: Scanner, threshold: int, into: Collection) -> Iterator[None]:
    video.id, stream = sources.video_id(upload.open()), scanner.stream()
    try:
        for frame in video.frames(upload, MAX_MINUTES):
            video.counted |= video.counter.update(stream.scan(frame.rgb, frame.seconds).at(threshold), frame.seconds)
            yield
    except InputError as error:  # what came before a break stays counted
        video.problem = str(error)
        if isinstance(error, TooLongError):
            video.counted = {}
    video.is_repeat = into.has_counted(video.id)
    if video.counted:
        into.add_once(video.id, video.counted.values())

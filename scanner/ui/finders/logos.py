"""One visitor's exemplars, and the photos, video and camera in which they are looked for."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from weakref import proxy, ref

import numpy as np

from scanner import InputError
from scanner.finders.logos import DEFAULT_MIN_SCORE, LogoFinder, LogoStream, read_exemplar
from scanner.finders.logos.exemplars import trimmed
from scanner.finders.results import Finding, Findings
from scanner.ui import pictures
from scanner.ui.album import Album, Photo, Room, Upload
from scanner.ui.feed import Camera, Feed, Sight
from scanner.ui.reel import Reel, TooLongError, Video
from scanner.vision.arrays import Array, Pixels
from scanner.vision.drawing import SURE_RGB, Marking, draw
from scanner.vision.video import VideoWriter

TITLE = "Logos"
MAX_EXEMPLARS = 40
MAX_NAME_LENGTH = 60
MAX_MINUTES = 2
MIN_THRESHOLD = 0.05
_VIDEO_SIDE = 1280
_MAX_VIDEO_MEGABYTES = 200


@dataclass(frozen=True, eq=False)
class Exemplar:
    brand: str
    picture: Array
    uri: str


def markings(logos: Iterable[Finding], scale: float = 1) -> list[Marking]:
    return [Marking(one.corners * scale, one.id, SURE_RGB) for one in logos]


class LogoPhoto(Photo):
    def __init__(self, upload: Upload, pixels: Pixels, finder: LogoFinder | None) -> None:
        super().__init__(upload, pixels)
        self._found = (ref(finder), finder.find(pixels, MIN_THRESHOLD)) if finder else None

    def find(self, finder: LogoFinder, threshold: float) -> Findings[Finding]:
        """Searches again only if the exemplars have changed."""
        if not (self._found and self._found[0]() is finder):
            self._found = ref(finder), finder.find(self.upload.pixels(), MIN_THRESHOLD)
        found = self._found[1]
        return replace(found, detections=tuple(one for one in found.detections if one.score >= threshold))


@dataclass
class LogoVideo(Video):
    seconds: float = 0
    seconds_on_screen: dict[str, float] = field(default_factory=dict)
    marked_mp4: bytes = b""

    def steps(self, upload: Upload, finder: LogoFinder, threshold: float) -> Iterator[None]:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "marked.mp4"
            try:
                yield from self._mark(upload, finder.stream(threshold), file)
            except InputError as error:  # what came before a break is still shown
                self.problem = str(error)
                if isinstance(error, TooLongError):
                    return
            self.marked_mp4 = file.read_bytes() if file.exists() else b""

    def _mark(self, upload: Upload, stream: LogoStream, file: Path) -> Iterator[None]:
        with closing(VideoWriter(file)) as writer:
            for frame in self.frames(upload, MAX_MINUTES):
                found = stream.find(frame.rgb, frame.seconds, frame.duration)
                marked_rgb = pictures.shrunk(frame.rgb, _VIDEO_SIDE).copy()
                draw(marked_rgb, markings(found.detections, marked_rgb.shape[1] / found.size_wh[0]))
                writer.write(marked_rgb, frame.seconds)
                self.seconds, self.seconds_on_screen = frame.seconds + (frame.duration or 0), stream.seconds_on_screen
                if file.exists() and file.stat().st_size > _MAX_VIDEO_MEGABYTES * 10**6:
                    raise InputError(f"{self.name}: stopped, as its marked copy has reached {_MAX_VIDEO_MEGABYTES} MB")
                yield


class LogoFeed(Feed):
    def __init__(self, finder_and_threshold: Callable[[], tuple[LogoFinder | None, float]]) -> None:
        super().__init__()
        self.in_view: tuple[Finding, ...] = ()
        self.seconds_on_screen: dict[str, float] = {}
        """Since the exemplars last changed."""
        self._finder_and_threshold = finder_and_threshold

    def _look(self, frame_rgb: Pixels, seconds: float) -> Sight:
        finder, threshold = self._finder_and_threshold()
        if not finder:
            self.in_view, self.seconds_on_screen = (), {}
            return Sight((), 0)
        if self._needs_new_stream(finder):
            self._stream = finder.stream(threshold)
        self._stream.min_score = threshold
        found = self._stream.find(frame_rgb, seconds)
        self.in_view, self.seconds_on_screen = found.detections, self._stream.seconds_on_screen
        return Sight(markings(found.detections), found.ms)


class LogoSearch:
    """The camera's thread reads this while the page writes it, so values are replaced whole, never edited."""

    def __init__(self, room: Room) -> None:
        me = proxy(self)
        self.exemplars: tuple[Exemplar, ...] = ()
        self.problems: list[str] = []
        """A line for each file of the latest batch of exemplars that was left out."""
        self.finder: LogoFinder | None = None
        self.threshold = DEFAULT_MIN_SCORE
        self.album = Album[LogoPhoto](room)
        self.reel = Reel[LogoVideo]()
        self.camera = Camera(TITLE, lambda: LogoFeed(lambda: (me.finder, me.threshold)))

    def add_files(self, uploads: Iterable[Upload]) -> None:
        """Each brand is named after its file."""
        exemplars, self.problems = self.exemplars, []
        for upload in uploads:
            try:
                _check_room(exemplars, upload.name)
                brand = PurePath(upload.name).stem[:MAX_NAME_LENGTH]
                exemplars = _with(exemplars, brand, read_exemplar(upload.open()))
            except InputError as error:
                self.problems.append(str(error))
        self._use(exemplars)

    def add_crop(self, brand: str, crop_rgb: Pixels) -> None:
        """Raises InputError."""
        _check_room(self.exemplars, brand)
        self._use(_with(self.exemplars, brand, trimmed(crop_rgb, "The box")))
        self.problems = []

    def remove(self, unwanted: Exemplar) -> None:
        self._use(tuple(one for one in self.exemplars if one is not unwanted))
        self.problems = []

    def scan_video(self, upload: Upload) -> None:
        """In place of any other, since a marked copy takes much memory."""
        if self.finder:
            self.reel.cancel()
            video = LogoVideo(upload.name)
            self.reel.queue(video, video.steps(upload, self.finder, self.threshold))

    def _use(self, exemplars: tuple[Exemplar, ...]) -> None:
        if exemplars != self.exemplars:
            brands = {one.brand: [same.picture for same in exemplars if same.brand == one.brand] for one in exemplars}
            self.finder, self.exemplars = LogoFinder(brands) if brands else None, exemplars


def _check_room(exemplars: tuple[Exemplar, ...], name: str) -> None:
    if len(exemplars) >= MAX_EXEMPLARS:
        raise InputError(f"{name}: no room, as the page holds {MAX_EXEMPLARS} exemplars; remove one first")


def _with(exemplars: tuple[Exemplar, ...], brand: str, picture: Array) -> tuple[Exemplar, ...]:
    """A name that differs only in case or spacing is the same brand, and no picture of it is kept twice."""
    if not (brand := " ".join(brand.split())):
        raise InputError("The logo needs a name")
    brand = next((one.brand for one in exemplars if one.brand.casefold() == brand.casefold()), brand)
    if any(one.brand == brand and np.array_equal(one.picture, picture) for one in exemplars):
        return exemplars
    return (*exemplars, Exemplar(brand, picture, pictures.png_thumbnail_uri(picture)))

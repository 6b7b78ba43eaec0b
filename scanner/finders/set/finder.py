"""Reading a photo of a table, or the frames of a camera pointed at one."""

from dataclasses import replace

from scanner import paths
from scanner.finders.results import Findings, check_min_score
from scanner.finders.set.reader import TRUSTED_SCORE, Look
from scanner.finders.set.readings import Reading, findings
from scanner.finders.set.search import Search
from scanner.vision.arrays import Pixels
from scanner.vision.photos import Photo, as_pixels
from scanner.vision.pyramid import Pyramid
from scanner.vision.stopwatch import Stopwatch
from scanner.vision.tracking import Track, Tracker

DEFAULT_MIN_SCORE = TRUSTED_SCORE
SAMPLE = paths.ASSETS / "set_table.jpg"
_NEW_LOOK_SHARE = 0.3


class SetFinder:
    """Holds no state, so threads can share one."""

    def __init__(self) -> None:
        self._search = Search()

    def find(self, photo: Photo, min_score: float = DEFAULT_MIN_SCORE) -> Findings[Reading]:
        """The cards in reading order. Raises InputError."""
        check_min_score(min_score)
        picture, watch = Pyramid(as_pixels(photo)), Stopwatch()
        looks = [look for look in self._search.cards(picture) if look.score >= min_score]
        return findings(picture, dict.fromkeys(looks), watch)

    def stream(self, min_score: float = DEFAULT_MIN_SCORE) -> SetStream:
        check_min_score(min_score)
        return SetStream(self._search, min_score)


class SetStream:
    """Holds the state of one video, so don't share it between videos or threads."""

    def __init__(self, search: Search, min_score: float) -> None:
        self._search = search
        self._min_score = min_score
        self._tracker = Tracker()
        self._looks: dict[Track, Look] = {}

    def find(self, frame_rgb: Pixels, seconds: float) -> Findings[Reading]:
        """`seconds` is the frame's time, on any clock that runs forwards."""
        picture, watch = Pyramid(as_pixels(frame_rgb)), Stopwatch()
        size_wh = picture.outline[2]
        expected = [track.predicted(seconds) * size_wh for track in self._tracker.tracks]
        looks = [look for look in self._search.cards(picture, expected) if look.score >= self._min_score]
        tracks = self._tracker.update([look.corners / size_wh for look in looks], seconds)
        for track, look in zip(tracks, looks, strict=True):
            self._looks[track] = _steadied(look, self._looks.get(track, look))
        self._looks = {track: self._looks[track] for track in self._tracker.tracks}
        return findings(picture, {self._looks[track]: track.number for track in tracks}, watch)


def _steadied(look: Look, earlier: Look) -> Look:
    """A doubtful look leans on the earlier ones. A clear one stands alone, as a new card is dealt in an old place."""
    share = _NEW_LOOK_SHARE if look.doubtful else 1
    return replace(look, chances=share * look.chances + (1 - share) * earlier.chances)

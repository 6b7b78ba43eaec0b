"""Tables of SET cards, from photos and the camera, with their corrections and hints."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property
from weakref import proxy

from scanner.finders.set import Reading, SetCard, SetFinder, sets_among
from scanner.finders.set.readings import with_duplicates_marked
from scanner.ui.album import Album, Photo, Room, Upload
from scanner.ui.feed import Camera, Feed, Sight
from scanner.vision.arrays import Pixels
from scanner.vision.drawing import PLAIN_RGB, SURE_RGB, UNSURE_RGB, Marking

TITLE = "SET"
_finder = cache(SetFinder)


class Step(StrEnum):
    NONE = "No hint"
    COUNT = "How many"
    CARD = "One card"
    SET = "One set"
    ALL = "All sets"


@dataclass(frozen=True)
class Hint:
    step: Step = Step.NONE
    set_index: int = 0


@dataclass(frozen=True)
class Table:
    readings: tuple[Reading, ...]

    @cached_property
    def sets(self) -> list[tuple[int, ...]]:
        """Ordered by the cards and not by their places, so that a hint stays put while the camera moves."""

        def by_card(indices: Iterable[int]) -> tuple[int, ...]:
            return tuple(sorted(indices, key=lambda index: self.readings[index].id))

        sets = map(by_card, sets_among(one.card for one in self.readings))
        return sorted(sets, key=lambda three: [self.readings[index].id for index in three])

    def label(self, index: int) -> str:
        return f"{index + 1}{'' if self.readings[index].is_sure else '?'}"

    def corrected(self, wrong: Reading, card: SetCard | None) -> Table:
        """With no card, the reading is taken off the table."""
        others = [one for one in self.readings if card or one is not wrong]
        kept = [replace(one, id=card.id, card=card, doubtful=()) if card and one is wrong else one for one in others]
        return Table(with_duplicates_marked(kept))

    def given_away(self, hint: Hint) -> tuple[int, ...]:
        """The cards that the hint points at."""
        if not self.sets or hint.step not in (Step.CARD, Step.SET):
            return ()
        three = self.sets[min(hint.set_index, len(self.sets) - 1)]
        return three if hint.step is Step.SET else three[:1]

    def markings(self, hint: Hint) -> list[Marking]:
        """A hint leaves only its own cards marked, so that nothing rests on colour."""
        hinted = self.given_away(hint)
        sure_rgb = SURE_RGB if hinted else PLAIN_RGB
        return [
            Marking(
                self.readings[index].corners,
                self.label(index),
                sure_rgb if self.readings[index].is_sure else UNSURE_RGB,
            )
            for index in hinted or range(len(self.readings))
        ]


class SetPhoto(Photo):
    def __init__(self, upload: Upload, pixels: Pixels) -> None:
        super().__init__(upload, pixels)
        found = _finder().find(pixels)
        self.table, self.ms = Table(found.detections), found.ms

    @property
    def size_bytes(self) -> int:
        return super().size_bytes + sum(one.crop.nbytes for one in self.table.readings)


class SetFeed(Feed):
    def __init__(self, hint: Callable[[], Hint]) -> None:
        super().__init__()
        self.last_sight: tuple[Table, Pixels] | None = None
        """The latest table with a card on it, and its frame."""
        self.is_in_view = False
        self._hint = hint

    def _look(self, frame_rgb: Pixels, seconds: float) -> Sight:
        if self._needs_new_stream(_finder()):
            self._stream = _finder().stream()
        found = self._stream.find(frame_rgb, seconds)
        table, self.is_in_view = Table(found.detections), bool(found.detections)
        if self.is_in_view:
            self.last_sight = table, frame_rgb
        return Sight(table.markings(self._hint()), found.ms)


class SetGame:
    def __init__(self, room: Room) -> None:
        me = proxy(self)
        self.album = Album[SetPhoto](room)
        self.camera = Camera(TITLE, lambda: SetFeed(lambda: me.live_hint))
        self.live_hint = Hint()

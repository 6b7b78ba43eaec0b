"""Which sights of cards in a video are new copies. docs/collection.md states the rules."""

import secrets
from dataclasses import dataclass, field, replace

from scanner.cards.results import Detection, Scan, Verdict
from scanner.catalog.card import Card
from scanner.collection.readout import Readout
from scanner.vision import quads
from scanner.vision.arrays import Quad

_STEADY_SECONDS = 0.15
"""A name that lasts less than this is a flicker. Raising it misses cards that are flicked past."""
_GONE_SECONDS = 0.8
"""Between the half second for which a card may be hidden and the second that separates two copies."""
_SAME_PLACE_SHARE, _NESTED_SHARE = 0.5, 0.7
_UNREAD_KEPT = 20


@dataclass(eq=False)
class _Copy:
    """One physical card, as far as the frames tell."""

    latest: Detection
    """Under the threshold that held when it came into view, so that moving the slider adds nothing."""
    place: Quad
    """In shares of the frame, whose size may change."""
    since: float
    """When it got its present name, or lost it."""
    missing_since: float | None = None
    counted: Detection | None = None
    id: str = field(default_factory=lambda: secrets.token_urlsafe(8))


class Counter:
    """Counts the cards of one stream. Track numbers are only a first guess at which copy is which."""

    def __init__(self) -> None:
        self._copies: list[_Copy] = []
        self._unread: set[str] = set()
        self.unread_sights: dict[str, Detection] = {}
        """A sight of each of the latest cards that got no name. Replaced whole, so another thread may read it."""

    @property
    def unread(self) -> int:
        """How many cards stayed in view and never got a name."""
        return len(self._unread)

    def update(self, scan: Scan, seconds: float) -> dict[str, Detection]:
        """The copies that this frame adds or corrects, by an id that each keeps. Give it empty frames too."""
        # Absence runs from a frame without the card, so a stream that stalls doesn't count everything again.
        self._copies = [
            copy for copy in self._copies if copy.missing_since is None or seconds - copy.missing_since < _GONE_SECONDS
        ]
        in_view = [self._follow(detection, scan.size_wh, seconds) for detection in scan.detections]
        missing, news = [copy for copy in self._copies if copy.counted and copy not in in_view], {}
        for copy in in_view:
            is_steady = seconds - copy.since >= _STEADY_SECONDS
            if copy.latest.card is None:
                if not copy.counted and not self._stands_in(copy, missing) and is_steady:
                    self._note_unread(copy)
                continue
            self._note_read(copy)
            if not copy.counted:
                self._resume(copy, missing)
            if is_steady and (fresh := _news(copy)) and not _is_second_outline(copy, in_view):
                news[copy.id] = copy.counted = fresh
        for copy in self._copies:
            if copy not in in_view and copy.missing_since is None:
                copy.missing_since = seconds
        return news

    def forget_tracks(self) -> None:
        """For when a new `Stream` takes over the same view, and numbers its tracks afresh."""
        for copy in self._copies:
            copy.latest = replace(copy.latest, track=None)

    def _note_unread(self, copy: _Copy) -> None:
        if copy.id not in self._unread or not copy.latest.hint:
            self.unread_sights = dict(list((self.unread_sights | {copy.id: copy.latest}).items())[-_UNREAD_KEPT:])
        self._unread.add(copy.id)

    def _note_read(self, copy: _Copy) -> None:
        if copy.id in self._unread:
            self._unread.remove(copy.id)
            self.unread_sights = {key: one for key, one in self.unread_sights.items() if key != copy.id}

    def _follow(self, detection: Detection, size_wh: tuple[int, int], seconds: float) -> _Copy:
        place = detection.corners / size_wh
        copy = next((copy for copy in self._copies if copy.latest.track == detection.track), None)
        if copy is None:
            self._copies.append(_Copy(detection, place, seconds))
            return self._copies[-1]
        detection = replace(detection, threshold=copy.latest.threshold)
        if not (detection.card == copy.latest.card or _may_be_same(detection, copy.latest)):
            copy.since = seconds
        copy.latest, copy.place, copy.missing_since = detection, place, None
        return copy

    def _resume(self, copy: _Copy, missing: list[_Copy]) -> None:
        """A card that has just gone missing and turns up on a new track, anywhere, is the same copy."""
        alike = [other for other in missing if other.counted and _may_be_same(copy.latest, other.counted)]
        if alike:
            earlier = min(alike, key=lambda other: float(abs(other.place.mean(0) - copy.place.mean(0)).sum()))
            copy.id, copy.counted = earlier.id, earlier.counted
            self._copies.remove(earlier)
            missing.remove(earlier)

    def _stands_in(self, unread: _Copy, missing: list[_Copy]) -> bool:
        """A poor picture of a card where one has gone missing is that card under glare or a finger, which is kept."""
        for other in missing:
            resembles = other.latest.card in [candidate.card for candidate in unread.latest.candidates]
            if (unread.latest.hint or resembles) and _overlap(unread, other) > _SAME_PLACE_SHARE:
                other.place, other.missing_since = unread.place, None
                return True
        return False


def _possible_cards(detection: Detection) -> list[Card | None]:
    """A candidate with no picture is listed only if it is likely, so the threshold doesn't apply to it."""
    if detection.verdict is not Verdict.UNSURE:
        return [detection.card]
    return [one.card for one in detection.candidates if one.distance is None or one.distance <= detection.threshold]


def _may_be_same(first: Detection, second: Detection) -> bool:
    return first.card in _possible_cards(second) or second.card in _possible_cards(first)


def _news(copy: _Copy) -> Detection | None:
    """What the copy now counts as, with all that has been read of it, if that has changed."""
    counted, latest = copy.counted, copy.latest
    if counted is None:
        return latest
    old, new, earlier = counted.candidates[0].card, latest.candidates[0].card, Readout.of(counted)
    readout = Readout.of(latest).over(earlier.moved(old, new))
    if _corrects(latest, counted):
        return replace(latest, **readout._asdict())
    return replace(counted, **readout._asdict()) if new == old and readout != earlier else None


def _corrects(latest: Detection, counted: Detection) -> bool:
    """A later doubt doesn't undo a match that it still allows."""
    if counted.verdict is Verdict.MATCH:
        return counted.card not in _possible_cards(latest)
    return latest.verdict is Verdict.MATCH or latest.card != counted.card


def _is_second_outline(copy: _Copy, in_view: list[_Copy]) -> bool:
    """Such as that of a counted card's sleeve."""
    return not copy.counted and any(
        other.counted and _may_be_same(copy.latest, other.counted) and _overlap(copy, other) > _NESTED_SHARE
        for other in in_view
    )


def _overlap(first: _Copy, second: _Copy) -> float:
    return max(quads.share_inside(first.place, second.place), quads.share_inside(second.place, first.place))

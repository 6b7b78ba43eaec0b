"""Scanning the frames of one video or camera."""

from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from scanner.cards.doubles import distinct
from scanner.cards.evidence import Evidence
from scanner.cards.finding import Finder
from scanner.cards.reader import Look, Reader
from scanner.cards.results import Detection, Scan
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.pyramid import Pyramid
from scanner.vision.stopwatch import Stopwatch
from scanner.vision.tracking import Track, Tracker

_LOOKS_A_FRAME = 3
"""Raising it names a table of cards in fewer frames, and makes those frames slower."""
_FIRST_WAIT_SECONDS, _OPEN_WAIT_SECONDS, _SETTLED_WAIT_SECONDS = 0.04, 0.4, 1.5
_GLANCE_WH = (20, 20)
_GLANCE_AREA = quads.box(0.08, 0.08, 0.92, 0.92)
_UNCHANGED_CORRELATION = 0.85
_STRANGER_SECONDS = 0.5
"""For this long an unreadable sight may be a hand or a blur. After that it is another card."""


@dataclass
class _Subject:
    """What is known of the thing that one track follows."""

    evidence: Evidence | None = None
    number: int | None = None
    corners_on_track: Quad | None = None
    """The refined corners, in the frame of the track's own, so that they follow it without being refined again."""
    glance: Array | None = None
    looks: int = 0
    due: float = 0
    strange_since: float | None = None


class Stream:
    """Follows cards from frame to frame. A card that is identified and looks unchanged skips every stage after
    tracking. Holds the state of one video, so don't share it between videos or threads."""

    def __init__(self, finder: Finder, reader: Reader) -> None:
        self._finder = finder
        self._reader = reader
        self._tracker = Tracker()
        self._subjects: dict[Track, _Subject] = {}
        self._numbers = count(1)

    def scan(self, frame_rgb: Pixels, seconds: float) -> Scan:
        """`seconds` is the frame's time, on any clock that runs forwards."""
        watch, picture = Stopwatch(), Pyramid(frame_rgb)
        size_wh = picture.outline[2]
        with watch.stage("detect"):
            outlines = self._finder.in_frame(picture)
        with watch.stage("track"):
            tracks = self._tracker.update([outline.corners / size_wh for outline in outlines], seconds)
            self._subjects = {track: self._subjects.get(track) or _Subject() for track in self._tracker.tracks}
            seen = [(self._subjects[track], track.corners * size_wh) for track in tracks]
            glances = [_glance(picture, corners) for _, corners in seen]
            due = [min(subject.due, seconds) if _changed(subject, glance) else subject.due
                   for (subject, _), glance in zip(seen, glances, strict=True)]  # fmt: skip
        for index in sorted(range(len(seen)), key=due.__getitem__)[:_LOOKS_A_FRAME]:
            if due[index] <= seconds:
                subject, corners = seen[index]
                subject.glance = glances[index]
                self._learn(subject, self._reader.look(picture, outlines[index], watch), corners, seconds, watch)
        detections = distinct([found for pair in seen if (found := _detection(*pair))])
        return Scan(detections, (picture.width, picture.height), watch.total_ms, watch.stage_ms)

    def _learn(self, subject: _Subject, look: Look | None, tracked: Quad, seconds: float, watch: Stopwatch) -> None:
        known = subject.evidence
        if known and look and known.agrees_with(look, watch):
            known.add(look, watch)
        else:
            fresh = Evidence(self._reader, look, watch) if look else None
            if known and known.is_named and not (fresh and fresh.is_named) and _is_brief(subject, seconds):
                subject.due = seconds
                return
            subject.evidence = fresh
            if fresh:
                subject.looks = 0
                if not known or known.is_named:
                    subject.number = next(self._numbers)
        if look:
            subject.corners_on_track = quads.project(look.corners, quads.homography(tracked, quads.UNIT))
        is_settled = subject.evidence and subject.evidence.is_named and not subject.evidence.detection.doubt
        longest_wait = _SETTLED_WAIT_SECONDS if is_settled else _OPEN_WAIT_SECONDS
        subject.due = seconds + min(_FIRST_WAIT_SECONDS * 2 ** min(subject.looks, 8), longest_wait)
        subject.looks += 1
        subject.strange_since = None


def _is_brief(subject: _Subject, seconds: float) -> bool:
    if subject.strange_since is None:
        subject.strange_since = seconds
    return seconds - subject.strange_since < _STRANGER_SECONDS


def _glance(picture: Pyramid, corners: Quad) -> Array:
    """A tiny view of the card, with no mean and unit length."""
    view: Array = picture.warp(quads.locate(corners, _GLANCE_AREA), _GLANCE_WH).ravel().astype(np.float32)
    view -= view.sum() / view.size
    view /= np.linalg.norm(view) + 1e-6
    return view


def _changed(subject: _Subject, glance: Array) -> bool:
    return subject.glance is not None and bool(subject.glance @ glance < _UNCHANGED_CORRELATION)


def _detection(subject: _Subject, tracked: Quad) -> Detection | None:
    if subject.evidence is None or subject.corners_on_track is None:
        return None
    corners = quads.locate(tracked, subject.corners_on_track)
    return replace(subject.evidence.detection, corners=corners, track=subject.number)

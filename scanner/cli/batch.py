"""One run of `card-scanner scan`: each input is scanned, shown and counted, in the order given."""

import io
import json
import secrets
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from scanner.cards.annotation import annotate
from scanner.cards.pipeline import Scanner
from scanner.cards.results import Detection, Scan
from scanner.cli import table
from scanner.cli.console import Console
from scanner.cli.inputs import Input, has_ending, worked_ahead
from scanner.cli.interrupts import each_finished
from scanner.cli.outputs import Outputs, writing
from scanner.collection import sources
from scanner.collection.collection import Collection
from scanner.collection.counting import Counter
from scanner.errors import InputError
from scanner.vision.photos import PHOTO_ENDINGS, NotAPhotoError, read_photo

if TYPE_CHECKING:
    from scanner.vision.video import Frames

_MAX_JPEG_SIDE = 65500


@dataclass(frozen=True)
class _ScannedPhoto:
    id: str
    scan: Scan
    annotated_jpeg: bytes


class Batch:
    def __init__(self, scanner: Scanner, console: Console, outputs: Outputs, as_json: bool, annotates: bool) -> None:
        self._scanner, self._console, self._outputs = scanner, console, outputs
        self._as_json, self._annotates = as_json, annotates
        self._source_ids: set[str] = set()
        self._headed: Input | None = None
        self.collection = Collection()
        self.done = self.unread = self.repeats = self.failures = 0

    @property
    def has_read_any(self) -> bool:
        return bool(self._source_ids)

    def scan(self, inputs: Iterable[Input]) -> None:
        with closing(worked_ahead(self._scan_photo, inputs)) as photos:
            for source, work in photos:
                try:
                    if photo := work.result():
                        self._report_photo(source, photo)
                    else:
                        self._scan_video(source)
                except InputError as error:
                    self.failures += 1
                    if self._as_json:
                        self._say_json(source, {"error": str(error)})
                    else:
                        self._console.warn(str(error))
                self.done += 1
                self._console.show_progress(self.done)

    def _scan_photo(self, source: Input) -> _ScannedPhoto | None:
        """Runs in a worker thread. None for what may be a video."""
        if source.problem:
            raise InputError(f"{source.name}: {source.problem}")
        if source.live is not None:
            return None
        try:
            pixels = read_photo(source.name)
        except NotAPhotoError:
            if has_ending(source.name, PHOTO_ENDINGS) and not _is_video(source.name):
                raise
            return None
        scan, jpeg = self._scanner.scan(pixels), io.BytesIO()
        if self._annotates and max(scan.size_wh) <= _MAX_JPEG_SIDE:
            Image.fromarray(annotate(pixels, scan)).save(jpeg, "JPEG", quality=90)
        return _ScannedPhoto(sources.photo_id(pixels), scan, jpeg.getvalue())

    def _report_photo(self, source: Input, photo: _ScannedPhoto) -> None:
        detections = photo.scan.detections
        self._count(photo.id, detections, unread=sum(one.card is None for one in detections))
        if self._as_json:
            self._say_json(source, photo.scan.to_json())
        else:
            self._say_rows(source, [row for n, one in enumerate(detections, 1) for row in table.rows(str(n), one)])
        if file := self._outputs.annotated(source, "jpg"):
            try:
                with writing(file):
                    if not photo.annotated_jpeg:
                        raise OSError(f"a JPEG's side can't pass {_MAX_JPEG_SIDE} pixels")
                    file.write_bytes(photo.annotated_jpeg)
            except InputError as error:  # the photo has had its one line on standard output
                self.failures += 1
                self._console.warn(str(error))

    def _scan_video(self, source: Input) -> None:
        from scanner.vision.video import VideoWriter

        stream, counter, counted, writer, frame = self._scanner.stream(), Counter(), dict[str, Detection](), None, None
        with ExitStack() as stack:
            source_id, frames = _open_video(source)
            stack.enter_context(closing(frames))
            try:
                for frame in stack.enter_context(closing(each_finished(frames))):
                    scan = stream.scan(frame.rgb, frame.seconds)
                    for key, detection in counter.update(scan, frame.seconds).items():
                        is_correction, counted[key] = key in counted, detection
                        if not self._as_json:
                            place = "rather" if is_correction else f"{frame.seconds:.1f} s"
                            self._say_rows(source, table.rows(place, detection))
                    if self._as_json:
                        self._say_json(
                            source, {"frame": frame.number, "time": round(frame.seconds, 3)} | scan.to_json()
                        )
                    if not writer and (file := self._outputs.annotated(source, "mp4")):
                        writer = stack.enter_context(closing(VideoWriter(file)))
                    if writer:
                        writer.write(annotate(frame.rgb, scan), frame.seconds)
                    self._console.show_progress(self.done + (frame.progress or 0), f"{len(counted)} counted")
            finally:  # what was counted before Ctrl-C or a break stays counted
                if frame:
                    self._count(source_id, list(counted.values()), counter.unread)
        if not counted and not self._as_json:
            self._say_rows(source, [])

    def _count(self, source_id: str, detections: Sequence[Detection], unread: int) -> None:
        if source_id in self._source_ids:
            self.repeats += 1
            return
        self._source_ids.add(source_id)
        self.collection.add_once(source_id, detections)
        self.unread += unread

    def _say_json(self, source: Input, result: dict[str, Any]) -> None:
        self._console.say(json.dumps({"file": source.name} | result))

    def _say_rows(self, source: Input, rows: list[str]) -> None:
        heading = [] if self._headed is source else [source.name, table.HEADER]
        self._headed = source
        self._console.say(*([*heading, *rows] if rows else [f"{source.name}: no cards"]))


def _open_video(source: Input) -> tuple[str, "Frames"]:
    from scanner.vision import video  # FFmpeg takes long to load, and photos don't need it

    if isinstance(source.live, int):
        return secrets.token_urlsafe(), video.read_camera(source.live)
    if source.live:
        return secrets.token_urlsafe(), video.read_stream(source.live, source.name)
    with Path(source.name).open("rb") as file:
        return sources.video_id(file), video.read_video(source.name)


def _is_video(file: str) -> bool:
    """For one with a photo's ending. It takes two frames, since FFmpeg can get one out of a damaged HEIC."""
    from scanner.vision.video import read_video

    try:
        with closing(read_video(file)) as frames:
            return bool(next(frames, None) and next(frames, None))
    except InputError:
        return False

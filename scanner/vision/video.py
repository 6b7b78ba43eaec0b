"""Reading videos, cameras and streams, and writing videos."""

import threading
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from pathlib import Path
from typing import IO

import av
import cv2
import numpy as np

from scanner.errors import InputError
from scanner.vision import photos
from scanner.vision.arrays import Pixels

MAX_MEGAPIXELS = 36
"""Enough for 8K."""
TIMEOUT_SECONDS = 10.0
# No playlists: they would have FFmpeg open whichever files and addresses they list.
_FILE_OPTIONS = {"format_whitelist": "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,yuv4mpegpipe"}
_STREAM_OPTIONS = {"analyzeduration": "500000", "fpsprobesize": "0", "rtsp_transport": "tcp"}
_CUT_OFF_SECONDS = 0.5
_UNSTATED_AVI_FRAMES = 2**30
"""What FFmpeg writes when it can't go back to the header."""
_REPEAT_SECONDS, _MAX_REPEATS = 0.1, 10
_CAMERA_WH = (1280, 720)
_TICK = Fraction(1, 1000)


@dataclass(frozen=True, eq=False)
class Frame:
    rgb: Pixels
    """Upright, as a player would show it."""
    number: int
    """From 0. A live source skips the numbers of the frames that it drops."""
    seconds: float
    """Since the first frame."""
    progress: float | None = None
    """The share of the video up to here, if its length is known."""
    duration: float | None = None
    """For how many seconds a file shows it. None from a live source."""


Frames = Generator[Frame]


def read_video(file: photos.PhotoFile) -> Frames:
    """Every frame of a path or an open file. Raises InputError, if need be after the frames that could be read."""
    name = photos.name_of(file, "The video")
    with _opened(file, name) as content:
        if content.seekable() and photos.is_animation(content):
            yield from _animated(content)
        else:
            yield from _decoded(av.open(content, "r", container_options=_FILE_OPTIONS), name, is_live=False)


def length_and_tags(file: photos.PhotoFile) -> tuple[float, dict[str, str]]:
    """The length is in seconds. It is 0 where it isn't stated or the file can't be read."""
    with (
        suppress(InputError),
        _opened(file, "") as content,
        av.open(content, "r", container_options=_FILE_OPTIONS) as clip,
    ):
        return (clip.duration or 0) / av.time_base, dict(clip.metadata)
    return 0, {}


def read_stream(url: str, name: str) -> Frames:
    """The newest frame each time that one is asked for. If the address is that of a video file, every frame."""
    with _explained(name, "no video came from this address"):
        container = av.open(url, "r", options=_STREAM_OPTIONS, timeout=TIMEOUT_SECONDS)
    is_live = not container.duration
    with _explained(name, "the stream broke off"):
        frames = _decoded(container, name, is_live)
        yield from _newest(frames) if is_live else frames


def read_camera(index: int) -> Frames:
    """The newest frame each time that one is asked for."""
    return _newest(_captured(index))


class VideoWriter:
    """H.264 in MP4, at the size of the first frame. Each frame keeps its own time, so a live recording plays true."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._stream: av.VideoStream | None = None
        self._last_tick = -1
        self._container = av.open(f"file:{file}", "w", format="mp4")

    def write(self, frame_rgb: Pixels, seconds: float) -> None:
        with _explained(str(self._file), "can't be written"):
            if self._stream is None:
                self._stream = self._container.add_stream("libx264", options={"preset": "superfast", "bf": "0"})
                encoder = self._stream.codec_context
                encoder.height, encoder.width = (side + side % 2 for side in frame_rgb.shape[:2])
                encoder.time_base = _TICK
            frame = av.VideoFrame.from_ndarray(frame_rgb, "rgb24")
            self._last_tick = max(round(seconds / _TICK), self._last_tick + 1)
            frame.pts, frame.time_base = self._last_tick, _TICK
            self._container.mux(self._stream.encode(frame))

    def close(self) -> None:
        with _explained(str(self._file), "can't be written"), self._container:
            if self._stream:
                self._container.mux(self._stream.encode())


@contextmanager
def _explained(name: str, trouble: str) -> Iterator[None]:
    try:
        yield
    except av.ExitError:
        raise InputError(f"{name}: nothing came for {TIMEOUT_SECONDS:g} seconds") from None
    except av.FFmpegError as error:
        raise InputError(f"{name}: {trouble} ({error.strerror})") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None


@contextmanager
def _opened(file: photos.PhotoFile, name: str) -> Iterator[IO[bytes]]:
    """Given a path, FFmpeg would take the start of 12:30.mp4 for a protocol."""
    with _explained(name, "damaged, cut off, or not a photo or video"), photos.opened(file) as content:
        yield content


def _animated(file: IO[bytes]) -> Frames:
    """A picture that stays is repeated, as in any other video, since one sight of a card doesn't count it."""
    numbers, start = count(), 0.0
    for pixels, seconds in photos.read_animation(file, MAX_MEGAPIXELS):
        repeats = min(max(round(seconds / _REPEAT_SECONDS), 1), _MAX_REPEATS)
        for repeat in range(repeats):
            yield Frame(pixels, next(numbers), start + repeat * seconds / repeats, duration=seconds / repeats)
        start += seconds


def _decoded(container: av.container.InputContainer, name: str, is_live: bool) -> Frames:
    with container:
        stream = container.streams.best("video")
        if not isinstance(stream, av.VideoStream) or stream.codec_context is None:
            raise InputError(f"{name}: has no video that can be read")
        if stream.codec_context.width * stream.codec_context.height > MAX_MEGAPIXELS * 10**6:
            raise InputError(f"{name}: its frames are larger than the limit of {MAX_MEGAPIXELS} megapixels")
        length, rate = (container.duration or 0) / av.time_base, float(stream.average_rate or 25)
        start, end, last_packet_end = None, 0.0, 0.0

        def frames() -> Iterator[av.VideoFrame]:
            nonlocal last_packet_end
            for packet in container.demux():
                ticks = (packet.pts or packet.dts or 0) + (packet.duration or 0)
                last_packet_end = max(last_packet_end, float(ticks * (packet.time_base or 0)))
                if packet.stream is stream:
                    yield from stream.decode(packet)

        for number, frame in enumerate(frames()):
            # An MJPEG stream has no times of its own, and FFmpeg makes them up.
            now = time.monotonic() if is_live else number / rate if frame.time is None else frame.time
            start = now if start is None else start
            duration = float(frame.duration * (frame.time_base or 0))
            end = now - start + duration
            width = round(frame.width * (stream.sample_aspect_ratio or 1))
            pixels = np.rot90(frame.to_ndarray(format="rgb24", width=width, threads=1), round(frame.rotation / 90))
            progress = min(end / length, 1) if length else None
            shown_for = None if is_live else duration or 1 / rate
            yield Frame(np.ascontiguousarray(pixels), number, now - start, progress, shown_for)
        if start is None or _seconds_missing(container, stream, end, last_packet_end) > _CUT_OFF_SECONDS:
            raise InputError(f"{name}: cut off after {end:.1f} seconds")


def _seconds_missing(
    container: av.container.InputContainer, stream: av.VideoStream, picture_end: float, last_packet_end: float
) -> float:
    """Sound may outlast the picture, so a length that isn't the picture's own is held against every stream."""
    tick = stream.time_base or 0
    if container.format.name == "avi":  # FFmpeg shortens the duration to fit the file, but not the count.
        return float(stream.frames % _UNSTATED_AVI_FRAMES * tick) - last_packet_end
    if stream.duration and container.format.name != "asf":  # A WMV gives each stream the whole file's length.
        return float(stream.duration * tick) - picture_end
    return (container.duration or 0) / av.time_base - last_packet_end


def _captured(index: int) -> Frames:
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # each back end would report its own failure
    camera = cv2.VideoCapture(index)
    try:
        if not camera.isOpened():
            raise InputError(f"camera {index}: not found, in use or not allowed")
        camera.set(cv2.CAP_PROP_FRAME_WIDTH, _CAMERA_WH[0])
        camera.set(cv2.CAP_PROP_FRAME_HEIGHT, _CAMERA_WH[1])
        start = None
        for number in count():
            has_frame, frame_bgr = camera.read()
            if not has_frame:
                raise InputError(f"camera {index}: stopped sending pictures")
            now = time.monotonic()
            start = start or now
            yield Frame(cv2.cvtColor(frame_bgr, cv2.COLOR_BGR2RGB), number, now - start)
    finally:
        camera.release()


def _newest(frames: Frames) -> Frames:
    """Reads on in a thread and keeps one frame, so that a slow consumer never falls behind."""
    waiting: list[Frame] = []
    ending: list[Exception | None] = []
    changed, is_unwanted = threading.Condition(), threading.Event()

    def read() -> None:
        failure = None
        try:
            with closing(frames):
                while not is_unwanted.is_set() and (frame := next(frames, None)):
                    with changed:
                        waiting[:] = [frame]
                        changed.notify()
        except Exception as error:
            failure = error
        with changed:
            ending.append(failure)
            changed.notify()

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    try:
        while True:
            with changed:
                changed.wait_for(lambda: waiting or ending)
                if not waiting:
                    break
                newest = waiting.pop()
            yield newest
        if ending[0]:
            raise ending[0]
    finally:
        is_unwanted.set()
        reader.join(1)  # a stalled source isn't worth waiting for

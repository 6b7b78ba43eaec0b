"""Times of whole `card-scanner` processes, with their use of cores and memory."""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import av
import psutil
from PIL import Image

from benchmarks import scenes
from benchmarks.bench import Bench, Timing
from scanner import paths
from scanner.vision.video import VideoWriter

_PHOTOS, _DIFFERENT_PHOTOS = 2000, 100
_CARDS = 2000
_VIDEO_SECONDS, _CLIP_SECONDS = 600, 60
_RATE = 15


class _Run(NamedTuple):
    seconds: float
    cores: float
    megabytes: list[float]
    """Resident, of the process and its workers together, at even intervals."""

    def timing(self, work: str, *remarks: str) -> Timing:
        return work, self.seconds * 1000, "; ".join([*remarks, f"{self.cores:.1f} cores", self._memory()])

    def _memory(self) -> str:
        peak, early_peak = max(self.megabytes), max(self.megabytes[: len(self.megabytes) // 4 + 1])
        return f"at most {peak:.0f} MB" + (f", {early_peak:.0f} in the first quarter" if self.seconds > 10 else "")


def timings(bench: Bench) -> Iterator[Timing]:
    compileall.compile_dir(paths.ROOT / "scanner", quiet=1)  # as installing does
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for size, size_wh in (("720p", (1280, 720)), ("12 MP", (3000, 4000))):
            photo = folder / f"{size}.jpg"
            Image.fromarray(scenes.laid_out(bench.studio(110), 3, 3, size_wh)[1]).save(photo, quality=90)
            median = sorted(_run("scan", photo, has_workers=False) for _ in range(7))[3]
            yield median.timing(f"`scan` of one {size} photo, nine cards")
        run = _run("scan", _photos(bench, folder / "photos"))
        yield run.timing(f"`scan` of {_PHOTOS:,} 720p photos, two cards each", f"{_PHOTOS / run.seconds:.0f} a second")
        run = _run("scan", _video(bench, folder))
        pace = f"{_VIDEO_SECONDS / run.seconds:.1f} times real time"
        yield run.timing(f"`scan` of {_VIDEO_SECONDS / 60:g} minutes of 720p{_RATE} video, three cards in view", pace)
        run = _run("catalog", "build", _cards(bench, folder / "cards"), "--output", folder / "cards.parquet")
        yield run.timing(f"`catalog build` of {_CARDS:,} AVIF pictures", f"{_CARDS / run.seconds:.0f} a second")


def _run(*arguments: str | Path, has_workers: bool = True) -> _Run:
    """Looking for workers takes time from them, so it is done less often."""
    command = [sys.executable, "-m", "scanner", *map(str, arguments)]
    before, started, megabytes = os.times(), time.perf_counter(), []
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                workers = process.children(recursive=True) if has_workers else []
                megabytes.append(sum(one.memory_info().rss for one in (process, *workers)) / 1e6)
            time.sleep(0.1 if has_workers else 0.005)
    seconds, after = time.perf_counter() - started, os.times()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    busy = after.children_user + after.children_system - before.children_user - before.children_system
    return _Run(seconds, busy / seconds, megabytes)


def _photos(bench: Bench, folder: Path) -> Path:
    """Most are copies, which the command scans like any other."""
    folder.mkdir()
    for number in range(_DIFFERENT_PHOTOS):
        table = scenes.laid_out(bench.studio(200 + number), 2, 1, (1280, 720))[1]
        Image.fromarray(table).save(folder / f"{number}.jpg")
    for number in range(_DIFFERENT_PHOTOS, _PHOTOS):
        shutil.copy(folder / f"{number % _DIFFERENT_PHOTOS}.jpg", folder / f"{number}.jpg")
    return folder


def _video(bench: Bench, folder: Path) -> Path:
    """Three new cards every three seconds, in a clip that repeats."""
    with closing(VideoWriter(folder / "clip.mp4")) as video:
        for start in range(0, _CLIP_SECONDS, 3):
            table = scenes.laid_out(bench.studio(400 + start), 3, 1, (1280, 720))[1]
            for index, frame in enumerate(scenes.hand_held(table, 3 * _RATE)):
                video.write(frame, start + index / _RATE)
    playlist = folder / "playlist.txt"
    playlist.write_text(f"file clip.mp4\nduration {_CLIP_SECONDS}\n" * (_VIDEO_SECONDS // _CLIP_SECONDS))
    with av.open(playlist, "r", format="concat") as clips, av.open(folder / "long.mp4", "w") as joined:
        stream = joined.add_stream_from_template(clips.streams.video[0])
        for packet in (packet for packet in clips.demux() if packet.size):
            packet.stream = stream
            joined.mux(packet)
    return folder / "long.mp4"


def _cards(bench: Bench, folder: Path) -> Path:
    folder.mkdir()
    for number, picture in enumerate(sorted(bench.data.glob("cards/*/*.avif"))[:_CARDS]):
        shutil.copy(picture, folder / f"{number}.avif")
    return folder

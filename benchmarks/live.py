"""Time the app in Chromium, with a file for a webcam. Run it on an idle Linux machine with `chromium` on PATH."""

import argparse
import asyncio
import math
import re
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import cv2
import numpy as np
import psutil
from PIL import Image, ImageOps
from playwright.sync_api import expect

from benchmarks import light_visitor
from benchmarks.bench import Bench, Timing
from scanner import Verdict, paths
from scanner.cards.annotation import VERDICT_COLOURS
from scanner.finders.logos import SAMPLE as LOGO_SAMPLE
from scanner.finders.set import SAMPLE as SET_SAMPLE
from scanner.ui.pictures import jpeg
from scanner.vision.arrays import Pixels
from scanner.vision.photos import read_photo
from tests.ui import harness

_FRAME_WH = (1280, 720)
_FPS = 30
_VISITORS = 4
_SOAK_SECONDS = 600
_WARM_UP_SECONDS = 4
_TAKE_SECONDS = 1.5
"""A card is in view for this long, then out of view for as long, which is enough for its track to be forgotten."""
_STOPWATCHES = Path(__file__).with_name("stopwatches.js").read_text("utf-8")


@dataclass
class Site:
    server: harness.Server
    folder: Path
    fps: int
    visitors: int

    @contextmanager
    def visit(self, path: str = "") -> Iterator[harness.Tab]:
        with harness.launch(self.folder / "clip.y4m") as browser:
            tab = harness.Tab(browser, self.server, self.folder / "clip.y4m")
            tab.context.add_init_script(_STOPWATCHES)
            tab.open(path)
            yield tab

    def cpu_seconds(self) -> float:
        times = psutil.Process(self.server.pid).cpu_times()
        return times.user + times.system


def _noisy(picture_rgb: Pixels, seed: int) -> Pixels:
    """Clean pictures compress to less than a camera's, and in less time."""
    noise = 3 * np.random.default_rng(seed).standard_normal((*picture_rgb.shape[:2], 1), np.float32)
    return np.asarray((picture_rgb + noise).clip(0, 255), np.uint8)


def _hand_held(picture_rgb: Pixels, frames: float) -> list[Pixels]:
    turns = np.linspace(0, 2 * np.pi, round(frames), endpoint=False)
    shifts = np.rint([4 * np.cos(turns), 12 * np.sin(turns)]).astype(int).T
    return [_noisy(np.roll(picture_rgb, shift, (0, 1)), seed) for seed, shift in enumerate(shifts)]


def _table() -> Pixels:
    return read_photo(paths.DEMO / "table.jpg")


def _start(tab: harness.Tab, frames_rgb: Sequence[Pixels], fps: int) -> None:
    tab.start_camera(*frames_rgb, fps=fps)
    expect(tab.page.locator(".speed")).to_contain_text("frames a second")
    tab.page.wait_for_timeout(_WARM_UP_SECONDS * 1000)


def _spread(work: str, times_ms: Sequence[float]) -> Timing:
    if not times_ms:
        return work, math.inf, "it never happened"
    return work, median(times_ms), f"median of {len(times_ms)}, from {min(times_ms):.0f} to {max(times_ms):.0f}"


def _pace(work: str, frames: float, seconds: float, remark: str) -> Timing:
    """A rate, as the time from one frame to the next."""
    ms = 1000 * seconds / frames if frames else math.inf
    return f"{work}, from frame to frame", ms, f"{frames / seconds:.1f} frames a second; {remark}"


def upload(site: Site, seconds: float) -> Iterator[Timing]:
    large = _noisy(cv2.resize(read_photo(paths.DEMO / "binder.jpg"), (3000, 4000)), 0)
    with site.visit("photos") as tab:
        for name, content in (("720p", jpeg(_table(), 90)), ("12 MP", jpeg(large, 90))):
            (file := site.folder / "photo.jpg").write_bytes(content)
            times: list[float] = []
            end = time.monotonic() + seconds / 2
            while len(times) < 2 or time.monotonic() < end:
                tab.page.locator("input[type=file]").set_input_files(file)
                times.append(tab.page.evaluate("uploadMs"))
                tab.press("Clear photos")
                expect(tab.page.get_by_text("No photos yet")).to_be_visible()
            yield _spread(f"Upload of a {name} JPEG of {len(content) / 1e6:.1f} MB, from file to result", times[1:])


def rate(site: Site, seconds: float) -> Iterator[Timing]:
    with site.visit() as tab:
        yield _over_webrtc(site, tab, "cards", _table(), seconds)
    with site.visit("?camera=websocket") as tab:
        _start(tab, _hand_held(_table(), 2 * site.fps), site.fps)
        rates = []
        for _ in range(math.ceil(seconds)):
            tab.page.wait_for_timeout(1000)
            size, fps = re.findall(r"(\S+) pixels\s*(\d+) frames", tab.page.locator(".speed").inner_text())[0]
            rates.append(int(fps))
        yield _pace("Live cards over the websocket", median(rates), 1, f"{size}; this route sends 15 at most")


def finders(site: Site, seconds: float) -> Iterator[Timing]:
    for page, sample in (("set", SET_SAMPLE), ("logos", LOGO_SAMPLE)):
        with site.visit(page) as tab:
            tab.press("Try a sample")  # which brings the logos' exemplars
            expect(tab.page.locator("figure.marked")).to_be_visible()
            tab.choose("Live camera")
            picture = np.asarray(ImageOps.pad(Image.fromarray(read_photo(sample)), _FRAME_WH))
            yield _over_webrtc(site, tab, "SET" if page == "set" else page, picture, seconds)


def _over_webrtc(site: Site, tab: harness.Tab, subject: str, picture_rgb: Pixels, seconds: float) -> Timing:
    """Counts the frames that the browser gets back and decodes. The server sends each scanned frame once."""
    _start(tab, _hand_held(picture_rgb, 2 * site.fps), site.fps)
    before, cpu_before = tab.in_webcam("videoBack()"), site.cpu_seconds()
    tab.page.wait_for_timeout(seconds * 1000)
    after, cpu_seconds = tab.in_webcam("videoBack()"), site.cpu_seconds() - cpu_before
    frames, seconds = after["frames"] - before["frames"], after["seconds"] - before["seconds"]
    sizes = " then ".join(dict.fromkeys([before["size"], after["size"]]))
    remark = f"{sizes}, from a camera of {site.fps}; {_cost(cpu_seconds, frames)}"
    return _pace(f"Live {subject} over WebRTC", frames, seconds, remark)


def _cost(cpu_seconds: float, frames: int) -> str:
    return f"{1000 * cpu_seconds / max(frames, 1):.0f} ms of the server's CPU a frame"


def naming(site: Site, seconds: float) -> Iterator[Timing]:
    empty = np.full((*_FRAME_WH[::-1], 3), (60, 52, 44), np.uint8)
    shown, take = empty.copy(), _TAKE_SECONDS * site.fps
    shown[120:600, 468:812] = cv2.resize(read_photo(paths.DEMO / "cards" / "demo-1.webp"), (344, 480))
    with site.visit() as tab:
        _start(tab, _hand_held(empty, take) + _hand_held(shown, take), site.fps)
        arguments = [list(VERDICT_COLOURS[Verdict.MATCH]), seconds * 1000]
        for place, times in tab.in_webcam(f"namingMs(...{arguments})").items():
            yield _spread(f"From a card in view to its name {place}", times)


def crowd(site: Site, seconds: float) -> Iterator[Timing]:
    packets = light_visitor.encoded(_hand_held(_table(), 2 * site.fps), site.fps)

    async def measure() -> Timing:
        visitors = [light_visitor.LightVisitor(packets, site.fps) for _ in range(site.visitors)]
        async with asyncio.timeout(harness.PATIENCE_SECONDS + seconds), asyncio.TaskGroup() as tasks:
            visits = []
            for visitor in visitors:
                visits.append(tasks.create_task(visitor.visit(site.server.url)))
                await visitor.sees_a_card.wait()
            await asyncio.sleep(_WARM_UP_SECONDS)
            before, cpu_before, started = [one.frames_back for one in visitors], site.cpu_seconds(), time.monotonic()
            await asyncio.sleep(seconds)
            frames = np.subtract([one.frames_back for one in visitors], before)
            cost, elapsed = _cost(site.cpu_seconds() - cpu_before, frames.sum()), time.monotonic() - started
            for visit in visits:
                visit.cancel()
        each = ", ".join(f"{count / elapsed:.1f}" for count in frames)
        work = f"The slowest of {site.visitors} live visitors"
        return _pace(work, int(frames.min()), elapsed, f"light clients that send 720p{site.fps} and get {each}; {cost}")

    yield asyncio.run(measure())


def soak(site: Site, seconds: float) -> Iterator[str]:
    """The server's memory and the frames returned, at each tenth of one long stream."""
    yield "| Seconds live | The server's MB | Frames returned |\n|--:|--:|--:|"
    with site.visit() as tab:
        _start(tab, _hand_held(_table(), 2 * site.fps), site.fps)
        started = time.monotonic()
        for due in np.linspace(started, started + seconds, 11):
            tab.page.wait_for_timeout(1000 * max(0, due - time.monotonic()))
            frames = tab.in_webcam("videoBack()")["frames"]
            yield f"| {time.monotonic() - started:.0f} | {site.server.megabytes():.0f} | {frames:,} |"


_PARTS = {
    "upload": (upload, 16),
    "rate": (rate, 10),
    "naming": (naming, 24),
    "crowd": (crowd, 15),
    "finders": (finders, 8),
}
"""Each with how many seconds it measures for."""


@contextmanager
def _site(fps: int = _FPS, visitors: int = _VISITORS) -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder, harness.serve(Path(folder)) as server:
        yield Site(server, Path(folder), fps, visitors)


def _measured(site: Site, parts: Iterable[str], seconds: float | None = None) -> Iterator[Timing]:
    for part, usual_seconds in map(_PARTS.__getitem__, parts):
        yield from part(site, seconds or usual_seconds)


def timings(bench: Bench) -> Iterator[Timing]:
    """All but the soak. The pictures are our own, so the bench's data isn't used."""
    with _site() as site:
        yield from _measured(site, _PARTS)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.live", description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--parts", nargs="+", choices=_PARTS, default=_PARTS, help="default: all")
    choice.add_argument("--soak", action="store_true", help="follow the server's memory through one long stream")
    lengths = ", ".join(f"{name} {seconds}" for name, (_, seconds) in _PARTS.items())
    parser.add_argument("--seconds", type=float, help=f"how long to measure; default: {lengths}, soak {_SOAK_SECONDS}")
    parser.add_argument("--fps", type=int, default=_FPS, help="of the camera; default: %(default)s")
    parser.add_argument("--visitors", type=int, default=_VISITORS, help="in the crowd; default: %(default)s")
    args = parser.parse_args()
    with _site(args.fps, args.visitors) as site:
        if args.soak:
            for line in soak(site, args.seconds or _SOAK_SECONDS):
                print(line, flush=True)
            return
        print("| Work | ms | Remark |\n|---|--:|---|")
        for work, ms, remark in _measured(site, args.parts, args.seconds):
            print(f"| {work} | {ms:,.0f} | {remark} |", flush=True)


if __name__ == "__main__":
    main()

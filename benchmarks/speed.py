"""Time the library and the command line beside the baseline. Run it on an idle Linux or macOS machine."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks import scenes
from benchmarks.bench import Bench, arguments
from scanner.catalog import search
from scanner.catalog.folder import build_catalog
from scanner.vision.arrays import Pixels
from scanner.vision.video import VideoWriter

_RATE = 15
Row = tuple[str, float, str]
"""What was timed, its milliseconds, and a remark."""


def _median_ms(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs + 1):
        started = time.perf_counter()
        work()
        times.append((time.perf_counter() - started) * 1000)
    return float(np.median(times[1:]))


def _command(*words: str | Path) -> tuple[float, str]:
    """The milliseconds that a whole process takes, and its use of cores and memory."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "scanner", *words], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    assert status == 0
    return seconds * 1000, f"{(usage.ru_utime + usage.ru_stime) / seconds:.1f} cores"


def _hand_held(picture: Pixels, frames: int) -> Iterator[Pixels]:
    for frame in range(frames):
        yield np.roll(picture, (round(4 * np.sin(frame / 9)), round(12 * np.sin(frame / 14))), (0, 1))


def _stages(stage_ms: list[dict[str, float]]) -> str:
    names = dict.fromkeys(name for one in stage_ms for name in one)
    return ", ".join(f"{name} {np.mean([one.get(name, 0) for one in stage_ms]):.1f}" for name in names)


def library(bench: Bench, folder: Path) -> Iterator[Row]:
    scanner = bench.scanner
    for name, grid in (("one card", (1, 1)), ("nine cards", (3, 3))):
        tables = [scenes.laid_out(bench.studio(100 + seed), *grid, (1280, 720))[1] for seed in range(10)]
        scans = [scanner.scan(table) for table in tables * 3][len(tables) :]
        yield f"720p photo, {name}", float(np.median([s.ms for s in scans])), _stages([s.stage_ms for s in scans])
        scans = []
        for table in tables:
            stream = scanner.stream()
            scans += [stream.scan(frame, index / 30) for index, frame in enumerate(_hand_held(table, 90))][30:]
        median, worst = np.percentile([scan.ms for scan in scans], [50, 99])
        yield f"720p frame, {name} tracked", median, _stages([scan.stage_ms for scan in scans])
        yield "  its 99th percentile", worst, ""
    for name, grid, size_wh in (("nine", (3, 3), (3000, 4000)), ("sixty", (10, 6), (4000, 3000))):
        file = folder / f"{name}.jpg"
        Image.fromarray(scenes.laid_out(bench.studio(110), *grid, size_wh)[1]).save(file, quality=90)
        yield f"12 MP JPEG, {name} cards, with decoding", _median_ms(partial(scanner.scan, file), 5), ""
    hashes = scanner.catalog.hashes_by_word
    for table in (hashes, np.tile(hashes, 17)[:, :250_000].copy()):
        ms = _median_ms(lambda table=table: search.nearest(search.distances(hashes[:, 7], table), 5), 200)  # type: ignore[misc]
        yield f"Top-5 search of {table.shape[1]:,} cards", ms, ""
    pictures = bench.data / "cards" / "sv02"
    count = len(list(pictures.iterdir()))
    ms = _median_ms(partial(build_catalog, pictures, scanner.hasher), 2)
    yield f"Building a catalogue of {count} cards", ms, f"{count / ms * 1000:.0f} a second"


def command_line(bench: Bench, folder: Path) -> Iterator[Row]:
    photos = folder / "photos"
    photos.mkdir()
    for number in range(200):
        Image.fromarray(scenes.laid_out(bench.studio(200 + number), 2, 1, (1280, 720))[1]).save(
            photos / f"{number}.jpg"
        )
    yield "`scan` of one photo, whole process", *sorted(_command("scan", photos / "0.jpg") for _ in range(5))[2]
    yield "`scan` of 200 photos, whole process", *_command("scan", photos)
    with closing(VideoWriter(folder / "clip.mp4")) as video:
        for number in range(20):
            table = scenes.laid_out(bench.studio(400 + number), 3, 1, (1280, 720))[1]
            for index, frame in enumerate(_hand_held(table, 3 * _RATE)):
                video.write(frame, 3 * number + index / _RATE)
    yield "`scan` of a minute of 720p15 video, whole process", *_command("scan", folder / "clip.mp4")


def main() -> None:
    args = arguments("speed", __doc__).parse_args()
    bench = Bench(args.data, args.runs)
    card = Image.fromarray(bench.pictures.cards[0]).resize((bench.baseline.SIDE,) * 2)
    baseline_ms = _median_ms(partial(bench.baseline.nearest, card, bench.baseline.load_catalog()), 15)
    print("| Work | ms | In B | Remark |\n|---|--:|--:|---|")
    print(f"| B: the baseline matches one card, with no detection | {baseline_ms:.1f} | 1 | |")
    with tempfile.TemporaryDirectory() as folder:
        for suite in (library, command_line):
            for work, ms, remark in suite(bench, Path(folder)):
                print(f"| {work} | {ms:.2f} | {ms / baseline_ms:.3f} | {remark} |", flush=True)


if __name__ == "__main__":
    main()

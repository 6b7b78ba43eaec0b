"""Times of the card scanner's library calls, with their stages."""

import io
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from PIL import Image

from benchmarks import scenes
from benchmarks.bench import Bench, Timing, median_ms
from scanner import Scan
from scanner.catalog import search
from scanner.catalog.folder import build_catalog
from scanner.vision.arrays import Array


def timings(bench: Bench) -> Iterator[Timing]:
    yield from _photos_and_frames(bench)
    yield from _large_photos(bench)
    yield from _catalogues(bench)


def _photos_and_frames(bench: Bench) -> Iterator[Timing]:
    for name, grid in (("one card", (1, 1)), ("nine cards", (3, 3))):
        tables = [scenes.laid_out(bench.studio(100 + seed), *grid, (1280, 720))[1] for seed in range(101)]
        yield _summary(f"720p photo, {name}", [bench.scanner.scan(table) for table in tables][1:])
        scans = []
        for table in tables[:10]:
            stream = bench.scanner.stream()
            scans += [stream.scan(frame, index / 30) for index, frame in enumerate(scenes.hand_held(table, 120))][30:]
        yield _summary(f"720p frame, {name} tracked", scans)
        yield "The same, 99th percentile", float(np.percentile([scan.ms for scan in scans], 99)), ""
    scans = [bench.scanner.scan(photo) for _, photo in bench.labelled_photos("pokemon")]
    yield _summary(f"The {len(scans)} labelled real photos", scans)
    cards = sum(len(scan.detections) for scan in scans)
    reading = [scan.stage_ms["read"] / len(scan.detections) for scan in scans if scan.detections]
    mean = sum(scan.stage_ms.get("read", 0) for scan in scans) / cards
    yield "Reading one of their cards", float(np.median(reading)), f"a mean of {mean:.2f} over {cards} cards"


def _summary(work: str, scans: Sequence[Scan]) -> Timing:
    names = dict.fromkeys(name for scan in scans for name in scan.stage_ms)
    stages = (f"{name} {np.mean([scan.stage_ms.get(name, 0) for scan in scans]):.1f}" for name in names)
    return work, float(np.median([scan.ms for scan in scans])), ", ".join(stages)


def _large_photos(bench: Bench) -> Iterator[Timing]:
    for name, grid, size_wh in (("nine", (3, 3), (3000, 4000)), ("sixty", (10, 6), (4000, 3000))):
        times = []
        for seed in range(300, 303):
            file = io.BytesIO()
            Image.fromarray(scenes.laid_out(bench.studio(seed), *grid, size_wh)[1]).save(file, "JPEG", quality=90)
            times.append(median_ms(partial(bench.scanner.scan, file), 1))
        yield f"12 MP JPEG, {name} cards, with decoding", float(np.median(times)), ""


def _catalogues(bench: Bench) -> Iterator[Timing]:
    hashes = bench.scanner.catalog.hashes_by_word

    def top_five(table: Array) -> Array:
        return search.nearest(search.distances(hashes[:, 7], table), 5)

    for count in (hashes.shape[1], 60_000, 250_000):
        ms = median_ms(partial(top_five, np.tile(hashes, 17)[:, :count].copy()), 200)
        yield f"Top-5 search of {count:,} cards", ms, f"{ms * 1e6 / count:.0f} ns a card"
    pictures = bench.data / "cards" / "sv02"
    count = len(list(pictures.iterdir()))
    ms = median_ms(partial(build_catalog, pictures, bench.scanner.hasher), 2)
    yield f"Building a catalogue of {count} AVIF pictures", ms, f"{count / ms * 1000:.0f} a second"

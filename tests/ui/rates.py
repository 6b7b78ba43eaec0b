"""`python -m tests.ui.rates` prints how many frames a second each camera route scans, over loopback."""

import re
import tempfile
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import expect

from scanner import paths
from scanner.vision.photos import read_photo
from tests.staging import card_at, table
from tests.ui import harness

_ROUTES = {"WebRTC": "", "websocket": "?camera=websocket"}
_WARM_UP_SECONDS = 4
_SECONDS = 10


def clip_frames():
    """A card that sways, with sensor noise, since clean frames compress to less than a camera's."""
    card, noise = read_photo(paths.DEMO / "cards" / "demo-1.webp"), np.random.default_rng(0)
    for sway in np.sin(np.linspace(0, 2 * np.pi, 30, endpoint=False)):
        frame = table((card, card_at(640 + 60 * sway, 360, 480, degrees=5 * sway)))
        yield (frame + noise.normal(0, 3, (720, 1280, 1))).clip(0, 255).astype(np.uint8)


def main(folder):
    clip, frames = folder / "clip.y4m", list(clip_frames())
    with harness.serve(folder) as server, harness.launch(clip) as browser:
        for route, query in _ROUTES.items():
            tab = harness.Tab(browser, server, clip)
            tab.open(query)
            tab.start_camera(*frames)
            expect(tab.card("Ember Fox")).to_be_visible()
            tab.page.wait_for_timeout(_WARM_UP_SECONDS * 1000)
            rates = []
            for _ in range(_SECONDS):
                tab.page.wait_for_timeout(1000)
                size, rate = re.match(r"(\S+) pixels\s*(\d+) frames", tab.page.locator(".speed").inner_text()).groups()
                rates.append(int(rate))
            print(f"{route}: {median(rates):g} scans a second ({min(rates)} to {max(rates)}) at {size}")
            tab.context.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

"""`python -m tests.ui.screenshot` retakes docs/screenshot.png from the running app."""

import re
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from scanner import paths
from scanner.vision.photos import read_photo
from tests.ui import harness


def main(folder):
    clip = folder / "clip.y4m"
    with harness.serve(folder) as server, harness.launch(clip) as browser:
        tab = harness.Tab(browser, server, clip, size_wh=(1360, 960))
        tab.open()
        tab.choose_set("Demo Deck")  # so that every candidate has a picture of our own
        tab.page.locator(".heading h1").click()
        tab.start_camera(read_photo(paths.DEMO / "table.jpg"))
        expect(tab.cards.first.locator(".name small")).to_have_text([re.compile("^Demo Deck")] * 5)
        tab.page.mouse.move(0, 0)
        tab.page.wait_for_timeout(8000)  # the times on show are means, which the first frames raise
        tab.page.screenshot(path=paths.ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

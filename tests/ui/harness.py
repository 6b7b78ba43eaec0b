"""The real app in a real browser, with a file for a webcam. Nothing leaves this machine."""

import base64
import io
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import pytest
from playwright.sync_api import Browser, FilePayload, Locator, Route, expect, sync_playwright

from scanner import paths
from scanner.vision.arrays import Pixels
from scanner.vision.photos import read_photo

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
PATIENCE_SECONDS = 60
_FLAGS = """--use-fake-device-for-media-stream --use-fake-ui-for-media-stream --allow-loopback-in-peer-connection
    --disable-gpu --disable-quic --no-first-run --no-proxy-server --disable-background-networking
    --disable-component-update --disable-sync""".split()  # noqa: SIM905
_NO_NAME_RESOLVES = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
_LOOPBACK_SERVER = (sys.executable, "-m", "tests.ui.loopback_server")
_HOSTING_VARIABLES = ("SPACE_", "TURN_", "CLOUDFLARE_", "TWILIO_", "STREAMLIT_")
_SPY = """
    window.connections = [];
    window.RTCPeerConnection = new Proxy(RTCPeerConnection, {
        construct: (real, args) => connections[connections.push(new real(...args)) - 1],
    });
"""

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@dataclass
class Server:
    url: str
    pid: int
    log: Path

    def megabytes(self) -> float:
        """Of memory in use. Linux only."""
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6

    def census(self) -> Any:
        """How many visitors the server holds in memory, and the names of its threads."""
        if not hasattr(signal, "SIGUSR1"):
            pytest.skip("asks the server with a Unix signal")
        report = self.log.with_name("census.json")
        report.unlink(missing_ok=True)
        os.kill(self.pid, signal.SIGUSR1)
        time.sleep(1)  # counting takes a while, which the server needs for other things when a test asks in a loop
        wait_for(report.exists)
        return json.loads(report.read_text())

    @contextmanager
    def holding(self, start: Callable[[], None], wait: Callable[[Callable[[], object]], None]) -> Iterator[None]:
        """Starts a job, and holds it at its upload named `slow…` until the server has heard what is done within."""
        hold, held, heard = map(self.log.with_name, ["hold", "held", "heard"])
        held.unlink(missing_ok=True)
        hold.touch()
        try:
            start()
            wait(held.exists)
            heard.unlink(missing_ok=True)
            yield
            wait(heard.exists)
        finally:
            hold.unlink()


def wait_for(condition: Callable[[], object], sleep: Callable[[float], None] = time.sleep) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        sleep(0.25)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def serve(
    folder: Path, program: Sequence[str] = _LOOPBACK_SERVER, port_option: str = "--port", **variables: str
) -> Iterator[Server]:
    """Runs from an empty folder, as an installed command would, with these variables in its environment."""
    port = free_port()
    command = [*program, port_option, str(port)]
    environment = {name: value for name, value in os.environ.items() if not name.startswith(_HOSTING_VARIABLES)}
    environment |= {"PYTHONPATH": str(Path(__file__).parents[2]), "CARD_SCANNER_HOME": str(folder / "home")} | variables
    log = folder / "server.log"
    with (
        log.open("w") as output,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output) as process,
    ):
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not (is_listening(port) and "started on" in log.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield Server(f"http://127.0.0.1:{port}", process.pid, log)
        finally:
            process.kill()


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def launch(clip: Path) -> Iterator[Browser]:
    flags = [*_FLAGS, _NO_NAME_RESOLVES, f"--use-file-for-fake-video-capture={clip}"]
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=flags) as browser:
        yield browser


def write_clip(clip: Path, *frames_rgb: Pixels, fps: int = 15) -> None:
    """Chromium opens the file whenever a camera starts, and plays it in a loop."""
    height, width = frames_rgb[0].shape[:2]
    frames = (b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes() for frame in frames_rgb)
    clip.unlink(missing_ok=True)  # a camera that is still closing keeps the old one
    clip.write_bytes(f"YUV4MPEG2 W{width} H{height} F{fps}:1 Ip A1:1 C420jpeg\n".encode() + b"".join(frames))


class Tab:
    """One visitor."""

    def __init__(self, browser: Browser, server: Server, clip: Path, size_wh: tuple[int, int] = (1360, 900)) -> None:
        self.context = browser.new_context(viewport={"width": size_wh[0], "height": size_wh[1]}, permissions=["camera"])
        self.context.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.context.add_init_script(_SPY)
        self.context.route(re.compile(f"^(?!{re.escape(server.url)}/)"), self._intercept)
        self.outside_requests: list[str] = []
        self.is_online = False
        """If so, any outside address answers with a picture."""
        self.page = self.context.new_page()
        self.cards = self.page.locator("article.card")
        # A player that has hung up stays on the page for a moment, beside its successor.
        self._player = self.page.locator("iframe[title*=webrtc]").first
        self.webcam = self._player.content_frame
        self.viewer = self.page.locator("[class*=st-key-viewer]")
        """In place of `webcam` when frames go over the websocket."""
        self.slider = self.page.get_by_role("slider")
        self._server, self._clip = server, clip

    def open(self, path: str = "") -> None:
        self.page.goto(f"{self._server.url}/{path}")
        expect(self.page.locator(".heading")).to_be_visible()

    def press(self, label: str) -> None:
        name = re.compile(f"{label}$")  # an icon's name comes first
        self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name)).click()

    def choose(self, option: str) -> None:
        self.page.get_by_role("radio", name=option, exact=True).click()

    def fits_its_width(self) -> bool:
        return bool(self.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth"))

    def card(self, name: str) -> Locator:
        return self.cards.filter(has=self.page.get_by_role("heading", name=name, exact=True)).first

    def picture(self, image: Locator) -> Pixels:
        """The pixels of an `img` with a data URI."""
        return read_photo(io.BytesIO(base64.b64decode(str(image.get_attribute("src")).split(",")[1])))

    def start_camera(self, *frames_rgb: Pixels, fps: int = 15) -> None:
        write_clip(self._clip, *frames_rgb, fps=fps)
        expect(self.viewer.or_(self._player)).to_be_visible()
        (self.viewer if self.viewer.count() else self.webcam).get_by_role("button", name="Start camera").click()

    def wait_until(self, condition: Callable[[], object]) -> None:
        wait_for(condition, sleep=lambda seconds: self.page.wait_for_timeout(seconds * 1000))

    def midway(self, start: Callable[[], None]) -> AbstractContextManager[None]:
        return self._server.holding(start, self.wait_until)

    def in_webcam(self, script: str) -> Any:
        """Evaluates in the camera's frame, where `connections` lists every RTCPeerConnection made."""
        return self.webcam.locator("body").evaluate(script)

    def upload(self, files: dict[str, bytes], zone: int = 0) -> None:
        """Contents by name."""
        payloads = [FilePayload(name=name, mimeType="image/jpeg", buffer=content) for name, content in files.items()]
        self.page.locator("input[type=file]").nth(zone).set_input_files(payloads)

    def choose_set(self, label: str) -> None:
        picker = self.page.get_by_role("combobox")
        picker.click()
        picker.press_sequentially(label)
        self.page.get_by_role("option", name=label).first.click()
        self.page.keyboard.press("Escape")

    def _intercept(self, route: Route) -> None:
        self.outside_requests.append(route.request.url)
        if self.is_online:
            route.fulfill(path=paths.DEMO / "cards" / "demo-9.webp")
        else:
            route.abort()

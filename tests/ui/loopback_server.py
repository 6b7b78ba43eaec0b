"""`card-scanner app`, with its WebRTC traffic held to 127.0.0.1, the one address that aioice normally skips.

With `LAG_MS` set, each message to a browser takes up to that long to leave, as on a busy computer.
`INCOMING_LAG_MS` does the same for messages from a browser.

While a file `hold` exists, a job stops in the middle of any upload whose name starts with `slow`. See `Server.holding`.
"""

import gc
import json
import os
import random
import signal
import sys
import threading
import time
from pathlib import Path

from aioice import ice
from streamlit.runtime import Runtime

from scanner.catalog import folder
from scanner.cli import main
from scanner.ui.album import Upload
from scanner.ui.reel import Video

_HELD_FRAME = 8

_add_remote_candidate = ice.Connection.add_remote_candidate


async def _add_if_loopback(connection, candidate):
    if candidate is None or candidate.host == "127.0.0.1":
        await _add_remote_candidate(connection, candidate)


def _lag(method_name, most_ms):
    method, chance = getattr(Runtime, method_name), random.Random(0)

    def late(*arguments, **options):
        time.sleep(chance.uniform(0, most_ms) / 1000)
        return method(*arguments, **options)

    setattr(Runtime, method_name, late)


def _wait_if_held(name):
    while name.startswith("slow") and Path("hold").exists():
        Path("held").touch()
        time.sleep(0.02)


def _let_tests_hold_jobs():
    pixels, frames, read_card_picture = Upload.pixels, Video.frames, folder.read_card_picture
    handle_backmsg = Runtime.handle_backmsg

    def held_frames(video, upload, max_minutes):
        for frame in frames(video, upload, max_minutes):
            if frame.number == _HELD_FRAME:
                _wait_if_held(upload.name)
            yield frame

    def handle_and_tell(runtime, session_id, message, **options):
        handle_backmsg(runtime, session_id, message, **options)
        if message.HasField("rerun_script") and Path("held").exists():
            Path("heard").touch()

    Upload.pixels = lambda upload: _wait_if_held(upload.name) or pixels(upload)
    folder.read_card_picture = lambda source, name: _wait_if_held(name) or read_card_picture(source, name)
    Video.frames, Runtime.handle_backmsg = held_frames, handle_and_tell


def _write_census(*_):
    visitors = sum(type(one).__name__ == "Visitor" for one in gc.get_objects())
    threads = [thread.name for thread in threading.enumerate()]
    Path("census.part").write_text(json.dumps({"visitors": visitors, "threads": threads}))
    Path("census.part").replace("census.json")


if __name__ == "__main__":
    if hasattr(signal, "SIGUSR1"):
        signal.signal(signal.SIGUSR1, _write_census)
    _let_tests_hold_jobs()
    if "LAG_MS" in os.environ:
        _lag("_send_message", float(os.environ["LAG_MS"]))
    if "INCOMING_LAG_MS" in os.environ:
        _lag("handle_backmsg", float(os.environ["INCOMING_LAG_MS"]))
    ice.get_host_addresses = lambda use_ipv4, use_ipv6: ["127.0.0.1"]
    ice.Connection.add_remote_candidate = _add_if_loopback
    sys.exit(main(["app", "--no-browser", *sys.argv[1:]]))

"""`card-scanner app`, with its WebRTC traffic held to 127.0.0.1, the one address that aioice normally skips.

With `LAG_MS` set, each message to a browser takes up to that long to leave, as on a busy computer.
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

from scanner.cli import main

_add_remote_candidate = ice.Connection.add_remote_candidate


async def _add_if_loopback(connection, candidate):
    if candidate is None or candidate.host == "127.0.0.1":
        await _add_remote_candidate(connection, candidate)


def _lag(most_ms):
    send, chance = Runtime._send_message, random.Random(0)

    def send_late(*arguments):
        time.sleep(chance.uniform(0, most_ms) / 1000)
        send(*arguments)

    Runtime._send_message = send_late


def _write_census(*_):
    visitors = sum(type(one).__name__ == "Visitor" for one in gc.get_objects())
    threads = [thread.name for thread in threading.enumerate()]
    Path("census.part").write_text(json.dumps({"visitors": visitors, "threads": threads}))
    Path("census.part").replace("census.json")


if __name__ == "__main__":
    if hasattr(signal, "SIGUSR1"):
        signal.signal(signal.SIGUSR1, _write_census)
    if "LAG_MS" in os.environ:
        _lag(float(os.environ["LAG_MS"]))
    ice.get_host_addresses = lambda use_ipv4, use_ipv6: ["127.0.0.1"]
    ice.Connection.add_remote_candidate = _add_if_loopback
    sys.exit(main(["app", "--no-browser", *sys.argv[1:]]))

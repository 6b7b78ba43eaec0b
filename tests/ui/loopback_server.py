"""`card-scanner app`, with its WebRTC traffic held to 127.0.0.1, the one address that aioice normally skips.

With `LAG_MS` set, each message to a browser takes up to that long to leave, as on a busy computer.
`INCOMING_LAG_MS` does the same for messages from a browser.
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


def _lag(method_name, most_ms):
    method, chance = getattr(Runtime, method_name), random.Random(0)

    def late(*arguments, **options):
        time.sleep(chance.uniform(0, most_ms) / 1000)
        return method(*arguments, **options)

    setattr(Runtime, method_name, late)


def _write_census(*_):
    visitors = sum(type(one).__name__ == "Visitor" for one in gc.get_objects())
    threads = [thread.name for thread in threading.enumerate()]
    Path("census.part").write_text(json.dumps({"visitors": visitors, "threads": threads}))
    Path("census.part").replace("census.json")


if __name__ == "__main__":
    if hasattr(signal, "SIGUSR1"):
        signal.signal(signal.SIGUSR1, _write_census)
    if "LAG_MS" in os.environ:
        _lag("_send_message", float(os.environ["LAG_MS"]))
    if "INCOMING_LAG_MS" in os.environ:
        _lag("handle_backmsg", float(os.environ["INCOMING_LAG_MS"]))
    ice.get_host_addresses = lambda use_ipv4, use_ipv6: ["127.0.0.1"]
    ice.Connection.add_remote_candidate = _add_if_loopback
    sys.exit(main(["app", "--no-browser", *sys.argv[1:]]))

"""The limit on how many cameras are scanned at once."""

import os
import threading
import time
from collections.abc import Callable
from functools import cache
from weakref import WeakKeyDictionary

from scanner.errors import InputError
from scanner.ui import hosting

PUBLIC_SEATS = 4
FULL = "Sorry, too many cameras are running just now. Please try again in a minute, or scan a photo."
HOLD_SECONDS = 10
"""Raising it makes the next visitor wait longer for the seat of a tab that has closed."""


class Seats:
    """A seat lapses unless each frame renews it, so a tab that vanishes needn't say goodbye."""

    def __init__(self, count: int | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._count, self._clock = count, clock
        self._held_until: WeakKeyDictionary[object, float] = WeakKeyDictionary()
        self._lock = threading.Lock()

    def take(self, holder: object) -> bool:
        """Takes a seat or keeps it. False if others have them all."""
        with self._lock:
            now = self._clock()
            others = sum(until > now for other, until in self._held_until.items() if other is not holder)
            if self._count is not None and others >= self._count:
                return False
            self._held_until[holder] = now + HOLD_SECONDS
            return True

    def leave(self, holder: object) -> None:
        with self._lock:
            self._held_until.pop(holder, None)


@cache
def shared() -> Seats:
    count = os.environ.get("CARD_SCANNER_MAX_STREAMS", "").strip()
    if not count:
        return Seats(PUBLIC_SEATS if hosting.is_public() else None)
    if not count.isdecimal():
        raise InputError(f"CARD_SCANNER_MAX_STREAMS must be a whole number, not {count!r}")
    return Seats(int(count))

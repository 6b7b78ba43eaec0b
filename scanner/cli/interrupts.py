"""Ctrl-C between frames, never in the middle of one."""

import signal
from collections.abc import Generator, Iterable


def each_finished[Item](items: Iterable[Item]) -> Generator[Item]:
    """Holds Ctrl-C back until the caller has dealt with the item, so that nothing is left half written."""
    held: list[int] = []
    for item in items:
        usual = signal.signal(signal.SIGINT, lambda number, _: held.append(number))
        try:
            yield item
        finally:
            signal.signal(signal.SIGINT, usual)
        if held:
            signal.raise_signal(held.pop())

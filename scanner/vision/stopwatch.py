import time
from collections.abc import Iterator
from contextlib import contextmanager


class Stopwatch:
    """Adds up the milliseconds that each named stage takes."""

    def __init__(self) -> None:
        self.stage_ms: dict[str, float] = {}
        self._started = time.perf_counter()

    @property
    def total_ms(self) -> float:
        return (time.perf_counter() - self._started) * 1000

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        before = self.total_ms
        yield
        self.stage_ms[name] = self.stage_ms.get(name, 0) + self.total_ms - before

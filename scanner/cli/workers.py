"""Working ahead on the other cores, with results in order and only a few in memory."""

from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import repeat

from scanner.catalog.threads import CORES

WORKERS = CORES
"""Each holds one decoded photo."""
LONG_LIST = 400 // WORKERS
"""Threads wait for each other's Python code, the more the longer. From this many photos on, that costs more than
starting a process for each core."""
_FRAMES_AHEAD = 3


def worked_ahead[Item, Result](work: Callable[[Item], Result], items: Sequence[Item]) -> Generator[Result]:
    """The result for each item in turn. `work`, the items and the results must bear pickling."""
    done = 0
    if WORKERS > 1 and len(items) >= LONG_LIST:
        from scanner.cli import processes  # short lists shouldn't wait for multiprocessing to load

        # Where a process can't start or is killed, threads take over.
        with suppress(BrokenExecutor, OSError, NotImplementedError):
            pool = processes.started(work, WORKERS)
            with closing(_in_order(pool, processes.work_on, items, 4 * WORKERS)) as results:
                for result in results:
                    yield result
                    done += 1
    yield from _in_order(ThreadPoolExecutor(WORKERS), work, items[done:], 2 * WORKERS)


def read_ahead[Item](frames: Generator[Item]) -> Generator[Item]:
    """The same frames, decoded in another thread while the caller deals with the last."""
    results = _in_order(ThreadPoolExecutor(1), lambda source: next(source, None), repeat(frames), _FRAMES_AHEAD)
    with closing(frames), closing(results):
        while (frame := next(results)) is not None:
            yield frame


def _in_order[Item, Result](
    pool: Executor, work: Callable[[Item], Result], items: Iterable[Item], ahead: int
) -> Generator[Result]:
    try:
        yield from pool.map(work, items, buffersize=ahead)
    finally:
        pool.shutdown(cancel_futures=True)

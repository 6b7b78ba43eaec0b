"""Working through many cards at once. Decoders, OpenCV, ONNX Runtime and sockets all release the GIL."""

import os
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor

Progress = Callable[[int, int], object]
"""Gets how many are done and how many there are, always in the caller's own thread."""
CORES = min(os.process_cpu_count() or 1, 8)
"""How many to use. A container may be allowed fewer than its machine has."""


def in_threads[Job, Result](
    work: Callable[[Job], Result], jobs: Sequence[Job], progress: Progress | None = None, threads: int = CORES
) -> Generator[Result]:
    """The results in order. Jobs that haven't started are dropped when one fails or the generator is closed."""
    pool = ThreadPoolExecutor(threads)
    try:
        if progress:
            progress(0, len(jobs))
        for done, result in enumerate(pool.map(work, jobs), 1):
            yield result
            if progress:
                progress(done, len(jobs))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)

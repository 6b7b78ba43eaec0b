import itertools
import multiprocessing
import os
import threading

import pytest

from scanner import InputError, paths
from scanner.cli import workers


@pytest.fixture(autouse=True)
def _two_workers(monkeypatch):
    monkeypatch.setattr(workers, "WORKERS", 2)
    monkeypatch.setattr(workers, "LONG_LIST", 200)


def test_working_ahead_is_bounded_concurrent_and_in_order():
    together, begun = threading.Barrier(2, timeout=60), []

    def work(number):
        begun.append(number)
        if number < 2:
            together.wait()
        return -number

    results = workers.worked_ahead(work, range(100))
    assert list(itertools.islice(results, 3)) == [0, -1, -2]
    results.close()
    assert len(begun) < 10


def test_threads_finish_the_list_when_a_worker_dies(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(paths.ROOT))
    # A builtin, since a worker can't import this module.
    steps = [f"({n}, __import__('os').getpid())" for n in range(300)]
    steps[150] = f"{steps[150]} if __import__('os').getpid() == {os.getpid()} else __import__('os')._exit(1)"
    numbers, processes = zip(*workers.worked_ahead(eval, steps), strict=True)
    assert numbers == tuple(range(300))
    assert (processes[0] != os.getpid(), processes[-1], multiprocessing.active_children()) == (True, os.getpid(), [])


def test_frames_are_read_a_few_ahead_in_another_thread_and_closed():
    readers, closed = [], []

    def frames():
        try:
            for number in itertools.count():
                readers.append(threading.current_thread())
                yield number
        finally:
            closed.append(True)

    ahead = workers.read_ahead(frames())
    assert list(itertools.islice(ahead, 3)) == [0, 1, 2]
    ahead.close()
    assert (len(readers) < 10, threading.current_thread() in readers, closed) == (True, False, [True])


def test_an_error_comes_after_the_frames_that_were_read():
    def frames():
        yield from range(2)
        raise InputError("cut off")

    ahead = workers.read_ahead(frames())
    assert (next(ahead), next(ahead)) == (0, 1)
    with pytest.raises(InputError, match="cut off"):
        next(ahead)

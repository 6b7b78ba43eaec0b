"""Worker processes that each hold a copy of one function, with the models and the catalogue that it brings along."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.queues import Queue
from typing import Any

import cv2

_work: Callable[[Any], Any]


def started(work: Callable[[Any], Any], count: int) -> ProcessPoolExecutor:
    """A pool in which `work_on` calls `work`."""
    # Windows can't fork, and elsewhere it isn't safe once OpenCV and ONNX Runtime have started threads.
    context, pickled = multiprocessing.get_context("spawn"), pickle.dumps(work)
    # As an argument, something this large would keep each process from starting until the last had read it.
    copies = context.Queue()
    copies.cancel_join_thread()
    for _ in range(count):
        copies.put(pickled)
    pool = ProcessPoolExecutor(count, context, _prepare, (copies,))
    # A terminal sends Ctrl-C to the workers too. Those that start now ignore it even while they load.
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for _ in range(count):
            pool.submit(int)
    finally:
        signal.signal(signal.SIGINT, usual)
    return pool


def work_on(item: Any) -> Any:
    return _work(item)


def _prepare(copies: Queue[bytes]) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows doesn't hand that down
    threading.Thread(target=_end_with_parent, daemon=True).start()
    cv2.setNumThreads(1)
    _work = pickle.loads(copies.get())


def _end_with_parent() -> None:
    """A pool's workers would outlive a parent that is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

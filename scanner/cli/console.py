"""Standard output, and a progress bar that keeps out of its way."""

import os
import re
import sys
from contextlib import nullcontext
from typing import Any, TextIO

# What a shell reports for a process that SIGINT or SIGPIPE has ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


def one_line(text: str) -> str:
    """File and card names may hold line breaks or terminal commands."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda control: repr(control[0])[1:-1], text)


def discard_output() -> None:
    """Once nobody reads standard output, even Python's last flush would raise."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class Console:
    def __init__(self, inputs: int, outlives_pipe: bool) -> None:
        """With `outlives_pipe`, a reader that leaves early doesn't cut short the files that are being written."""
        self._outlives_pipe = outlives_pipe
        self._bar: Any = None
        if sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(total=inputs, leave=False, bar_format="{l_bar}{bar}| {elapsed}<{remaining}{postfix}")

    def say(self, *lines: str) -> None:
        try:
            self._write(lines, sys.stdout)
        except BrokenPipeError:
            if not self._outlives_pipe:
                raise
            discard_output()

    def warn(self, line: str) -> None:
        self._write((line,), sys.stderr)

    def show_progress(self, inputs_done: float, note: str = "") -> None:
        if self._bar is not None:
            self._bar.set_postfix_str(note, refresh=False)
            self._bar.miniters = 0  # a live source's note changes while its progress doesn't
            self._bar.update(inputs_done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _write(self, lines: tuple[str, ...], file: TextIO) -> None:
        with self._bar.external_write_mode(file) if self._bar is not None and file.isatty() else nullcontext():
            print(*map(one_line, lines), sep="\n", file=file, flush=True)

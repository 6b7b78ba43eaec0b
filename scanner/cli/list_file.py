"""The file that `scan --csv` writes. People type grades and notes into it, so no earlier one is ever lost."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from scanner import files
from scanner.collection.entry import Entry
from scanner.collection.export import LEADING_FACTS, own_csv
from scanner.errors import InputError
from scanner.tables import read_table

_MAX_BYTES = 100 * 10**6
"""Far more than a list of every card takes. A larger file isn't worth reading."""


def check(file: Path) -> None:
    """Raises InputError now, rather than after a long scan, if the list can't go there."""
    with files.writing(file):
        if _is_device(file):
            return
        if files.exists(file):
            file.open("ab").close()  # It may be read-only, or open in Excel.
            if file.stat().st_size and not _is_our_list(file):
                cause = "exists and is not a Card Scanner list in UTF-8, so it is left alone"
                raise InputError(f"{file}: {cause}; give --csv another name")
        folder = file.resolve().parent
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()


def write(file: Path, entries: Sequence[Entry]) -> str:
    """Gives a line that says what became of an earlier list, or nothing. Raises InputError."""
    content = own_csv(entries).content
    with files.writing(file):
        if _is_device(file):
            file.write_bytes(content)
            return ""
        earlier = file.read_bytes() if files.exists(file) else b""
    if earlier == content:
        return ""
    if earlier and not entries:
        return f"{file}: left as it was, since no card was counted"
    with files.replacing(file) as partial:
        partial.write_bytes(content)
        return f"{file}: the earlier list is kept as {_keep_copy(file)}" if earlier else ""


def _is_device(file: Path) -> bool:
    """Such as /dev/stdout, which can't be replaced and holds nothing to lose."""
    return file.is_char_device() or file.is_fifo()


def _is_our_list(file: Path) -> bool:
    """Also once a spreadsheet has saved it, with other separators or more columns."""
    if file.stat().st_size <= _MAX_BYTES:
        with suppress(InputError):
            read_table(file.read_bytes(), file.name, (*LEADING_FACTS, "quantity"), on_bad_row=lambda _: None)
            return True
    return False


def _keep_copy(file: Path) -> Path:
    names = (file.with_stem(f"{file.stem}.earlier-{number}") for number in count(1))
    copy = next(name for name in names if not (name.is_symlink() or files.exists(name)))
    with files.replacing(copy) as partial:
        shutil.copy2(file, partial)
    return copy

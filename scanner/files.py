"""Looking for files and writing them, with errors that name the cause."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scanner.errors import InputError


def exists(path: Path) -> bool:
    """Raises InputError where it can't tell, as in a folder that may not be read. `Path.exists` says no there."""
    try:
        path.stat()
    except FileNotFoundError, NotADirectoryError:
        return False
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    return True


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns an OSError into an InputError that names the path."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: can't be written ({error.strerror or error})") from None


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Gives a path to write, which then takes the file's place and permissions. Raises InputError.

    Readers see the old file or the new one, never a part, even after a full disk or a power cut.
    """
    with writing(file):
        target = file.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.parent / f".{target.name[:40]}.{uuid.uuid4().hex[:12]}.partial"
        try:
            yield partial
            with partial.open("r+b") as written:
                os.fsync(written.fileno())
            with suppress(OSError):  # There may be no file yet, and some file systems have no permissions.
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            with suppress(OSError):
                partial.unlink()

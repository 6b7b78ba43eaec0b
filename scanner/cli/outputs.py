"""Where the files that a scan writes go. None lands on an input, or on another."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from scanner.cli.inputs import Input
from scanner.errors import InputError
from scanner.files import writing
from scanner.vision.filenames import ANNOTATED, has_ending

_MAX_STEM_BYTES = 200


class Outputs:
    """Raises InputError at once for a place that can't be written, rather than after a long scan."""

    def __init__(self, read_files: Iterable[str], csv: Path | None, annotated: Path | None) -> None:
        self._annotated = annotated
        self._read = {_identity(file) for file in read_files} - {None} if csv or annotated else set()
        self._taken: set[str] = set()
        self._uses = Counter[str]()
        if csv and (_identity(csv) in self._read or has_ending(csv)):  # as in `--csv *.jpg`, with no name for the list
            raise InputError(f"{csv}: an input, or the name of a photo or video; give --csv a file of its own")
        if annotated:
            with writing(annotated):
                annotated.mkdir(parents=True, exist_ok=True)

    def annotated(self, source: Input, ending: str) -> Path | None:
        """A name that no other call gives, or None if nothing is to be annotated."""
        if self._annotated is None:
            return None
        stem = Path(source.name).stem if source.live is None else "camera" if source.name.isdigit() else "stream"
        stem = os.fsencode(stem)[:_MAX_STEM_BYTES].decode(errors="ignore")
        stem += f"-page-{source.page}" if source.page else ""
        while True:
            self._uses[stem + ending] += 1
            number = self._uses[stem + ending]
            file = self._annotated / f"{stem}{f'-{number}' if number > 1 else ''}{ANNOTATED}.{ending}"
            # Some file systems ignore case.
            if file.name.casefold() not in self._taken and _identity(file) not in self._read:
                self._taken.add(file.name.casefold())
                return file


def _identity(file: str | Path) -> tuple[int, int] | None:
    """The same for every name and link of one file."""
    try:
        status = Path(file).stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino

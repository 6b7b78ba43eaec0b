"""From the command line's INPUT arguments to things that can be scanned."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from scanner.vision.filenames import has_ending, is_passed_over


@dataclass(frozen=True, slots=True)
class Input:
    name: str
    """For the output. Unless it is live, this is its path."""
    live: int | str | None = None
    """A camera's index or a stream's address."""
    problem: str = ""


def expand(arguments: Iterable[str]) -> Iterator[Input]:
    for argument in arguments:
        if os.path.isdir(argument):  # noqa: PTH112 (Path would raise on a name that is too long)
            yield from list(_in_folder(argument)) or [Input(argument, problem="no photos or videos in this folder")]
        elif re.fullmatch("[0-9]{1,2}", argument) and not Path(argument).exists():
            yield Input(argument, live=int(argument))
        elif re.match("(https?|rtsps?|rtmp)://", argument):
            yield Input(re.sub("//[^/]*@", "//", argument, count=1), live=argument)  # without its password
        else:
            yield Input(argument)


def _in_folder(folder: str) -> Iterator[Input]:
    try:
        with os.scandir(folder) as listing:
            children = sorted(listing, key=lambda child: re.sub(r"\d+", lambda n: n[0].zfill(20), child.name.lower()))
    except OSError as error:
        yield Input(folder, problem=str(error.strerror))
        return
    for child in (child for child in children if not is_passed_over(child.name)):
        if child.is_dir(follow_symlinks=False):
            yield from _in_folder(child.path)
        elif has_ending(child.name):
            yield Input(child.path)

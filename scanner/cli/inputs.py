"""From the command line's INPUT arguments to things that can be scanned."""

import glob
import os
import re
import sys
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
    for argument in (match for one in arguments for match in _matches(one)):
        if argument and Path(argument).is_dir():
            yield from list(_in_folder(argument)) or [Input(argument, problem="no photos or videos in this folder")]
        elif re.fullmatch("[0-9]{1,2}", argument) and not Path(argument).exists():
            yield Input(argument, live=int(argument))
        elif re.match("(https?|rtsps?|rtmp)://", argument):
            yield Input(re.sub("//[^/]*@", "//", argument, count=1), live=argument)  # without its password
        else:
            yield Input(argument)


def _matches(argument: str) -> list[str]:
    """Windows' shells leave wildcards to the program. Only * and ? are special there, and no file's name has them."""
    if sys.platform != "win32" or "://" in argument or not re.search("[*?]", argument):
        return [argument]
    return sorted(glob.glob(argument.replace("[", "[[]")), key=_in_number_order) or [argument]  # noqa: PTH207


def _in_number_order(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.lower())


def _in_folder(folder: str) -> Iterator[Input]:
    try:
        with os.scandir(folder) as listing:
            children = sorted(listing, key=lambda child: _in_number_order(child.name))
    except OSError as error:
        yield Input(folder, problem=str(error.strerror))
        return
    for child in (child for child in children if not is_passed_over(child.name)):
        if child.is_dir(follow_symlinks=False):
            yield from _in_folder(child.path)
        elif has_ending(child.name):
            yield Input(child.path)

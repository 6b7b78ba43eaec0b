"""From the command line's INPUT arguments to things that can be scanned."""

import glob
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from scanner.vision import live_photos
from scanner.vision.filenames import has_ending, is_passed_over
from scanner.vision.photos import page_name

_NAMES_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Input:
    name: str
    """For the output. Unless it is live, this is its path."""
    live: int | str | None = None
    """A camera's index or a stream's address."""
    problem: str = ""
    page: int | None = None
    """From 1, in a file of several pages."""

    @property
    def label(self) -> str:
        return page_name(self.name, self.page)


def expand(arguments: Iterable[str], note: Callable[[str], object] = lambda _: None) -> list[Input]:
    """`note` gets lines that say which files are left out, and why."""
    unknown: list[str] = []
    inputs = [one for argument in arguments for match in _matches(argument) for one in _given(match, unknown)]
    names = [one.name for one in inputs if one.live is None and not one.problem]
    stills = live_photos.stills(names)
    clips = [name for name in names if live_photos.pair_name(name) in stills and live_photos.is_clip(name, name)]
    if unknown:
        note(f"Not read, having no ending of a photo or video: {_listed(unknown)}")
    if clips:
        note(f"Left out, as the clips of Live Photos whose photos are scanned: {_listed(clips)}")
    left_out = set(clips)
    return [one for one in inputs if one.name not in left_out]


def _given(argument: str, unknown: list[str]) -> list[Input]:
    if argument and Path(argument).is_dir():
        return list(_in_folder(argument, unknown)) or [Input(argument, problem="no photos or videos in this folder")]
    if re.fullmatch("[0-9]{1,2}", argument) and not Path(argument).exists():
        return [Input(argument, live=int(argument))]
    if re.match("(https?|rtsps?|rtmp)://", argument):
        return [Input(re.sub("//[^/]*@", "//", argument, count=1), live=argument)]  # without its password
    return [Input(argument)]


def _listed(names: list[str]) -> str:
    if len(names) <= _NAMES_SHOWN:
        return ", ".join(names)
    endings = Counter(Path(name).suffix.lower() or "with no ending" for name in names)
    kinds = ", ".join(f"{number:,} {ending}" for ending, number in endings.most_common(_NAMES_SHOWN))
    return f"{len(names):,} files ({kinds}{', ...' * (len(endings) > _NAMES_SHOWN)}), such as {names[0]}"


def _matches(argument: str) -> list[str]:
    """Windows' shells leave wildcards to the program. Only * and ? are special there, and no file's name has them."""
    if sys.platform != "win32" or "://" in argument or not re.search("[*?]", argument):
        return [argument]
    return sorted(glob.glob(argument.replace("[", "[[]")), key=_in_number_order) or [argument]  # noqa: PTH207


def _in_number_order(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.lower())


def _in_folder(folder: str, unknown: list[str]) -> Iterator[Input]:
    """Adds what it doesn't give to `unknown`."""
    try:
        with os.scandir(folder) as listing:
            children = sorted(listing, key=lambda child: _in_number_order(child.name))
    except OSError as error:
        yield Input(folder, problem=str(error.strerror))
        return
    for child in (child for child in children if not is_passed_over(child.name)):
        if child.is_dir(follow_symlinks=False):
            yield from _in_folder(child.path, unknown)
        elif has_ending(child.name):
            yield Input(child.path)
        else:
            unknown.append(child.path + " (a link to a folder)" * Path(child.path).is_dir())

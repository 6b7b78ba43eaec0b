"""A catalogue of any game, from one picture a card."""

import io
import logging
import mimetypes
import posixpath
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath, PureWindowsPath

from scanner.catalog.card import Card
from scanner.catalog.card_list import card_named_after, read_card_list
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry, make_entry
from scanner.catalog.hashing import Hasher
from scanner.catalog.threads import Progress, in_threads
from scanner.errors import InputError
from scanner.files import exists
from scanner.vision.arrays import Pixels
from scanner.vision.filenames import PHOTO_ENDINGS, has_ending
from scanner.vision.photos import read_photo

MIN_SIDE = 64
CARD_LIST = "cards.csv"
_Files = dict[str, Path | bytes]
"""By their paths within the folder."""
_Job = tuple[Card, str | None]
"""A card, and the path of its picture if it has one."""
_warn = logging.getLogger(__name__).warning


def build_catalog(
    folder: Path,
    hasher: Hasher,
    keep_pictures: bool = True,
    progress: Progress | None = None,
    on_skip: Callable[[str], object] = _warn,
) -> Catalog:
    """Cards are named by the folder's cards.csv, or else after their files.

    `on_skip` gets a line for each picture that is left out. What puts a card's id or facts in doubt raises InputError.
    """
    if not folder.is_dir():
        raise InputError(f"{folder}: {'not a folder' if exists(folder) else 'no such folder'}")
    files: _Files = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if not file.is_dir()}
    return _build(files, str(folder), hasher, keep_pictures, progress, on_skip)


def build_from_uploads(
    uploads: Iterable[tuple[str, bytes]],
    hasher: Hasher,
    progress: Progress | None = None,
    on_skip: Callable[[str], object] = _warn,
) -> Catalog:
    """As `build_catalog`, from each file's name and content. It never touches the disk, whatever cards.csv says."""
    files: _Files = {}
    for name, content in uploads:
        if files.setdefault(name, content) != content:
            raise InputError(f"{name}: two different files have this name")
    # The files of an uploaded folder all start with its name.
    top = "".join(f"{name}/" for name in {name.partition("/")[0] for name in files})
    if all(name.startswith(top) for name in files):
        files = {name.removeprefix(top): content for name, content in files.items()}
    return _build(files, "The upload", hasher, True, progress, on_skip)


def read_card_picture(source: Path | bytes, name: str) -> Pixels:
    """Raises InputError for a picture that can't be read or can't show a card."""
    if isinstance(source, Path):
        picture, name = read_photo(source, page=1), str(source)
    else:
        file = io.BytesIO(source)
        file.name = name
        picture = read_photo(file, page=1)
    if min(picture.shape[:2]) < MIN_SIDE:
        raise InputError(f"{name}: too small; a card needs {MIN_SIDE} pixels a side")
    if (picture[::4, ::4] == picture[0, 0]).all():
        raise InputError(f"{name}: blank")
    return picture


def _build(
    files: _Files,
    name: str,
    hasher: Hasher,
    keep_pictures: bool,
    progress: Progress | None,
    on_skip: Callable[[str], object],
) -> Catalog:
    files = {path: files[path] for path in sorted(files) if not any(part[:1] == "." for part in path.split("/"))}
    card_list = next((path for path in files if path.casefold() == CARD_LIST), None)
    jobs = _listed_cards(files, card_list, on_skip) if card_list else _pictured_cards(files)

    def hashed(job: _Job) -> tuple[Entry, str | None]:
        card, path = job
        if path is None:
            return Entry(card), None
        try:
            return make_entry(card, read_card_picture(files[path], path), hasher, keep_pictures), None
        except InputError as error:
            return Entry(card), str(error)

    entries = []
    for entry, fault in in_threads(hashed, jobs, progress):
        if fault:
            on_skip(fault)
        if entry.hash or card_list:  # listed facts are worth keeping: they reveal a twin with no picture
            entries.append(entry)
    if not any(entry.hash for entry in entries):
        raise InputError(f"{name}: no usable picture of a card")
    return Catalog.of(entries, hasher.version)


def _pictured_cards(files: _Files) -> list[_Job]:
    cards = {path: card_named_after(path) for path in files if _is_picture(path)}
    _check_ids_differ(cards.items())
    return [(card, path) for path, card in cards.items()]


def _listed_cards(files: _Files, card_list: str, on_skip: Callable[[str], object]) -> list[_Job]:
    """Only what is among `files` is ever opened, so a row can't reach outside the folder."""
    source = files[card_list]
    try:
        content = source.read_bytes() if isinstance(source, Path) else source
    except OSError as error:
        raise InputError(f"{source!s}: {error.strerror}") from None
    rows = read_card_list(content, card_list)
    _check_ids_differ((place, card) for place, card, _ in rows)
    by_loose_path = {_loose(path): path for path in files}
    jobs = []
    for place, card, file in rows:
        path = file if file in files else by_loose_path.get(_loose(file))
        if file and path is None:
            is_outside = PureWindowsPath(file).anchor or _loose(file).startswith("../")
            on_skip(f"{place}: {file} {'is not a path within the folder' if is_outside else 'is missing'}")
        jobs.append((card, path))
    for path in sorted(filter(_is_picture, files.keys() - {path for _, path in jobs})):
        on_skip(f"{path}: no row of {card_list} has this file")
    return jobs


def _check_ids_differ(placed_cards: Iterable[tuple[str, Card]]) -> None:
    places: dict[str, str] = {}
    for place, card in placed_cards:
        if places.setdefault(card.id, place) != place:
            raise InputError(f"{place}: the id {card.id} is already taken by {places[card.id]}")


def _is_picture(path: str) -> bool:
    """Also kinds that can't be read, so that they are reported and not passed over."""
    ending = PurePosixPath(path).suffix.lower()
    return has_ending(path, PHOTO_ENDINGS) or mimetypes.types_map.get(ending, "").startswith("image/")


def _loose(path: str) -> str:
    """Windows and macOS ignore case, and macOS stores accents as letters of their own."""
    return unicodedata.normalize("NFC", posixpath.normpath(path)).casefold()

"""Reading the pictures that say what each brand looks like."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, UnidentifiedImageError

from scanner.errors import InputError
from scanner.vision.arrays import Array
from scanner.vision.filenames import PHOTO_ENDINGS, has_ending, is_passed_over
from scanner.vision.photos import PhotoFile, as_pixels, name_of, read_photo

Exemplars = Mapping[str, Sequence[Array]]
"""Each brand's pictures: uint8, (height, width, RGB or RGBA)."""
MIN_SIDE = 8
_KEPT_SIDE = 512
_MARGIN_TOLERANCE = 24
"""Enough for a JPEG's ripples."""
_LITTER = ("__MACOSX", "@eaDir")
_SAVE_AS_PNG = "this format can't be read; save the logo as a PNG"
_OTHER_ARTWORK = ("svg", "pdf", "eps", "ai", "psd", "ico")


def read_exemplars(folder: str | os.PathLike[str]) -> dict[str, list[Array]]:
    """A picture in the folder is a brand, named after the file; so is a subfolder, with all the pictures in it."""
    folder = Path(folder)
    exemplars: dict[str, list[Array]] = {}
    try:
        entries = [(entry.name if entry.is_dir() else entry.stem, _files(entry)) for entry in _listed(folder)]
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from None
    spellings: dict[str, str] = {}
    for name, files in entries:
        for file in (file for file in files if has_ending(file, PHOTO_ENDINGS)):
            exemplars.setdefault(spellings.setdefault(name.casefold(), name), []).append(read_exemplar(file))
    for name, files in entries:
        if name.casefold() not in spellings:
            _refuse_lost_brand(folder / name, files)
    if not exemplars:
        raise InputError(f"{folder}: no pictures in this folder; it needs one for each brand, such as acme.png")
    return exemplars


def _refuse_lost_brand(place: Path, files: list[Path]) -> None:
    """Passed over in silence, it would seem to be in no picture."""
    for file in (file for file in files if has_ending(file, _OTHER_ARTWORK)):
        raise InputError(f"{file}: {_SAVE_AS_PNG}")
    if place.is_dir():
        raise InputError(f"{place}: no pictures in this brand's folder; add one, or move the folder away")


def read_exemplar(file: PhotoFile) -> Array:
    """The logo in a path or an open file, without its margins: RGB, or RGBA if it has transparency."""
    pixels, name = read_photo(file, page=1), name_of(file, "The exemplar")
    try:
        picture = Image.open(file)
    except UnidentifiedImageError:  # A PDF's page would be taken for the logo.
        raise InputError(f"{name}: {_SAVE_AS_PNG}") from None
    with picture:
        if picture.has_transparency_data:
            rgba = picture.convert("RGBA")
            pixels = np.dstack([as_pixels(rgba.convert("RGB")), as_pixels(rgba.getchannel("A"))[..., 0]])
    return trimmed(pixels, name)


def trimmed(picture: Array, name: str) -> Array:
    """Without its clear or plain margins, and no larger than is of use. Raises InputError if it can show no logo."""
    if not isinstance(picture, np.ndarray):
        raise InputError(f"{name}: an exemplar must be an array, such as read_exemplar gives")
    if picture.dtype != np.uint8 or picture.shape[2:] not in ((3,), (4,)):
        raise InputError(f"{name}: an exemplar must be uint8 RGB or RGBA, not {picture.dtype} {picture.shape}")
    if min(picture.shape[:2]) < MIN_SIDE:
        raise InputError(f"{name}: too small; an exemplar needs {MIN_SIDE} pixels a side")
    if picture.shape[2] == 4:
        picture = _cut(picture, picture[..., 3] > _MARGIN_TOLERANCE, name)
        picture = picture[..., :3] if picture[..., 3].min() == 255 else picture
    if picture.shape[2] == 3:
        ground = np.median(rim(picture), axis=0)
        is_ink = cv2.inRange(np.ascontiguousarray(picture), ground - _MARGIN_TOLERANCE, ground + _MARGIN_TOLERANCE) == 0
        picture = _cut(picture, is_ink, name) if rim(is_ink).mean() < 0.05 else picture
    small = Image.fromarray(picture)
    side = max(_KEPT_SIDE, MIN_SIDE * max(small.size) / min(small.size))  # a thin one must stay thick enough
    small.thumbnail((side, side))
    return np.asarray(small)


def rim(picture: Array) -> Array:
    """The outermost pixels."""
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


def _cut(picture: Array, is_ink: Array, name: str) -> Array:
    """Leaves a little margin, which keeps the ground's colour and the logo's outer edge in the picture."""
    left, top, width, height = cv2.boundingRect(is_ink.view(np.uint8))
    if max(width, height) < MIN_SIDE // 2:
        raise InputError(f"{name}: the picture is blank")
    x, y = (max(length // 40, MIN_SIDE - length, 1) for length in (width, height))
    return picture[max(top - y, 0) : top + height + y, max(left - x, 0) : left + width + x]


def _listed(folder: Path) -> list[Path]:
    return sorted(entry for entry in folder.iterdir() if not (is_passed_over(entry.name) or entry.name in _LITTER))


def _files(entry: Path) -> list[Path]:
    if not entry.is_dir():
        return [entry]
    return [file for child in _listed(entry) if not (child.is_symlink() and child.is_dir()) for file in _files(child)]

"""Reading photos, and files that hold several."""

import os
import struct
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import IO, Any

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageSequence, UnidentifiedImageError

from scanner.errors import InputError
from scanner.vision.arrays import Pixels

PhotoFile = str | os.PathLike[str] | IO[bytes]
Photo = PhotoFile | Image.Image | Pixels
MAX_MEGAPIXELS = 300
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP", "GIF")
_ANIMATED_FORMATS = ("GIF", "PNG", "WEBP", "AVIF")
_PREVIEW_OR_MASK = 0b101
"""The bits of a TIFF's NewSubfileType that mark a picture as no page of its own."""
_STRIP_PIXELS = 2**19
_BACKDROP = "grey"
"""Behind what is transparent. A black logo or border shows on it, and so does a white one."""
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, LookupError, struct.error)
"""Each decoder has its own error, and Pillow lets the last three through from a later page's header."""
_AS_STORED = (None, False, False)
_ORIENTATIONS: dict[Any, tuple[Image.Transpose | None, bool, bool]] = {
    2: (Image.Transpose.FLIP_LEFT_RIGHT, False, False),
    3: (Image.Transpose.ROTATE_180, True, False),
    4: (Image.Transpose.FLIP_TOP_BOTTOM, True, False),
    5: (Image.Transpose.TRANSPOSE, False, True),
    6: (Image.Transpose.ROTATE_270, True, True),
    7: (Image.Transpose.TRANSVERSE, True, True),
    8: (Image.Transpose.ROTATE_90, False, True),
}
"""By EXIF orientation: the turn, whether it puts the stored rows in reverse order, and whether they become columns."""

pillow_heif.register_heif_opener()
# Pillow refuses twice this number before decoding, and warns from this number on, which phones pass.
Image.MAX_IMAGE_PIXELS = MAX_MEGAPIXELS * 10**6 // 2
warnings.simplefilter("ignore", Image.DecompressionBombWarning)
warnings.filterwarnings("ignore", category=UserWarning, module="PIL")  # about damaged metadata, which does no harm


class NotAPhotoError(InputError):
    """The file is in no picture format, so it may be a video."""


class AnimationError(InputError):
    """The file is a moving picture, which `read_video` reads."""


class SeveralPagesError(InputError):
    """One picture was asked for, and the rest would be lost."""


def as_pixels(photo: Photo) -> Pixels:
    if isinstance(photo, Image.Image):
        return _upright_rgb(photo)
    if not isinstance(photo, np.ndarray):
        return read_photo(photo)
    if photo.dtype != np.uint8 or photo.shape[2:] != (3,):
        raise InputError(f"A picture must be uint8 in the shape (height, width, 3), not {photo.dtype} {photo.shape}")
    return np.ascontiguousarray(photo)


def read_photo(file: PhotoFile, page: int | None = None) -> Pixels:
    """The upright RGB pixels of a path or an open file. Raises InputError.

    A file of several pages, or an animation, is refused unless a `page` is given, from 1.
    """
    name = name_of(file, "The photo")
    with _explained(page_name(name, page if page != 1 else None)), _pages(file, page is not None) as pages:
        if not (load := next(islice(pages, (page or 1) - 1, None), None)):
            raise InputError(f"{name}: has no page {page}")
        if page is None and _has_more(pages):
            raise SeveralPagesError(f"{name}: has several pages; give each of `read_pages(file)` in turn")
        return load()


def read_pages(file: PhotoFile) -> Generator[Pixels]:
    """Each page of a PDF, a TIFF or a HEIC, or a photo's only one. Raises InputError, if need be after some pages."""
    with _explained(name_of(file, "The photo")), _pages(file) as pages:
        for load in pages:
            yield load()


def count_pages(file: PhotoFile, at_most: int | None = None) -> int:
    """Where a file breaks off, that counts as its last page, and reading it says why. Raises InputError."""
    with _explained(name_of(file, "The photo")), _pages(file) as pages:
        number = 0
        try:
            for _ in islice(pages, at_most):
                number += 1
        except _DAMAGE:
            if not number:
                raise
            number += 1
        return number


def is_animation(file: PhotoFile) -> bool:
    """Leaves an open file at its start."""
    try:
        with _explained(""), Image.open(file, formats=_ANIMATED_FORMATS) as picture:
            return _is_animated(picture)
    except InputError:
        return False
    finally:
        if not isinstance(file, str | os.PathLike):
            file.seek(0)


def read_animation(file: PhotoFile, max_megapixels: int) -> Generator[tuple[Pixels, float]]:
    """Each picture, and for how many seconds it shows. Raises InputError, if need be after some pictures."""
    with _explained(name_of(file, "The video"), max_megapixels), Image.open(file, formats=_FORMATS) as animation:
        for picture in ImageSequence.Iterator(animation):
            _check_size(picture, max_megapixels)
            pixels, milliseconds = _upright_rgb(picture), picture.info.get("duration", 0)
            yield pixels, milliseconds / 1000 if milliseconds > 10 else 0.1  # Browsers read no delay in this way.


def opened(file: PhotoFile) -> AbstractContextManager[IO[bytes]]:
    """Closes only what it opens."""
    return Path(file).open("rb") if isinstance(file, str | os.PathLike) else nullcontext(file)


def name_of(file: PhotoFile, otherwise: str) -> str:
    return os.fspath(file) if isinstance(file, str | os.PathLike) else getattr(file, "name", otherwise)


def page_name(name: str, page: int | None) -> str:
    return f"{name}, page {page}" if page else name


@contextmanager
def _explained(name: str, max_megapixels: int = MAX_MEGAPIXELS) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"{name}: larger than the limit of {max_megapixels} megapixels") from None
    except MemoryError:
        raise InputError(f"{name}: too large for the memory that is free") from None
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or f"damaged or cut off ({' '.join(str(error).split())})"
        raise InputError(f"{name}: {cause}") from None


@contextmanager
def _pages(file: PhotoFile, may_move: bool = False) -> Iterator[Iterator[Callable[[], Pixels]]]:
    """Gives a function that decodes each page, so that pages can be counted or skipped cheaply."""
    name = name_of(file, "The photo")

    def load(frame: int) -> Pixels:
        photo.seek(frame)
        _check_size(photo, MAX_MEGAPIXELS)  # Opening checks only the first page.
        return _upright_rgb(photo)

    try:
        photo = Image.open(file, formats=_FORMATS)
    except UnidentifiedImageError:
        if isinstance(file, str | os.PathLike) and Path(file).is_fifo():  # Opening it again would wait for ever.
            raise InputError(f"{name}: a pipe that holds no photo; save a PDF or a video as a file") from None
        with opened(file) as content:
            yield _pdf_pages(content, name)
        return
    with photo:
        if not may_move and _is_animated(photo):
            raise AnimationError(f"{name}: an animation, which is scanned as a video")
        yield (partial(load, frame) for frame in _page_frames(photo))


def _check_size(picture: Image.Image, max_megapixels: int) -> None:
    if picture.width * picture.height > max_megapixels * 10**6:
        raise Image.DecompressionBombError


def _has_more(pages: Iterator[object]) -> bool:
    try:
        return next(pages, None) is not None
    except _DAMAGE:  # The file promises another page.
        return True


def _is_animated(picture: Image.Image) -> bool:
    return picture.format in _ANIMATED_FORMATS and bool(getattr(picture, "is_animated", False))


def _page_frames(photo: Image.Image) -> Iterator[int]:
    """A JPEG's further frames are previews or gain maps, and an iPhone's spatial photo has a view for each eye too."""
    main, pages = photo.tell(), 0
    if photo.format == "HEIF":
        groups = photo.info.get("entity_groups", [])
        eyes = {frame for group in groups if group["type"] == "ster" for frame in group["images"]} - {main}
        yield from (frame for frame in range(getattr(photo, "n_frames", 1)) if frame not in eyes)
        return
    if photo.format == "TIFF":
        with suppress(EOFError):
            for frame in count():
                photo.seek(frame)
                if not photo.getexif().get(ExifTags.Base.NewSubfileType, 0) & _PREVIEW_OR_MASK:
                    pages += 1
                    yield frame
    if not pages:
        yield main


def _pdf_pages(file: IO[bytes], name: str) -> Iterator[Callable[[], Pixels]]:
    if not file.seek(0, os.SEEK_END):
        raise InputError(f"{name}: the file is empty")
    file.seek(0)
    if b"%PDF-" not in file.read(1024):
        raise NotAPhotoError(f"{name}: damaged, or not a JPEG, PNG, WebP, AVIF, HEIC, TIFF, BMP, GIF or PDF file")
    from scanner.vision import pdf  # Photos shouldn't wait for PDFium to load.

    def load(index: int) -> Pixels:
        return _upright_rgb(pdf.render(file, index, MAX_MEGAPIXELS * 10**6))

    return (partial(load, index) for index in range(pdf.count_pages(file, name)))


def _upright_rgb(photo: Image.Image) -> Pixels:
    """Converts and turns a strip at a time, since each whole copy of a 200 MP photo takes 800 MB."""
    photo.load()  # a TIFF turns itself upright as it loads
    transpose, mirrors_rows, swaps_axes = _ORIENTATIONS.get(_orientation(photo), _AS_STORED)
    width, height = photo.size
    upright = np.empty((width, height, 3) if swaps_axes else (height, width, 3), np.uint8)
    step = max(1, _STRIP_PIXELS // max(width, 1))
    for top in range(0, height, step):
        bottom = min(top + step, height)
        strip = photo.crop((0, top, width, bottom))
        span = slice(height - bottom, height - top) if mirrors_rows else slice(top, bottom)
        upright[np.s_[:, span] if swaps_axes else span] = _rgb(
            strip if transpose is None else strip.transpose(transpose)
        )
    return upright


def _orientation(photo: Image.Image) -> Any:
    with suppress(SyntaxError, ValueError, struct.error):  # damaged metadata leaves the pixels usable
        return photo.getexif().get(ExifTags.Base.Orientation)


def _rgb(photo: Image.Image) -> Pixels:
    if photo.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        photo = Image.alpha_composite(Image.new("RGBA", photo.size, _BACKDROP), photo.convert("RGBA"))
    return np.asarray(photo if photo.mode == "RGB" else photo.convert("RGB"))

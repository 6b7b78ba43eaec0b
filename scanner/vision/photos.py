"""Reading photos."""

import os
import struct
import warnings
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, UnidentifiedImageError

from scanner.errors import InputError
from scanner.vision.arrays import Pixels

PhotoFile = str | os.PathLike[str] | IO[bytes]
Photo = PhotoFile | Image.Image | Pixels
MAX_MEGAPIXELS = 300
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP")
_STRIP_PIXELS = 2**19
_BACKDROP = "grey"
"""Behind what is transparent. A black logo or border shows on it, and so does a white one."""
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


def as_pixels(photo: Photo) -> Pixels:
    if isinstance(photo, Image.Image):
        return _upright_rgb(photo)
    if not isinstance(photo, np.ndarray):
        return read_photo(photo)
    if photo.dtype != np.uint8 or photo.shape[2:] != (3,):
        raise InputError(f"A picture must be uint8 in the shape (height, width, 3), not {photo.dtype} {photo.shape}")
    return np.ascontiguousarray(photo)


def read_photo(file: PhotoFile) -> Pixels:
    """The upright RGB pixels of a path or an open file. Raises InputError."""
    name = os.fspath(file) if isinstance(file, str | os.PathLike) else getattr(file, "name", "The photo")
    try:
        with Image.open(file, formats=_FORMATS) as photo:
            return _upright_rgb(photo)
    except Image.DecompressionBombError:
        raise InputError(f"{name}: larger than the limit of {MAX_MEGAPIXELS} megapixels") from None
    except MemoryError:
        raise InputError(f"{name}: too large for the memory that is free") from None
    except UnidentifiedImageError:
        if not (Path(file).stat().st_size if isinstance(file, str | os.PathLike) else file.seek(0, os.SEEK_END)):
            raise InputError(f"{name}: the file is empty") from None
        raise NotAPhotoError(f"{name}: damaged, or not a JPEG, PNG, WebP, AVIF, HEIC, TIFF or BMP picture") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:  # each decoder has its own
        cause = getattr(error, "strerror", None) or f"damaged or cut off ({' '.join(str(error).split())})"
        raise InputError(f"{name}: {cause}") from None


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

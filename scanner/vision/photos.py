"""Reading photos."""

import os
import warnings
from typing import IO

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from scanner.errors import InputError
from scanner.vision.arrays import Pixels

PhotoFile = str | os.PathLike[str] | IO[bytes]
Photo = PhotoFile | Image.Image | Pixels
PHOTO_ENDINGS = ("jpg", "jpeg", "png", "webp", "avif", "heic", "heif", "tif", "tiff", "bmp")
MAX_MEGAPIXELS = 300
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP")

pillow_heif.register_heif_opener()
# Pillow refuses twice this number before decoding, and warns from this number on, which phones pass.
Image.MAX_IMAGE_PIXELS = MAX_MEGAPIXELS * 10**6 // 2
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


def as_pixels(photo: Photo) -> Pixels:
    if isinstance(photo, Image.Image):
        return _rgb(ImageOps.exif_transpose(photo))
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
            ImageOps.exif_transpose(photo, in_place=True)
            return _rgb(photo)
    except Image.DecompressionBombError:
        raise InputError(f"{name}: larger than the limit of {MAX_MEGAPIXELS} megapixels") from None
    except UnidentifiedImageError:
        raise InputError(f"{name}: not a JPEG, PNG, WebP, AVIF, HEIC, TIFF or BMP picture") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:  # each decoder has its own
        cause = getattr(error, "strerror", None) or f"damaged or cut off ({' '.join(str(error).split())})"
        raise InputError(f"{name}: {cause}") from None


def _rgb(photo: Image.Image) -> Pixels:
    if photo.mode.startswith("I"):  # Pillow would clip 16-bit grey, not scale it
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        photo = Image.alpha_composite(Image.new("RGBA", photo.size, "black"), photo.convert("RGBA"))
    return np.asarray(photo if photo.mode == "RGB" else photo.convert("RGB"))

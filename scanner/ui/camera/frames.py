"""Frames as a browser sends them. Any program can pose as one, so sizes are checked before anything is decoded."""

import base64
import io

import numpy as np
from PIL import Image

from scanner.errors import InputError
from scanner.vision.arrays import Pixels

MAX_SIDE = 2048
MAX_MEGABYTES = 2
_TOO_LARGE = f"The camera's picture is over the limit of {MAX_SIDE} pixels a side and {MAX_MEGABYTES} MB."
_UNREADABLE = "The camera's picture couldn't be read. Start the camera again."
_VP8_KEY_FRAME = b"\x9d\x01\x2a"


def decode(jpeg_base64: object) -> Pixels:
    """Raises InputError."""
    if not isinstance(jpeg_base64, str):
        raise InputError(_UNREADABLE)
    if len(jpeg_base64) * 3 // 4 > MAX_MEGABYTES * 10**6:
        raise InputError(_TOO_LARGE)
    try:
        with Image.open(io.BytesIO(base64.b64decode(jpeg_base64)), formats=["JPEG"]) as frame:
            if "progressive" in frame.info:  # no canvas writes these, and a small one can take minutes
                raise OSError
            if max(frame.size) <= MAX_SIDE:
                return np.array(frame.convert("RGB"))
    except Image.DecompressionBombError:
        pass
    except OSError, ValueError:
        raise InputError(_UNREADABLE) from None
    raise InputError(_TOO_LARGE)


def is_oversized_vp8(frame: bytes) -> bool:
    """Only a key frame can change the size, which it gives in 14 bits a side (RFC 6386, section 9.1)."""
    sides = (int.from_bytes(frame[start : start + 2], "little") & 0x3FFF for start in (6, 8))
    return frame[3:6] == _VP8_KEY_FRAME and max(sides) > MAX_SIDE

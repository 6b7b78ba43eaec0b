"""Ids that come out the same whenever, and in whichever tab, the same photo or video is scanned."""

import base64
import collections
import hashlib
from collections.abc import Iterable
from io import BufferedIOBase

import numpy as np

from scanner.cards.results import Detection
from scanner.vision.arrays import Pixels


def photo_id(photo_rgb: Pixels) -> str:
    """From the pixels, so that another name or other metadata doesn't make it another photo."""
    return _id(photo_rgb[::16].tobytes())


def video_id(file: BufferedIOBase) -> str:
    """Leaves the file at its start."""
    file.seek(0)
    digest = hashlib.file_digest(file, "sha256").digest()
    file.seek(0)
    return _id(digest)


def named_by_id(source_id: str, detections: Iterable[Detection]) -> dict[str, Detection]:
    """Each id comes from where the card lies, which neither the threshold nor the catalogue changes."""
    named, times_seen = {}, collections.Counter[str]()
    for detection in detections:
        place = str(sorted(np.rint(detection.corners).astype(int).tolist()))
        times_seen[place] += 1
        if detection.card:
            named[_id(f"{source_id} {place} {times_seen[place]}".encode())] = detection
    return named


def _id(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()[:9]).decode()

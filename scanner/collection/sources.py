"""Ids that come out the same whenever, and in whichever tab, the same photo or video is scanned."""

import base64
import hashlib
import itertools
import re
from collections.abc import Container, Iterable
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


def place_of(detection: Detection) -> tuple[int, int]:
    x, y = np.rint(detection.corners.mean(0)).astype(int).tolist()
    return x, y


def by_new_id(source_id: str, detections: Iterable[Detection], taken: Container[str]) -> dict[str, Detection]:
    """Each id holds the source's and the card's place, by which a later scan finds the entry."""
    by_id: dict[str, Detection] = {}
    for detection in detections:
        x, y = place_of(detection)
        ids = (f"{source_id}.{x}.{y}.{number}" for number in itertools.count())
        by_id[next(one for one in ids if one not in taken and one not in by_id)] = detection
    return by_id


def is_from(entry_id: str, source_id: str) -> bool:
    return entry_id.startswith(f"{source_id}.")


def place_in(entry_id: str) -> tuple[int, int] | None:
    found = re.search(r"\.(-?\d{1,9})\.(-?\d{1,9})\.\d+$", entry_id)
    return (int(found[1]), int(found[2])) if found else None


def is_bare(entry_id: str) -> bool:
    """Whether it is a hash alone, as stored lists have for older scans. The ids of other entries are shorter."""
    return len(entry_id) == len(_id(b"")) and "." not in entry_id


def _id(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()[:9]).decode()

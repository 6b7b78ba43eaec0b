"""What a file's name says about it."""

from collections.abc import Iterable
from pathlib import PurePath

PHOTO_ENDINGS = ("jpg", "jpeg", "jfif", "png", "webp", "avif", "heic", "heif", "tif", "tiff", "bmp", "gif")
PAGE_ENDINGS = (*PHOTO_ENDINGS, "pdf")
VIDEO_ENDINGS = ("mp4", "mov", "m4v", "3gp", "webm", "mkv", "avi", "mpg", "mpeg", "mts", "wmv", "y4m")
ANNOTATED = ".scanned"
"""Comes before the ending of each file that --annotate writes."""


def has_ending(name: str | PurePath, endings: Iterable[str] = PAGE_ENDINGS + VIDEO_ENDINGS) -> bool:
    return PurePath(name).suffix[1:].lower() in endings


def is_passed_over(name: str) -> bool:
    """In a folder: hidden files, and marked-up copies, which would be taken for new pictures."""
    return name.startswith(".") or (has_ending(name) and PurePath(name).stem.endswith(ANNOTATED))

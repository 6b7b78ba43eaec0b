"""An iPhone saves a Live Photo as a photo and a short clip of the same name, and both show the same cards."""

from collections.abc import Iterable
from pathlib import PurePath

from scanner.vision.filenames import has_ending
from scanner.vision.photos import PhotoFile

_STILL_ENDINGS = ("jpg", "jpeg", "heic", "heif")
_APPLE_TAG = "com.apple.quicktime.content.identifier"
_MAX_SECONDS = 6
"""A clip lasts about three seconds. A longer video may share a photo's name by chance, and show other cards."""


def pair_name(name: str) -> str:
    """What a Live Photo's two files have in common."""
    path = PurePath(name)
    return str(path.parent / path.stem).casefold()


def stills(names: Iterable[str]) -> set[str]:
    """The pair names of those that may be a Live Photo's photo."""
    return {pair_name(name) for name in names if has_ending(name, _STILL_ENDINGS)}


def is_clip(name: str, file: PhotoFile) -> bool:
    """Whether it would be a Live Photo's clip, given a photo of its name. Some exports make it an MP4."""
    if not has_ending(name, ("mov", "mp4")):
        return False
    from scanner.vision import video  # FFmpeg takes long to load, and photos don't need it.

    seconds, tags = video.length_and_tags(file)
    return _APPLE_TAG in tags or (has_ending(name, ("mov",)) and 0 < seconds <= _MAX_SECONDS)

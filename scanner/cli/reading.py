"""Opening one input, as a photo or as a video."""

import io
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PIL import Image

from scanner.cli.inputs import Input
from scanner.cli.workers import read_ahead
from scanner.collection import sources
from scanner.errors import InputError
from scanner.vision.arrays import Pixels
from scanner.vision.filenames import PAGE_ENDINGS, has_ending
from scanner.vision.photos import AnimationError, NotAPhotoError, read_photo

if TYPE_CHECKING:
    from scanner.vision.video import Frames

MAX_JPEG_SIDE = 65500


@dataclass(frozen=True)
class SearchedPhoto[Result]:
    id: str
    result: Result
    annotated_jpeg: bytes


def search_photo[Result](
    find: Callable[[Pixels], Result], annotate: Callable[[Pixels, Result], Pixels] | None, source: Input
) -> SearchedPhoto[Result] | InputError | None:
    """Runs in a worker. None for what may be a video, and a SeveralPagesError if `source` needs a page."""
    try:
        if (pixels := _pixels(source)) is None:
            return None
        result, jpeg = find(pixels), io.BytesIO()
    except InputError as error:
        return error
    if annotate and max(pixels.shape) <= MAX_JPEG_SIDE:
        Image.fromarray(annotate(pixels, result)).save(jpeg, "JPEG", quality=90)
    return SearchedPhoto(sources.photo_id(pixels), result, jpeg.getvalue())


def open_video(source: Input) -> Frames:
    from scanner.vision import video  # FFmpeg takes long to load, and photos don't need it

    if isinstance(source.live, int):
        return video.read_camera(source.live)
    if source.live:
        return video.read_stream(source.live, source.name)
    return read_ahead(video.read_video(source.name))


def _pixels(source: Input) -> Pixels | None:
    if source.problem:
        raise InputError(f"{source.name}: {source.problem}")
    if source.live is not None:
        return None
    try:
        return read_photo(source.name, source.page)
    except AnimationError:
        return None
    except NotAPhotoError:
        if has_ending(source.name, PAGE_ENDINGS) and not _is_video(source):
            raise
        return None


def _is_video(source: Input) -> bool:
    """For one with a photo's ending. It takes two frames, since FFmpeg can get one out of a damaged HEIC."""
    try:
        with closing(open_video(source)) as frames:
            return bool(next(frames, None) and next(frames, None))
    except InputError:
        return False

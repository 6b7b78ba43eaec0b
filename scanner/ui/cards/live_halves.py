"""Counting a Live Photo once, when its photo goes to the Photos page and its clip to the Video page."""

from scanner.collection import sources
from scanner.collection.collection import Collection
from scanner.ui.album import Upload
from scanner.vision import live_photos


class LiveHalves:
    """Lasts for one visit, since another day's IMG_0001 may show other cards.

    Each method gives a line for the visitor if the other half is counted, and then this one mustn't be.
    """

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._photo_ids: dict[str, str] = {}
        self._clip_ids: dict[str, str] = {}

    def note_photo(self, upload: Upload, source_id: str) -> str | None:
        if live_photos.stills([upload.name]):
            return self._note(upload, source_id, self._photo_ids, self._clip_ids)
        return None

    def note_video(self, upload: Upload) -> str | None:
        if live_photos.is_clip(upload.name, upload.open()):
            return self._note(upload, sources.video_id(upload.open()), self._clip_ids, self._photo_ids)
        return None

    def _note(self, upload: Upload, source_id: str, own: dict[str, str], others: dict[str, str]) -> str | None:
        pair = live_photos.pair_name(upload.name)
        own[pair] = source_id
        if pair in others and self._collection.has_counted(others[pair]):
            return f"{upload.name}: not counted, as the other half of this Live Photo was"
        return None

import tracemalloc

import cv2
import numpy as np
import pytest

from scanner.cards.results import DEFAULT_THRESHOLD
from scanner.collection.collection import Collection
from scanner.ui import album as album_module
from scanner.ui.album import Room, Upload
from scanner.ui.cards.album import CardAlbum, CardPhoto
from scanner.ui.pictures import jpeg


def blank(name, shade, size_hw=(40, 40)):
    return Upload(name, jpeg(np.full((*size_hw, 3), shade, np.uint8)))


def add(album, scanner, *uploads):
    album.add(uploads)
    while album.waiting:
        album.scan_next(scanner, DEFAULT_THRESHOLD)
    return [photo.upload.name for photo in album.photos]


def test_the_latest_batch_comes_first_and_no_file_twice(scanner):
    album = CardAlbum(Collection())
    assert add(album, scanner, blank("a", 0), blank("b", 50), blank("copy of a", 0)) == ["a", "b"]
    assert add(album, scanner, blank("c", 100), blank("b", 50)) == ["c", "b", "a"]


def test_a_batch_that_arrives_during_another_loses_nothing(scanner):
    album = CardAlbum(Collection())
    album.add([Upload("bad", b""), blank("a", 0)])
    album.scan_next(scanner, DEFAULT_THRESHOLD)
    assert add(album, scanner, blank("b", 50)) == ["a", "b"]
    assert [line.split(":")[0] for line in album.problems] == ["bad"]


def test_a_full_album_refuses_and_keeps_what_it_has(scanner, monkeypatch):
    monkeypatch.setattr(album_module, "MAX_MEGABYTES", 1)
    first, second = (Upload(name, blank(name, shade).content + bytes(600_000)) for name, shade in [("a", 0), ("b", 50)])
    room = Room()
    album, other = CardAlbum(Collection(), room), CardAlbum(Collection(), room)
    assert add(album, scanner, first, second, blank("small", 100)) == ["a", "small"]
    assert album.problems == ["b: no room, as a tab holds 1 MB of photos; clear them here or on another page"]
    assert add(other, scanner, second) == []
    album.clear()
    assert add(album, scanner, second) == ["b"]


def test_a_photo_counts_once_under_any_name_and_a_sample_not_at_all(scanner, fox):
    collection = Collection()
    album = CardAlbum(collection)
    add(album, scanner, Upload("sample", jpeg(fox), is_sample=True))
    assert collection.entries == []
    add(album, scanner, Upload("fox", jpeg(fox)))
    assert not album.photos[0].is_repeat
    album.clear()
    add(album, scanner, Upload("again", jpeg(fox)))
    assert album.photos[0].is_repeat
    assert [entry.card.id for entry in collection.entries] == ["demo-1"]


def test_a_photo_keeps_no_full_pixels(scanner, fox):
    upload = Upload("large", jpeg(cv2.resize(fox, None, fx=2, fy=2)))
    scanner.scan(fox)  # so that lazy imports aren't counted
    tracemalloc.start()
    photo = CardPhoto(upload, upload.pixels(), scanner)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < fox.nbytes
    assert photo.scan(scanner).size_wh == (2560, 1440)
    assert photo.scan(scanner) is photo.scan(scanner)


@pytest.mark.parametrize("size_hw", [(1, 1), (1, 5000), (5000, 2)])
def test_a_sliver_has_no_cards(scanner, size_hw):
    upload = blank("sliver", 90, size_hw)
    photo = CardPhoto(upload, upload.pixels(), scanner)
    assert photo.scan(scanner).detections == ()
    assert photo.display_copy().size

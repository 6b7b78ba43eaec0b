"""Files that hold several photos, and photos that come as several files."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from scanner.cards.results import DEFAULT_THRESHOLD
from scanner.ui import album as album_module
from scanner.ui.album import Upload
from scanner.ui.pictures import jpeg
from scanner.ui.visitor import Visitor
from tests.collection.made_up import cards
from tests.filming import MIDDLE, film, save_video, shot


@pytest.fixture
def visitor(scanner):
    return Visitor(scanner)


@pytest.fixture(scope="module")
def shots(demo_cards):
    return [shot((demo_cards[f"demo-{number}"], MIDDLE)) for number in (1, 2, 3)]


@pytest.fixture
def live_photo(shots, tmp_path):
    clip = save_video(tmp_path / "clip.mov", film((0.5, shots[0])))
    return Upload("IMG_1.JPG", jpeg(shots[0], quality=90)), Upload("IMG_1.MOV", clip.read_bytes())


def file_of(shots, kind, **options):
    first, *others = map(Image.fromarray, shots)
    first.save(file := io.BytesIO(), kind, save_all=True, append_images=others, **options)
    return Upload("box", file.getvalue())


def to_photos(visitor, *uploads):
    visitor.album.add(uploads)
    while visitor.album.waiting:
        visitor.album.scan_next(visitor.scanner, DEFAULT_THRESHOLD)
    return [card.id for card in cards(visitor.collection)]


def to_video(visitor, *uploads):
    visitor.reel.add(uploads, visitor.scanner, DEFAULT_THRESHOLD)
    while visitor.reel.current:
        visitor.reel.scan_next_frame()
    return [card.id for card in cards(visitor.collection)]


@pytest.mark.parametrize("kind", ["TIFF", "HEIF", "PDF"])
def test_each_page_counts_once(visitor, shots, kind):
    upload = file_of(shots, kind)
    assert to_photos(visitor, upload) == to_photos(visitor, upload) == ["demo-1", "demo-2", "demo-3"]
    assert [photo.upload.name for photo in visitor.album.photos] == [f"box, page {n}" for n in (1, 2, 3)]


def test_a_file_takes_its_room_once_and_has_a_limit_of_pages(visitor, shots, monkeypatch):
    upload = file_of(shots, "TIFF")
    monkeypatch.setattr(album_module, "MAX_MEGABYTES", 2 * len(upload.content) / 10**6)
    assert len(to_photos(visitor, upload)) == 3
    monkeypatch.setattr(album_module, "MAX_PAGES", 2)
    to_photos(visitor, upload)
    assert visitor.album.problems == ["box: over the limit of 2 pages"]


def test_a_gif_is_a_photo_or_if_it_moves_a_video(visitor, shots):
    moving = file_of(shots[1:], "GIF", duration=1000)
    assert to_photos(visitor, file_of(shots[:1], "GIF"), moving) == ["demo-1"]
    assert visitor.album.problems == ["box: an animation, which is scanned as a video"]
    assert to_video(visitor, moving) == ["demo-1", "demo-2", "demo-3"]


@pytest.mark.parametrize("pages", [(to_photos, to_video), (to_video, to_photos)], ids=["photo first", "clip first"])
def test_a_live_photo_counts_once_on_both_pages(visitor, live_photo, pages):
    assert [page(visitor, *live_photo) for page in pages] == [["demo-1"], ["demo-1"]]
    assert "IMG_1.MOV: left out, as the clip of a Live Photo that is here" in visitor.album.problems
    visitor.collection.clear()
    assert pages[1](visitor, *live_photo) == ["demo-1"]


def test_the_page_shows_each_page_of_a_pdf(tab, shots):
    tab.open("photos")
    tab.upload({"box.pdf": file_of(shots, "PDF").content})
    expect(tab.page.get_by_text("box.pdf, page 3")).to_be_visible()
    expect(tab.card("Moonwatch Owl")).to_be_visible()

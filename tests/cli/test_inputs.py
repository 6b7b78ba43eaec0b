import os
from pathlib import Path

import pytest
from PIL import Image

from scanner.cli.inputs import expand
from tests.cli.scanning import ids, listed
from tests.filming import MIDDLE, film, save_video, shot


@pytest.mark.parametrize(
    ("platform", "argument", "names"),
    [
        ("win32", "*.jpg", ["[a] 1.jpg", "p2.jpg", "p10.jpg"]),
        ("win32", "p?.jpg", ["p2.jpg"]),
        ("win32", "[a]*", ["[a] 1.jpg"]),
        ("win32", "*.png", ["*.png"]),
        ("linux", "*.jpg", ["*.jpg"]),
    ],
)
def test_wildcards_are_expanded_where_the_shell_does_not(monkeypatch, platform, argument, names):
    for name in ("p10.jpg", "p2.jpg", "[a] 1.jpg"):
        Path(name).touch()
    monkeypatch.setattr("sys.platform", platform)
    assert [one.name for one in expand([argument])] == names


@pytest.mark.parametrize("ending", ["tiff", "heic", "pdf"])
def test_every_page_is_scanned_counted_and_marked_up(scan, photo, ending):
    first, *others = [Image.open(photo(f"{n}.png", *cards)) for n, cards in enumerate([[1], [], [2, 1]])]
    first.save(name := f"box.{ending}", save_all=True, append_images=others)
    lines = scan(name, "0.png", "--json", "--annotate", "out")
    assert [(line["file"], line.get("page"), ids(line)) for line in lines] == [
        (name, 1, ["demo-1"]),
        (name, 2, []),
        (name, 3, ["demo-2", "demo-1"]),
        ("0.png", None, ["demo-1"]),
    ]
    assert sorted(file.name for file in Path("out").glob("box*")) == [f"box-page-{n}.scanned.jpg" for n in (1, 2, 3)]
    assert f"{name}, page 2: no cards\n{name}, page 3\n" in scan(name, "--csv", "list.csv").out
    assert listed() == {"demo-1": 2, "demo-2": 1}


def test_a_cut_off_document_gives_its_whole_pages_and_an_error(scan, photo):
    first, *others = [Image.open(photo(f"{n}.png", n)) for n in (1, 2, 3)]
    first.save("box.tiff", save_all=True, append_images=others, compression="tiff_lzw")
    os.truncate("box.tiff", Path("box.tiff").stat().st_size // 2)
    whole, broken = scan("box.tiff", "--json", status=1)
    assert (ids(whole), broken["page"]) == (["demo-1"], 2)
    assert broken["error"].startswith("box.tiff, page 2: damaged or cut off")


def test_a_gif_is_a_photo_or_if_it_moves_a_video(scan, photo):
    Image.open(photo("a.png", 1)).save("still.gif")
    second = Image.open(photo("c.png", 3))
    Image.open(photo("b.png", 2)).save("slides.gif", save_all=True, append_images=[second], duration=2000)
    scan("still.gif", "slides.gif", "--csv", "list.csv")
    assert listed() == {"demo-1": 1, "demo-2": 1, "demo-3": 1}


def test_files_that_were_not_read_are_named_or_counted(scan, photo):
    photo("box/a.png", 1)
    for name in ("b.dng", ".DS_Store"):
        Path("box", name).touch()
    assert scan("box").err == f"Not read, having no ending of a photo or video: {Path('box/b.dng')}\n"
    for number in range(30):
        Path("box", f"{number}.CR3").touch()
    assert "31 files (30 .cr3, 1 .dng)" in scan("box").err


@pytest.mark.parametrize(
    ("still", "clip", "seconds", "tags", "copies"),
    [
        ("box/IMG_1.JPG", "box/IMG_1.MOV", 0.5, {}, 1),
        ("box/img_1.heic", "box/IMG_1.mov", 0.5, {}, 1),
        ("box/IMG_1.JPG", "box/IMG_1.MP4", 0.5, {"com.apple.quicktime.content.identifier": "A1"}, 1),
        ("box/IMG_1.JPG", "box/IMG_1.MP4", 0.5, {}, 2),
        ("box/IMG_1.JPG", "box/IMG_1.MOV", 8, {}, 2),
        ("box/IMG_1.JPG", "box/IMG_2.MOV", 0.5, {}, 2),
        ("box/old/IMG_1.JPG", "box/IMG_1.MOV", 0.5, {}, 2),
    ],
)
def test_a_live_photo_counts_once(scan, photo, demo_cards, still, clip, seconds, tags, copies):
    photo(still, 1)
    frames = film((seconds, shot((demo_cards["demo-1"], MIDDLE))))
    save_video(clip, frames, tags=tags, options={"movflags": "use_metadata_tags"})
    for inputs in (["box"], [clip, still]):
        said = scan(*inputs, "--csv", "list.csv").err
        assert (listed(), Path(clip).name in said) == ({"demo-1": copies}, copies == 1)

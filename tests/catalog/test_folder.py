import io
import os
import threading

import numpy as np
import pytest
from PIL import Image

from scanner import paths
from scanner.catalog.folder import build_catalog, build_from_uploads
from scanner.errors import InputError
from tests.staging import card_at, table
from tests.tcgdex import made_up_picture, webp

A, B = webp(made_up_picture(1)), webp(made_up_picture(2))


def png(pixels):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()


@pytest.fixture(params=["folder", "uploaded files", "uploaded folder"])
def build(request, tmp_path, hasher):
    """Gives whether each card has a hash, by id, and what was reported."""

    def build(files):
        skipped = []
        if request.param == "folder":
            for name, content in files.items():
                (tmp_path / "cards" / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / "cards" / name).write_bytes(content)
            catalog = build_catalog(tmp_path / "cards", hasher, on_skip=skipped.append)
        else:
            top = "deck/" * (request.param == "uploaded folder")
            catalog = build_from_uploads([(top + name, files[name]) for name in files], hasher, on_skip=skipped.append)
        hashed = {entry.card.id: bool(entry.hash) for entry in catalog.entries()}
        return hashed, [line.removeprefix(f"{tmp_path / 'cards'}{os.sep}") for line in skipped]

    return build


def test_a_built_catalogue_recognises_its_cards(scanner, hasher, demo_cards):
    calls = []
    catalog = build_catalog(
        paths.DEMO / "cards", hasher, progress=lambda *counts: calls.append((*counts, threading.current_thread()))
    )
    photo = table((demo_cards["demo-3"], card_at(640, 360, 480, 10)))
    assert [one.card.name for one in scanner.using(catalog).scan(photo).detections] == ["Moonwatch Owl"]
    assert calls == [(done, 9, threading.current_thread()) for done in range(10)]
    assert all(entry.picture for entry in catalog.entries())
    assert not any(entry.picture for entry in build_catalog(paths.DEMO / "cards", hasher, False).entries())


def test_cards_are_named_after_their_files(build):
    files = {"Mr. Mime 火.WEBP": A, "one/1.jpg": A, "two/1.png": B, "notes.txt": b"", "._x.jpg": b"", ".git/a.png": A}
    assert build(files) == ({"Mr. Mime 火": True, "one/1": True, "two/1": True}, [])


def test_unusable_pictures_are_skipped_and_reported(build):
    blank, tiny = png(np.zeros((420, 300, 3), np.uint8)), png(made_up_picture(1)[:20, :20])
    cards, skipped = build({"a.webp": A, "b.webp": A[:300], "c.gif": b"GIF89a", "d.png": blank, "e.png": tiny})
    assert cards == {"a": True}
    for line, start in zip(skipped, ["b.webp: ", "c.gif: ", "d.png: blank", "e.png: too small"], strict=True):
        assert line.startswith(start)


def test_listed_cards_keep_their_facts_without_a_picture(build, tmp_path):
    outside = tmp_path / "outside.webp"
    outside.write_bytes(A)
    rows = f"id,file,name\n1,.\\Set\\POKÉ.webp\n2,,x\n3,gone.png\n4,../outside.webp\n5,{outside}\n6,bad.png"
    cards, skipped = build({"Cards.CSV": rows.encode(), "set/poke\u0301.webp": A, "bad.png": b"", "extra.webp": B})
    assert cards == {"1": True} | dict.fromkeys("23456", False)
    assert skipped[:4] == [
        "Cards.CSV, line 4: gone.png is missing",
        "Cards.CSV, line 5: ../outside.webp is not a path within the folder",
        f"Cards.CSV, line 6: {outside.as_posix()} is not a path within the folder",
        "extra.webp: no row of Cards.CSV has this file",
    ]
    assert [line.split(":")[0] for line in skipped[4:]] == ["bad.png"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.png": A, "a.jpg": B}, "a.png: the id a is already taken by a.jpg"),
        (
            {"cards.csv": b"id,file\nx,a.png\nx,b.png\n", "a.png": A},
            "line 3: the id x is already taken by cards.csv, line 2",
        ),
        ({"cards.csv": b"id,name\nx,y\n", "a.png": A}, "no header with the column file"),
        ({"notes.txt": b""}, "no usable picture"),
    ],
)
def test_doubtful_input_is_refused(build, files, message):
    with pytest.raises(InputError, match=message):
        build(files)


def test_two_uploads_with_one_name_must_be_the_same_file(hasher):
    assert len(build_from_uploads([("a.webp", A), ("a.webp", A)], hasher)) == 1
    with pytest.raises(InputError, match="two different files"):
        build_from_uploads([("a.webp", A), ("a.webp", B)], hasher)

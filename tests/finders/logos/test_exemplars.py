import io

import numpy as np
import pytest
from PIL import ExifTags, Image

from scanner.errors import InputError
from scanner.finders.logos import SAMPLE_EXEMPLARS, LogoFinder, read_exemplar, read_exemplars

KESTREL = SAMPLE_EXEMPLARS / "kestrel.png"


def on_white(margin=0):
    logo = Image.open(KESTREL)
    page = Image.new("RGB", (logo.width + 2 * margin, logo.height + 2 * margin), "white")
    page.paste(logo, (margin, margin), logo)
    return page


def saved(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file


def test_files_and_subfolders_name_brands_and_litter_is_ignored(tmp_path):
    for name in ("Acme.PNG", "acme/old.jpg", "Zed Inc./a.webp", "Zed Inc./more/b.JPEG", "v1.2.jfif"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        on_white().save(tmp_path / name)
    for name in ("._Acme.PNG", "Thumbs.db", "notes.txt", "Acme.svg", "__MACOSX/x.png", "street.scanned.jpg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("no picture")
    counts = {name: len(pictures) for name, pictures in read_exemplars(tmp_path).items()}
    assert counts == {"Acme": 2, "Zed Inc.": 2, "v1.2": 1}


@pytest.mark.parametrize(
    ("file", "folder", "message"),
    [
        ("notes.txt", "", "no pictures in this folder"),
        ("notes.txt", "missing", "missing: No such file"),
        ("notes.txt", "notes.txt", "notes.txt: Not a directory"),
        ("acme.png", "", "acme.png: damaged"),
        ("acme.svg", "", "acme.svg: .* save the logo as a PNG"),
        ("acme.pdf", "", "acme.pdf: .* save the logo as a PNG"),
    ],
)
def test_a_useless_folder_gets_a_message_that_names_the_cause(tmp_path, file, folder, message):
    (tmp_path / file).write_text("no picture")
    with pytest.raises(InputError, match=message):
        read_exemplars(tmp_path / folder)


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        (Image.new("RGB", (1, 1)), "too small"),
        (Image.new("RGB", (20000, 3)), "too small"),
        (Image.new("RGB", (90, 90), "red"), "blank"),
        (Image.new("RGBA", (90, 90)), "blank"),
        (Image.new("RGBA", (90, 90), "red"), "blank"),
    ],
)
def test_a_picture_that_can_show_no_logo_is_refused(picture, message):
    with pytest.raises(InputError, match=message):
        read_exemplar(saved(picture))


def test_a_brand_without_a_picture_is_not_passed_over(tmp_path):
    on_white().save(tmp_path / "acme.png")
    (tmp_path / "zed").mkdir()
    with pytest.raises(InputError, match="zed: no pictures"):
        read_exemplars(tmp_path)


@pytest.mark.parametrize("size_wh", [(3000, 30), (20, 1600), (9000, 9)])
def test_a_long_thin_logo_is_taken(size_wh):
    assert LogoFinder({"line": [read_exemplar(saved(on_white().resize(size_wh)))]}).brands == ("line",)


def test_a_path_in_place_of_a_picture_is_named():
    with pytest.raises(InputError, match=r"acme: .* read_exemplar"):
        LogoFinder({"acme": [KESTREL]})


def test_margins_make_no_difference():
    assert np.array_equal(read_exemplar(saved(on_white(20))), read_exemplar(saved(on_white(900))))
    clear_margin = Image.open(KESTREL).crop((-300, -50, 700, 400))
    assert np.array_equal(read_exemplar(saved(clear_margin)), read_exemplar(KESTREL))


def test_a_transparent_picture_is_turned_as_its_exif_says():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    stored = saved(Image.open(KESTREL).transpose(Image.Transpose.ROTATE_90), exif=exif)
    assert np.array_equal(read_exemplar(stored), read_exemplar(KESTREL))


@pytest.mark.parametrize("mode", ["P", "LA"])
def test_transparency_is_kept_in_every_mode(mode):
    exemplar = read_exemplar(saved(Image.open(KESTREL).convert(mode)))
    assert exemplar[0, -1, 3] == 0
    assert exemplar[..., 3].max() > 250

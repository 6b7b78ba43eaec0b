import io
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from scanner import InputError
from scanner.vision import photos
from scanner.vision.photos import as_pixels, read_photo
from tests.filming import MIDDLE, shot

FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP"]


@pytest.fixture(scope="module")
def clean(demo_cards):
    return shot((demo_cards["demo-3"], MIDDLE))


def saved(picture, kind, **options):
    file = io.BytesIO()
    quick = {"AVIF": {"speed": 10}, "HEIF": {"enc_params": {"preset": "ultrafast"}}}.get(kind, {})
    picture.save(file, kind, **quick, **options)
    file.seek(0)
    return file


def assert_same(pixels, clean):
    assert (pixels.shape, pixels.dtype) == (clean.shape, np.uint8)
    assert cv2.absdiff(pixels, clean).mean() < 6


def png_of_size(width, height):
    """Only its header is true."""
    content = saved(Image.new("RGB", (1, 1)), "PNG").getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize(
    ("kind", "mode"),
    [(kind, "RGB") for kind in FORMATS]
    + [(kind, "RGBA") for kind in FORMATS[1:]]
    + [("JPEG", "CMYK"), ("TIFF", "CMYK"), ("PNG", "P"), ("BMP", "P"), ("TIFF", "P"), ("MPO", "RGB")]
    + [("JPEG", "L"), ("PNG", "L"), ("PNG", "LA"), ("HEIF", "L"), ("AVIF", "L")],
)
def test_each_format_and_mode_gives_the_clean_answer(scanner, clean, kind, mode):
    picture = Image.fromarray(clean).convert(mode, palette=Image.Palette.ADAPTIVE)
    pixels = read_photo(saved(picture, kind))
    assert_same(pixels, np.asarray(picture.convert("RGB")))
    assert [one.card.id for one in scanner.scan(pixels).detections] == ["demo-3"]


@pytest.mark.parametrize("ending", [".png", ".tiff"])
@pytest.mark.parametrize("conversion", [cv2.COLOR_RGB2BGR, cv2.COLOR_RGB2BGRA, cv2.COLOR_RGB2GRAY])
def test_sixteen_bits_are_scaled(clean, ending, conversion):
    content = cv2.imencode(ending, cv2.cvtColor(clean.astype(np.uint16) * 257, conversion))[1].tobytes()
    is_grey = conversion == cv2.COLOR_RGB2GRAY
    expected = np.asarray(Image.fromarray(clean).convert("L").convert("RGB")) if is_grey else clean
    assert_same(read_photo(io.BytesIO(content)), expected)


def test_what_transparency_hides_stays_hidden():
    assert (read_photo(saved(Image.new("RGBA", (4, 4), (255, 0, 0, 0)), "PNG")) == 128).all()


@pytest.mark.parametrize("kind", FORMATS[:-1])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_turned_upright(clean, kind, orientation, monkeypatch):
    monkeypatch.setattr(photos, "_STRIP_PIXELS", 1000)
    upright = Image.fromarray(cv2.GaussianBlur(clean[100:196, 250:378], None, 2))
    upright.getexif()[ExifTags.Base.Orientation] = {6: 8, 8: 6}.get(orientation, orientation)
    stored, exif = Image.fromarray(np.asarray(ImageOps.exif_transpose(upright))), Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    file = saved(stored, kind, exif=exif.tobytes())
    assert_same(read_photo(file), np.asarray(upright))
    assert_same(as_pixels(Image.open(file)), np.asarray(upright))


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("exif", [b"Exif\0\0II*\0\x08\0\0\0\xff\xff\x12", b"Exif\0\0nonsense", b"Exif\0\0II*\0"])
def test_damaged_metadata_does_no_harm(clean, kind, exif):
    assert_same(read_photo(saved(Image.fromarray(clean), kind, exif=exif)), clean)


@pytest.mark.parametrize("name", ["really a png.JPG", "no ending", "カード é 🃏.png"])
def test_the_name_is_of_no_account(clean, tmp_path, name):
    Image.fromarray(clean).save(tmp_path / name, "PNG")
    assert_same(read_photo(tmp_path / name), clean)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("share", [0.002, 0.6])
def test_a_cut_off_file_is_refused(clean, tmp_path, kind, share, capfd):
    content = saved(Image.fromarray(clean), kind).getvalue()
    (tmp_path / "cut").write_bytes(content[: 4 + int(len(content) * share)])
    with pytest.raises(InputError, match=r"cut: damaged[^\n]*\Z"):
        read_photo(tmp_path / "cut")
    assert not capfd.readouterr().err


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"a,b\n", "not a JPEG"), (None, "No such file"), (png_of_size(20000, 15001), "300 megapixels")],
    ids=["empty", "text", "missing", "huge"],
)
def test_the_message_names_the_file_and_the_cause(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a.jpg").write_bytes(content)
    with pytest.raises(InputError, match=f"a.jpg: .*{cause}"):
        read_photo(tmp_path / "a.jpg")


@pytest.mark.parametrize("size_wh", [(1, 1), (5000, 2), (3, 5000), (4000, 45)])
def test_a_speck_or_a_strip_has_no_cards(scanner, size_wh):
    assert scanner.scan(saved(Image.new("RGB", size_wh, "tan"), "PNG")).detections == ()


_READ_UNDER_A_CAP = """
import resource, sys
from scanner import InputError
from scanner.vision.photos import read_photo
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
for file, megabytes in zip(sys.argv[1:], (1600, 100, 100)):
    resource.setrlimit(resource.RLIMIT_AS, (used + megabytes * 2**20,) * 2)
    try:
        print(read_photo(file).shape)
    except InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_the_size_limits_under_a_memory_cap(tmp_path):
    phone, huge, exif = tmp_path / "phone.jpg", tmp_path / "huge.png", Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (16320, 12240), "tan").save(phone, exif=exif)
    huge.write_bytes(png_of_size(20000, 15001))
    output = subprocess.check_output([sys.executable, "-c", _READ_UNDER_A_CAP, phone, phone, huge], text=True)
    assert output.splitlines() == [
        "(16320, 12240, 3)",
        f"{phone}: too large for the memory that is free",
        f"{huge}: larger than the limit of 300 megapixels",
    ]

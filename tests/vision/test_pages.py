import io
import re
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import ExifTags, Image, TiffImagePlugin

from scanner import InputError, paths, read_pages
from scanner.finders.logos.exemplars import read_exemplar
from scanner.vision import photos
from scanner.vision.photos import count_pages, read_photo

GREYS = (20, 120, 220)


def document(kind, **options):
    first, *others = [Image.new("RGB", (64 + grey, 64), (grey,) * 3) for grey in GREYS]
    first.save(file := io.BytesIO(), kind, save_all=True, append_images=others, **options)
    return file


def greys(pages):
    return pytest.approx(tuple(page.mean() for page in pages), abs=3)


@pytest.mark.parametrize(("kind", "options"), [("TIFF", {}), ("HEIF", {"primary_index": 1}), ("PDF", {})])
def test_pages_come_in_order_and_none_is_dropped_in_silence(scanner, kind, options):
    file = document(kind, **options)
    assert greys(read_pages(file)) == GREYS
    assert greys(read_photo(file, page) for page in range(1, count_pages(file) + 1)) == GREYS
    with pytest.raises(InputError, match="several pages"):
        scanner.scan(file)
    with pytest.raises(InputError, match="no page 4"):
        read_photo(file, 4)


@pytest.mark.parametrize("kind", ["TIFF", "HEIF"])
def test_the_size_limit_holds_on_later_pages(kind, monkeypatch):
    monkeypatch.setattr(photos, "MAX_MEGAPIXELS", 0.01)
    pages = read_pages(document(kind))
    assert next(pages).shape == (64, 84, 3)
    with pytest.raises(InputError, match="larger than the limit"):
        next(pages)


def test_a_jpegs_preview_is_no_page():
    assert greys(read_pages(document("MPO"))) == GREYS[:1]


def test_a_tiffs_preview_is_no_page():
    with TiffImagePlugin.AppendingTiffWriter(file := io.BytesIO()) as writer:
        for grey, subfile_type in zip(GREYS, (1, 0, 1), strict=True):
            Image.new("L", (8, 8), grey).save(writer, "TIFF", tiffinfo={ExifTags.Base.NewSubfileType: subfile_type})
            writer.newFrame()
        assert greys([read_photo(io.BytesIO(file.getvalue()))]) == GREYS[1:2]


def test_a_spatial_photo_is_one_page():
    def box(kind, body):
        return struct.pack(">I4s", 8 + len(body), kind) + body

    content = document("HEIF").getvalue()
    start = content.index(b"meta") + 4
    meta = content[start : start - 8 + int.from_bytes(content[start - 8 : start - 4])]
    eyes = box(b"grpl", box(b"ster", struct.pack(">5I", 0, 99, 2, 2, 3)))
    # The longer header goes last, so that the pictures stay where it says.
    spatial = content.replace(b"meta", b"free", 1) + box(b"meta", meta + eyes)
    assert greys([read_photo(io.BytesIO(spatial))]) == GREYS[:1]


def test_the_printable_deck_is_read_whole(scanner, demo_cards):
    (page,) = read_pages(paths.DEMO / "sheet.pdf")
    assert [one.card.id for one in scanner.scan(page).detections] == list(demo_cards)


def test_threads_can_read_pdfs_at_once():
    content = document("PDF").getvalue()
    with ThreadPoolExecutor(4) as pool:
        assert greys(pool.map(lambda n: read_photo(io.BytesIO(content), n % 3 + 1), range(60))) == GREYS * 20


def test_a_huge_page_is_drawn_smaller():
    assert max(read_photo(document("PDF", resolution=0.5), 1).shape) == pytest.approx(5000, abs=1)


_LOCK = b"trailer\n<< /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O (%s) /U (%s) >>" % (b"o" * 32, b"u" * 32)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[: len(content) // 2], "damaged or cut off"),
        (lambda content: re.sub(rb"/(Width|Height) \d+", rb"/\1 20000", content), "300 megapixels"),
        (lambda content: content.replace(b"trailer\n<<", _LOCK), "needs a password"),
    ],
)
def test_a_pdf_that_cannot_be_read_says_why(tmp_path, spoil, cause):
    (tmp_path / "a.pdf").write_bytes(spoil(document("PDF").getvalue()))
    with pytest.raises(InputError, match=f"a.pdf: .*{cause}"):
        list(read_pages(tmp_path / "a.pdf"))


def test_a_page_is_no_logo():
    with pytest.raises(InputError, match="save the logo as a PNG"):
        read_exemplar(paths.DEMO / "sheet.pdf")

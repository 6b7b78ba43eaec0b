"""A PDF's pages as pictures."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import pypdfium2 as pdfium
from PIL import Image

from scanner.errors import InputError

_PIXELS_A_POINT = 300 / 72
_MAX_SIDE = 5000
"""A3 at 300 dpi. A photo that was saved as a PDF often claims a page that is metres wide."""
_one_at_a_time = threading.Lock()
"""PDFium isn't safe in two threads, even on different documents."""


def count_pages(file: IO[bytes], name: str) -> int:
    try:
        with _opened(file) as document:
            return len(document)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise InputError(f"{name}: needs a password; save a copy without one") from None
        raise


def render(file: IO[bytes], index: int, max_pixels: int) -> Image.Image:
    """As a viewer shows the page. `max_pixels` limits the pictures on it, which are decoded whole."""
    with _opened(file) as document:
        page = document[index]
        sizes = [one.get_px_size() for one in page.get_objects() if isinstance(one, pdfium.PdfImage)]
        if any(width * height > max_pixels for width, height in sizes):
            raise Image.DecompressionBombError
        bitmap = page.render(min(_PIXELS_A_POINT, _MAX_SIDE / max(page.get_size())))
        picture: Image.Image = bitmap.to_pil().copy()
        bitmap.close()  # The garbage collector would do this outside the lock.
        return picture


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[pdfium.PdfDocument]:
    with _one_at_a_time, pdfium.PdfDocument(file) as document:
        yield document

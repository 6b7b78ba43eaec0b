"""Pictures for the page. They go as data URIs, since Streamlit drops its media files while a fast panel needs them."""

import base64
import io
from collections.abc import Callable
from functools import cache

import cv2
from PIL import Image

from scanner import Card, paths
from scanner.vision.arrays import Array, Pixels
from scanner.vision.photos import read_photo
from scanner.vision.pyramid import Pyramid

PictureOf = Callable[[Card], str | None]
DEMO_PICTURES = {file.stem: file for file in sorted((paths.DEMO / "cards").glob("*.webp"))}
_THUMBNAIL_SIDE = 168


def shrunk(picture_rgb: Pixels, longest_side: int) -> Pixels:
    return Pyramid(picture_rgb).scaled(min(1, longest_side / max(picture_rgb.shape[:2])))


def jpeg(picture_rgb: Pixels, quality: int = 85) -> bytes:
    picture_bgr = cv2.cvtColor(picture_rgb, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", picture_bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def data_uri(content: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def jpeg_uri(picture_rgb: Pixels) -> str:
    return data_uri(jpeg(picture_rgb), "jpeg")


def svg_uri(size_wh: tuple[int, int], shapes: str) -> str:
    """A picture of its own, since `st.html` strips inline SVG."""
    frame = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" preserveAspectRatio="none"'.format(*size_wh)
    return data_uri(f"<svg {frame}>{shapes}</svg>".encode(), "svg+xml")


def png_thumbnail_uri(picture: Array) -> str:
    """Of RGB or RGBA pixels."""
    small, file = Image.fromarray(picture), io.BytesIO()
    small.thumbnail((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE))
    small.save(file, "PNG")
    return data_uri(file.getvalue(), "png")


def official_uri(card: Card) -> str | None:
    return card.picture_url or (demo_thumbnail(card.id) if card.id in DEMO_PICTURES else None)


@cache
def demo_thumbnail(card_id: str) -> str:
    return thumbnail_uri(DEMO_PICTURES[card_id].read_bytes())


def thumbnail_uri(content: bytes) -> str:
    return jpeg_uri(shrunk(read_photo(io.BytesIO(content)), _THUMBNAIL_SIDE))

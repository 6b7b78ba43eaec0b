"""The looks that an exemplar's logo may have in a photo."""

from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image

from scanner.finders.logos.boxes import SIDE
from scanner.finders.logos.exemplars import rim
from scanner.vision.arrays import Array, Pixels

_TURNS_DEGREES = (-15, 15, -35, 35, -60, 60, -90, 90, 180)
_WHITE, _BLACK, _GREY = (255, 255, 255), (0, 0, 0), (128, 128, 128)


def views(exemplar: Array, augment: bool) -> Iterator[Pixels]:
    """Squares for the recognisers, the exemplar as it is first."""
    logo = Image.fromarray(exemplar).convert("RGBA")
    logo.thumbnail((3 * SIDE, 3 * SIDE))
    ground, *other_grounds = _grounds(exemplar)
    yield (plain := _square(logo, ground))
    if augment:
        yield cv2.bitwise_not(plain)
        yield cv2.flip(plain, 1)
        yield from (_square(logo, other) for other in other_grounds)
        yield from (_square(_turned(logo, degrees), ground) for degrees in _TURNS_DEGREES)


def _grounds(exemplar: Array) -> list[tuple[int, ...]]:
    """Colours to show it on, the best first. A white logo on white would match every blank wall."""
    if exemplar.shape[2] == 3:
        return [tuple(np.median(rim(exemplar), axis=0).astype(int).tolist())]
    ink = exemplar[exemplar[..., 3] >= exemplar[..., 3].max() / 2, :3].astype(int)
    shown = {ground: (abs(ink - ground).max(1) > 60).mean() for ground in (_WHITE, _BLACK, _GREY)}
    return [ground for ground, share in shown.items() if share > 0.6 * max(shown.values())]


def _turned(logo: Image.Image, degrees: float) -> Image.Image:
    """Cut as a detector would box it. Few logos fill their corners, so that is the box of an ellipse."""
    turned = logo.rotate(degrees, Image.Resampling.BILINEAR, expand=True)
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    size = np.hypot(np.array(logo.size) * cos, np.array(logo.size[::-1]) * sin)
    left, top = (turned.size - size) / 2
    return turned.crop((left, top, left + size[0], top + size[1]))


def _square(logo: Image.Image, ground: tuple[int, ...]) -> Pixels:
    flat = Image.alpha_composite(Image.new("RGBA", logo.size, ground), logo).convert("RGB")
    return np.asarray(flat.resize((SIDE, SIDE), Image.Resampling.HAMMING))

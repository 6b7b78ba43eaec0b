"""Draws the sample in assets/logos: four brands of our own, and a street with their logos in it."""

import numpy as np
from PIL import Image, ImageDraw

from scanner.finders.logos import SAMPLE, SAMPLE_EXEMPLARS
from training.demo_deck.canvas import Canvas
from training.demo_deck.photos import photograph

_STREET_SCALE = 2


def _blank(width: int, height: int) -> Canvas:
    canvas = Canvas(width, height, 4, "#000")
    canvas.image.putalpha(0)
    canvas.draw = ImageDraw.Draw(canvas.image)
    return canvas


def _kestrel() -> Image.Image:
    canvas = _blank(100, 80)
    canvas.shape("#c8232c", "4,10! 34,24 52,40! 62,22 76,16 86,22! 97,28! 85,32! 74,52 50,64! 22,76! 34,56! 14,36")
    canvas.line("#fff", 2.5, "20,29! 44,46!", "27,42! 42,53!")
    canvas.discs("#fff", (78, 24, 2.4))
    return canvas.image


def _moonbean() -> Image.Image:
    canvas = _blank(100, 100)
    for colour, radius in (("#4a2a17", 48), ("#f6e7c8", 43), ("#4a2a17", 40)):
        canvas.discs(colour, (50, 50, radius))
    canvas.discs("#f4b93c", (46, 50, 31))
    canvas.discs("#4a2a17", (59, 45, 26))
    canvas.shape("#f6e7c8", "48,38! 76,38! 73,54 62,61 51,54")
    canvas.line("#f6e7c8", 2.5, "58,33 56,28 59,23", "67,33 65,28 68,23", "75,42 82,45 73,53")
    return canvas.image


def _zuvo() -> Image.Image:
    canvas = _blank(130, 56)
    canvas.text("#1746a2", 65, 20, "ZUVO", 42, "mm", bold=1.6)
    canvas.shape("#f07818", "6,44! 60,47 124,40! 64,54")
    return canvas.image


def _three_pines() -> Image.Image:
    canvas = _blank(90, 100)
    canvas.shape("#12703f", "4,4! 86,4! 86,50! 72,80 45,97! 18,80 4,50!")
    canvas.pines("#fff", (45, 66, 54), (22, 60, 32), (68, 60, 32))
    canvas.line("#f4d03c", 4, "24,74 45,80 66,74")
    return canvas.image


def _street() -> Image.Image:
    canvas = Canvas(1280, 720, _STREET_SCALE, "#8fc1e8", "#e4eff5", "#e4eff5")
    for left, right, top, wall, fascia in (
        (0, 400, 70, "#a5533c", "#ead9b8"),
        (400, 850, 20, "#d9cdb8", "#1d2a44"),
        (850, 1280, 110, "#6f8794", "#f2f0e8"),
    ):
        canvas.panel(wall, (left, top, right, 560), 0)
        canvas.panel("#00000040", (left, top, right, top + 14), 0)
        for x in np.linspace(left + 40, right - 110, 3):
            canvas.panel("#eee", (x - 4, top + 36, x + 74, 214), 2)
            canvas.panel("#41586c", (x, top + 40, x + 70, 210), 2)
        canvas.panel(fascia, (left + 16, 240, right - 16, 366), 4)
        canvas.panel("#2c3c48", (left + 26, 384, right - 130, 540), 3)
        canvas.panel("#3b2a20", (right - 110, 384, right - 30, 560), 3)
    canvas.text("#4a2a17", 265, 303, "Coffee", 52, "mm", bold=0.6)
    canvas.text("#12703f", 1130, 303, "Outfitters", 44, "mm", bold=0.4)
    canvas.panel("#b9b6b0", (0, 560, 1280, 610), 0)
    canvas.panel("#4b4d52", (0, 610, 1280, 720), 0)
    canvas.shape("#f3f3f0", "470,440! 830,440! 890,530! 950,555! 950,660! 470,660!")
    canvas.shape("#41586c", "775,462! 822,462! 866,530! 775,530!")
    for axle in (560, 860):
        canvas.discs("#1b1b1d", (axle, 660, 42))
        canvas.discs("#aaa", (axle, 660, 20))
    return canvas.image


def _put(street: Image.Image, logo: Image.Image, x: int, y: int, width: int, degrees: float = 0, ink: str = "") -> None:
    size = width * _STREET_SCALE, width * _STREET_SCALE * logo.height // logo.width
    logo = logo.resize(size, Image.Resampling.LANCZOS).rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    street.paste(ink or logo, (x * _STREET_SCALE - logo.width // 2, y * _STREET_SCALE - logo.height // 2), logo)


def main() -> None:
    logos = {"kestrel": _kestrel(), "moonbean": _moonbean(), "zuvo": _zuvo(), "three-pines": _three_pines()}
    SAMPLE_EXEMPLARS.mkdir(parents=True, exist_ok=True)
    for name, logo in logos.items():
        logo.reduce(2).save(SAMPLE_EXEMPLARS / f"{name}.png", optimize=True)
    street = _street()
    _put(street, logos["moonbean"], 105, 303, 108)
    _put(street, logos["moonbean"], 150, 460, 70, degrees=-14)
    _put(street, logos["zuvo"], 625, 305, 220, ink="#fff")
    _put(street, logos["three-pines"], 945, 303, 92)
    _put(street, logos["kestrel"], 625, 530, 160, degrees=6)
    photograph(street, [(-70, -30), (2560, 20), (2560, 1420), (-70, 1490)], (1280, 720)).save(SAMPLE, quality=86)


if __name__ == "__main__":
    main()

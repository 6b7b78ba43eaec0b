"""Text drawn in free fonts that resemble those on the cards."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from scanner.cards.ocr.alphabet import FIRST_ASIAN, spelling
from scanner.errors import InputError
from scanner.vision.arrays import Array, Pixels

_WORD_FONTS = (
    *("GilliusADF-Bold.otf", "GilliusADF-BoldCond.otf", "GilliusADFNo2-Bold.otf", "GilliusADFNo2-BoldCond.otf") * 3,
    *("GilliusADF-Regular.otf", "Lato-Black.ttf", "Cabin-Bold.otf", "OpenSans-CondBold.ttf", "Lato-BlackItalic.ttf"),
)
_NUMBER_FONTS = (
    *("LeagueSpartan-Bold.otf", "LeagueSpartan-SemiBold.otf", "OpenSans-BoldItalic.ttf", "Lato-BoldItalic.ttf") * 2,
    *("GilliusADF-Bold.otf", "GilliusADFNo2-BoldItalic.otf", "OpenSans-Bold.ttf", "Cabin-SemiBoldItalic.otf"),
)
_ASIAN_FONTS = ("Mplus1-Bold.otf", "Mplus2-ExtraBold.otf", "Mplus2-SemiBold.otf", "NotoSansCJK-Bold.ttc")
_SIZE, _HEIGHT, _BASELINE, _MARGIN = 32, 52, 38, 6
_FULL_WIDTH = 0x2600


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    try:
        return ImageFont.truetype(name, _SIZE)
    except OSError:
        raise InputError(f"{name}: this font isn't installed; docs/models.md lists the packages") from None


@cache
def _glyph(font: str, character: str) -> tuple[Pixels, float]:
    """Its mask, with a margin at each side, and its advance."""
    advance = _font(font).getlength(character)
    mask = Image.new("L", (int(advance) + 2 * _MARGIN, _HEIGHT))
    ImageDraw.Draw(mask).text((_MARGIN, _BASELINE), character, 255, _font(font), "ls")
    return np.asarray(mask), advance


def lettered(rng: Generator, text: str, is_number: bool) -> tuple[Pixels, Array, float]:
    """A mask of the text, the x of each character's middle and of the first one's left edge, and a capital's height.

    The middle of a capital is the mask's middle row.
    """
    fonts = _NUMBER_FONTS if is_number else _WORD_FONTS
    font, asian = fonts[rng.integers(len(fonts))], _ASIAN_FONTS[rng.integers(len(_ASIAN_FONTS))]
    if any(ord(letter) > 0x3100 for letter in text) and not any(0x3040 < ord(letter) < 0x3100 for letter in text):
        asian = _ASIAN_FONTS[-1]  # only this one has Korean and Chinese
    is_asian = any(ord(letter) >= FIRST_ASIAN for letter in spelling(text))
    glyphs = [_glyph(asian if is_asian or ord(letter) >= _FULL_WIDTH else font, letter) for letter in text]
    advances = np.array([advance for _, advance in glyphs]) + rng.uniform(-4 if is_asian else -1, 1.5)
    lefts = np.cumsum([0, *np.maximum(advances, 0)]).astype(int)
    mask = np.zeros((_HEIGHT, lefts[-1] + 2 * _SIZE), np.uint8)
    for left, (glyph, _) in zip(lefts, glyphs, strict=False):
        place = mask[:, left : left + glyph.shape[1]]
        np.maximum(place, glyph[:, : place.shape[1]], out=place)
    if rng.random() < 0.2:
        mask = np.asarray(cv2.dilate(mask, np.ones((2, 2), np.uint8)), np.uint8)
    return mask, np.append(lefts[:-1] + advances / 2, 0) + _MARGIN, _SIZE * (0.78 if is_asian else 0.68)

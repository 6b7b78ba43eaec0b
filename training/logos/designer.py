"""Makes up logos: icons, words, the two together, and badges."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from scanner.vision.arrays import Array
from training.logos.split import is_reserved

Rgb = tuple[int, ...]
_WHITE, _BLACK, _RED, _BLUE = (250, 250, 250), (15, 15, 15), (215, 25, 35), (15, 70, 160)
_RARER = [(250, 205, 20), (10, 125, 60), (20, 150, 220), (15, 25, 80), (240, 120, 20), (100, 35, 140), (175, 175, 180)]
_PALETTE = np.array([_WHITE] * 5 + [_BLACK] * 3 + [_RED] * 3 + [_BLUE] * 2 + _RARER + _RARER[:2])
"""Brands share a few colours, so colour alone must not be enough to tell them apart."""
_LUMA = np.array([0.3, 0.59, 0.11])
_ONSETS = [*"bcdfghjklmnprstvwxyz", "", "", "br", "ch", "st", "tr", "qu", "sh", "fl"]
_BADGE_SIDE = 192


def brand_colour(rng: Generator, unlike: Rgb | None = None) -> Rgb:
    while True:
        colour = (_PALETTE[rng.integers(len(_PALETTE))] + rng.normal(0, 10, 3)).clip(0, 255)
        if unlike is None or abs((colour - unlike) @ _LUMA) > 55:
            return tuple(colour.astype(int).tolist())


def shows_on(icon: Image.Image, ground: Rgb) -> bool:
    """A black icon always does, since it is given a colour to suit."""
    pixels = np.asarray(icon)[::3, ::3].reshape(-1, 4)
    colours = pixels[pixels[:, 3] > 128, :3]
    return not colours.any() or bool((abs(colours - np.array(ground)).max(1) > 60).mean() > 0.6)


@cache
def _font(file: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, 56, layout_engine=ImageFont.Layout.BASIC)


def _trimmed(picture: Image.Image) -> Image.Image:
    return picture.crop(picture.getbbox())


def _fitted(picture: Image.Image, width: float, height: float) -> Image.Image:
    scale = min(width / picture.width, height / picture.height)
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    return picture.resize(size, Image.Resampling.BILINEAR)


def _place(picture: Image.Image, part: Image.Image, x: float, y: float) -> None:
    picture.alpha_composite(part, (round(x - part.width / 2), round(y - part.height / 2)))


class Designer:
    """Each design is a trimmed RGBA picture that shows up on the colour `ground`."""

    def __init__(self, rng: Generator, icons: Sequence[Image.Image], fonts: Sequence[Path]) -> None:
        self.rng, self._icons, self._fonts = rng, icons, fonts

    def icon(self, ground: Rgb, icon: Image.Image | None = None) -> Image.Image:
        while icon is None or not shows_on(icon, ground):
            icon = self._icons[int(self.rng.integers(len(self._icons)))]
        if icon.convert("RGB").getbbox():
            return icon
        inked = Image.new("RGB", icon.size, brand_colour(self.rng, ground))
        inked.putalpha(icon.getchannel("A"))
        return inked

    def word(self, ground: Rgb) -> Image.Image:
        rng, text, font = self.rng, self._name(), self._any_font()
        picture = Image.new("RGBA", (90 * len(text) + 80, 130))
        draw, ink, edge = ImageDraw.Draw(picture), brand_colour(rng, ground), int(rng.choice([0, 0, 0, 1, 2, 3]))
        outline = brand_colour(rng, ink) if rng.random() < 0.3 else None
        changes, spacing, x = rng.choice([0, 0, 0, 0, 0.2, 1]), rng.uniform(-2, 4) + edge, 30.0
        for letter in text:
            ink = brand_colour(rng, ground) if rng.random() < changes else ink
            draw.text((x, 80), letter, ink, font, "ls", stroke_width=edge, stroke_fill=outline or ink)
            x += font.getlength(letter) + spacing
        if rng.random() < 0.15:
            start = rng.uniform(0, 360)
            draw.arc((10, 15, x + 20, 105), start, start + rng.uniform(90, 340), brand_colour(rng, ground), 5)
        if rng.random() < 0.2:
            picture = picture.transform(
                picture.size, Image.Transform.AFFINE, (1, 0.25, -20, 0, 1, 0), Image.Resampling.BILINEAR
            )
        return _trimmed(picture)

    def lockup(self, ground: Rgb) -> Image.Image:
        """An icon beside or above a word."""
        rng, picture = self.rng, Image.new("RGBA", (400, 280))
        icon, side = _fitted(self.icon(ground), 130, 100), rng.choice([-1, 1, 1, 1])
        if rng.random() < 0.4:
            word = _fitted(self.word(ground), 230, rng.uniform(40, 80))
            _place(picture, icon, 200 - side * (word.width / 2 + 5), 140)
            _place(picture, word, 200 + side * (icon.width / 2 + 5), 140)
        else:
            word = _fitted(self.word(ground), rng.uniform(90, 200), 60)
            _place(picture, icon, 200, 140 - side * (word.height / 2 + 4))
            _place(picture, word, 200, 140 + side * (icon.height / 2 + 4))
        return _trimmed(picture)

    def badge(self, ground: Rgb) -> Image.Image:
        rng, picture = self.rng, Image.new("RGBA", (_BADGE_SIDE,) * 2)
        draw, outline, reach, field = ImageDraw.Draw(picture), self._shape(), _BADGE_SIDE / 2 - 1, ground
        is_lettered = np.allclose(abs(outline), 1) and rng.random() < 0.5
        for rim in range(rims := int(rng.integers(2 if is_lettered else 1, 4))):
            field = brand_colour(rng, field)
            draw.polygon([(p.real, p.imag) for p in outline * reach + _BADGE_SIDE / 2 * (1 + 1j)], field)
            if is_lettered and rim == rims - 2:
                self._letter_ring(picture, field, reach * 0.82)
                reach *= 0.66
            elif rim < rims - 1:
                reach *= rng.uniform(0.86, 0.97)
        width, height = np.ptp(outline.real) * reach, np.ptp(outline.imag) * reach
        kinds = [self.word] if width > 1.5 * height else [self.icon, self.icon, self.word, self.lockup]
        fill = rng.uniform(0.6, 0.9)
        emblem = _fitted(kinds[rng.integers(len(kinds))](field), width * fill, height * fill)
        _place(picture, emblem, _BADGE_SIDE / 2, _BADGE_SIDE / 2)
        return _trimmed(picture)

    def _shape(self) -> Array:
        """A badge's outline, as x + yj within the unit square."""
        rng = self.rng
        circle, kind = np.exp(2j * np.pi * np.arange(60) / 60), rng.random()
        x, y = circle.real, circle.imag
        if kind < 0.4:
            return np.asarray(circle)
        if kind < 0.55:
            return np.asarray(x + 1j * y * rng.uniform(0.35, 0.75))
        power = rng.uniform(0.05, 0.5)
        square_x, square_y = np.sign(x) * abs(x) ** power, np.sign(y) * abs(y) ** power
        if kind < 0.75:
            return np.asarray(square_x + 1j * square_y * min(1, rng.uniform(0.3, 1.3)))
        if kind < 0.9:  # a shield
            return np.asarray(np.where(y < 0, square_x, x * abs(x) ** 0.3) * 0.78 + 1j * np.where(y < 0, square_y, y))
        corners = int(rng.choice([4, 6, 10, 24]))
        return np.asarray(
            -1j * np.exp(2j * np.pi * np.arange(corners) / corners) * (1 - (corners > 6) * np.arange(corners) % 2 / 4)
        )

    def _letter_ring(self, picture: Image.Image, ground: Rgb, radius: float) -> None:
        rng, font, ink = self.rng, self._any_font(), brand_colour(self.rng, ground)
        for side in (1, -1)[: rng.integers(1, 3)]:
            text = self._name().upper()
            for place, letter in enumerate(text):
                tile = Image.new("RGBA", (80, 80))
                ImageDraw.Draw(tile).text((40, 40), letter, ink, font, "mm", stroke_width=1)
                angle = (place - (len(text) - 1) / 2) * min(0.7, 2.4 / len(text))
                tile = _fitted(tile, 40, 40).rotate(-side * np.degrees(angle), Image.Resampling.BILINEAR)
                x, y = radius * np.sin(angle), -side * radius * np.cos(angle)
                _place(picture, tile, _BADGE_SIDE / 2 + x, _BADGE_SIDE / 2 + y)

    def _any_font(self) -> ImageFont.FreeTypeFont:
        return _font(self._fonts[int(self.rng.integers(len(self._fonts)))])

    def _name(self) -> str:
        rng = self.rng
        if rng.random() < 0.2:
            name = "".join(map(chr, rng.integers(97, 123, rng.integers(1, 4))))
        else:
            name = "".join(rng.choice(_ONSETS) + rng.choice(list("aeiou")) for _ in range(9))[: rng.integers(4, 10)]
        return self._name() if is_reserved(name) else str(rng.choice([name, name.upper(), name.upper(), name.title()]))

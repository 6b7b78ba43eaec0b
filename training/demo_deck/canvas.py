"""Smooth flat shapes and text on a supersampled picture."""

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

Box = tuple[float, float, float, float]


def curve(path: str) -> list[complex]:
    """Sample a spline through "x,y x,y! ...", where "!" marks a sharp corner. Points are x + yj."""
    knots = np.array([complex(*map(float, word.rstrip("!").split(","))) for word in path.split()])
    handles = (np.roll(knots, -1) - np.roll(knots, 1)) / 6 * np.array(["!" not in word for word in path.split()])
    t = np.linspace(0, 1, 16)[:, None]
    start, end = knots[:-1], knots[1:]
    points = (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * (start + handles[:-1]) + t * (end - handles[1:]))
    return list((points + t**3 * end).T.ravel())


def rounded_mask(size: tuple[int, int], radius: int) -> Image.Image:
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), radius, 255)
    return mask


class Canvas:
    """Coordinates are in the caller's units; `scale` is the number of pixels to a unit."""

    def __init__(self, width: int, height: int, scale: float, *gradient: str) -> None:
        size = round(width * scale), round(height * scale)
        stops = np.array([ImageColor.getrgb(colour) for colour in gradient])
        rows = np.linspace(0, len(stops) - 1, size[1])
        column = np.stack([np.interp(rows, range(len(stops)), channel) for channel in stops.T], axis=-1)
        self.image = Image.fromarray(column[:, None].astype(np.uint8)).resize(size)
        self.draw = ImageDraw.Draw(self.image, "RGBA")
        self.scale = scale
        self.rng = np.random.default_rng(9)
        self.place()

    def place(self, x: float = 0, y: float = 0, zoom: float = 1, degrees: float = 0, mirror: bool = False) -> None:
        """Move the origin for the shapes, lines and discs that follow; `mirror` draws each on both sides of it."""
        self.origin, self.turn = complex(x, y), zoom * np.exp(1j * np.radians(degrees))
        self.sides = (1, -1) if mirror else (1,)

    def _pixels(self, points: list[complex], side: int) -> list[tuple[float, float]]:
        placed = [(complex(side * p.real, p.imag) * self.turn + self.origin) * self.scale for p in points]
        return [(p.real, p.imag) for p in placed]

    def shape(self, colour: str, *paths: str) -> None:
        for path in paths:
            for side in self.sides:
                self.draw.polygon(self._pixels(curve(f"{path} {path.split()[0]}"), side), colour)

    def line(self, colour: str, width: float, *paths: str) -> None:
        for path in paths:
            for side in self.sides:
                pixels = self._pixels(curve(path), side)
                self.draw.line(pixels, colour, round(width * self.scale * abs(self.turn)), "curve")

    def discs(self, colour: str, *discs: tuple[float, float, float]) -> None:
        for x, y, radius in discs:
            for side in self.sides:
                self.draw.circle(self._pixels([complex(x, y)], side)[0], radius * self.scale * abs(self.turn), colour)

    def glow(self, colour: str, x: float, y: float, radius: float) -> None:
        self.discs(colour + "1c", *[(x, y, radius * ring) for ring in (1.25, 1.6, 2.05)])
        self.discs(colour, (x, y, radius))

    def specks(self, colour: str, count: int, box: Box, radius: float = 0.45) -> None:
        for x, y, size in self.rng.uniform((*box[:2], radius / 3), (*box[2:], radius), (count, 3)):
            self.discs(colour, (x, y, size))

    def ridge(self, colour: str, *heights: float) -> None:
        """Fill the art window below a rolling line through evenly spaced heights."""
        crest = " ".join(f"{x},{y}" for x, y in zip(np.linspace(-10, 110, len(heights)), heights, strict=True))
        self.shape(colour, f"-10,99! {crest} 110,99!")

    def pines(self, colour: str, *trees: tuple[float, float, float]) -> None:
        for x, y, height in trees:
            self.place(x, y, height / 10, mirror=True)
            self.shape(colour, "0,-10! 1.3,-7! .7,-7! 2,-4! 1.2,-4! 2.7,-1! .3,-1! .3,1! 0,1!")
        self.place()

    def panel(self, colour: str, box: Box, radius: float) -> None:
        self.draw.rounded_rectangle([edge * self.scale for edge in box], radius * self.scale, colour)

    def text(self, colour: str, x: float, y: float, text: str, size: int, anchor: str = "lm", bold: float = 0) -> None:
        font = ImageFont.load_default(size * self.scale)
        position = x * self.scale, y * self.scale
        self.draw.text(position, text, colour, font, anchor, stroke_width=bold * self.scale)

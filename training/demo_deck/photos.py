"""Staged pictures of the deck: a table top, a binder page and a sheet to print."""

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from training.demo_deck.canvas import Canvas, rounded_mask

# Card number, centre x, centre y and anticlockwise degrees, on a 2560 x 1440 table.
TABLE_LAYOUT = ((1, 340, 490, 9), (2, 880, 1030, -7), (3, 1390, 380, 176), (7, 1880, 1030, 7), (8, 2260, 510, -9))


def lay(surface: Image.Image, card: Image.Image, x: int, y: int, degrees: float, height: int) -> None:
    cutout = card.convert("RGBA")
    cutout.putalpha(rounded_mask(card.size, 28))
    cutout = cutout.resize((height * card.width // card.height, height), Image.Resampling.LANCZOS)
    # The margin leaves room for the blurred shadow.
    cutout = cutout.crop((-40, -40, cutout.width + 40, height + 40)).rotate(degrees, Image.Resampling.BICUBIC, True)
    left, top = x - cutout.width // 2, y - cutout.height // 2
    shadow = cutout.getchannel("A").point(lambda alpha: alpha * 0.6).filter(ImageFilter.GaussianBlur(9))
    surface.paste("#120a06", (left + 6, top + 9), shadow)
    surface.paste(cutout, (left, top), cutout)


def wood(width: int, height: int) -> Image.Image:
    rng = np.random.default_rng(3)

    def noise(columns: int, rows: int) -> NDArray[np.float32]:
        field = Image.fromarray(rng.normal(size=(rows, columns)).astype(np.float32))
        return np.asarray(field.resize((width, height), Image.Resampling.BICUBIC))

    rows = np.arange(height)[:, None]
    plank, across = np.divmod(rows + 130, 390)
    rings = np.sin(rows / 7 + plank * 2 + 6 * noise(4, 11) + 0.5 * noise(20, 60))
    tone = 1 + 0.055 * rings + 0.05 * noise(24, 520) + 0.03 * noise(260, 800) + 0.05 * noise(3, 40)
    tone *= (1 + 0.08 * np.cos(plank * 2.4)) * np.where(across < 5, 0.45, 1)
    return Image.fromarray((tone[..., None] * (112, 74, 48)).clip(0, 255).astype(np.uint8))


def photograph(scene: Image.Image, corners: list[tuple[int, int]], size: tuple[int, int]) -> Image.Image:
    """Frame the part of `scene` within `corners` (clockwise from top left), with lamp light and sensor noise."""
    width, height = scene.size
    frame = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    view = cv2.getPerspectiveTransform(np.array(corners, np.float32), frame)
    warped = cv2.warpPerspective(np.asarray(scene), view, scene.size, borderMode=cv2.BORDER_REFLECT)
    pixels = cv2.resize(warped, size, interpolation=cv2.INTER_AREA)
    x, y = np.meshgrid(np.linspace(-1, 1, size[0]), np.linspace(-1, 1, size[1]))
    light = 1.02 - 0.09 * ((x + 0.2) ** 2 + (y + 0.3) ** 2)
    lit = pixels * light[..., None] + np.random.default_rng(5).normal(0, 1.5, pixels.shape)
    return Image.fromarray(lit.clip(0, 255).astype(np.uint8))


def table(cards: list[Image.Image]) -> Image.Image:
    scene = wood(2560, 1440)
    for number, x, y, degrees in TABLE_LAYOUT:
        lay(scene, cards[number - 1], x, y, degrees, 610)
    return photograph(scene, [(-50, 0), (2610, 0), (2490, 1440), (70, 1440)], (1280, 720))


def binder(cards: list[Image.Image]) -> Image.Image:
    page = Canvas(1100, 1450, 2, "#000000")
    page.image.paste(wood(1100, 1450).resize(page.image.size))
    page.panel("#14161c", (-60, 26, 1076, 1424), 36)
    page.panel("#292d37", (30, 58, 1046, 1392), 12)
    for y in (290, 725, 1160):
        page.discs("#0b0c10", (60, y, 13))
        page.panel("#8d939e", (-40, y - 7, 64, y + 7), 7)
        page.panel("#e3e7ee", (-40, y - 5, 60, y - 1), 2)
    for seam in range(4):
        page.discs("#596070", *[(94 + seam * 313, y, 1.5) for y in range(77, 1374, 8)])
        page.discs("#596070", *[(x, 77 + seam * 432, 1.5) for x in range(94, 1034, 8)])
    for index, card in enumerate(cards):
        x, y = 250 + index % 3 * 313, 295 + index // 3 * 432
        lay(page.image, card, 2 * x, 2 * y, page.rng.uniform(-0.8, 0.8), 790)
        page.panel("#ffffff08", (x - 152, y - 186, x + 152, y + 210), 3)
    x_grid, y_grid = np.meshgrid(np.linspace(0, 1, 110), np.linspace(0, 1, 145))
    slant = x_grid + 0.6 * y_grid + 0.02 * np.sin(y_grid * 19)
    sheen = 34 * np.exp(-(((slant - 0.62) / 0.08) ** 2)) + 20 * np.exp(-(((slant - 1.12) / 0.04) ** 2))
    page.image.paste("#ffffff", (0, 0), Image.fromarray(sheen.astype(np.uint8)).resize(page.image.size))
    return photograph(page.image, [(10, 20), (2210, -30), (2190, 2880), (70, 2915)], (1100, 1450))


def sheet(cards: list[Image.Image], pixels_per_mm: int) -> Image.Image:
    """A page as wide as A4 and as tall as Letter fits on both without scaling."""
    page = Image.new("RGB", (210 * pixels_per_mm, 279 * pixels_per_mm), "white")
    for index, card in enumerate(cards):
        left, top = 7.5 + index % 3 * (63 + 3), 4.5 + index // 3 * (88 + 3)
        printed = card.resize((63 * pixels_per_mm, 88 * pixels_per_mm), Image.Resampling.LANCZOS)
        page.paste(printed, (round(left * pixels_per_mm), round(top * pixels_per_mm)))
    return page

"""Puzzles of our own drawing."""

import cv2
import numpy as np
from PIL import Image

from training.waldo import drawings

PLACES = {"waldo": (610, 130), "wenda": (150, 230), "odlaw": (430, 350), "wizard": (690, 450)}


def crowd(places=PLACES, size_wh=(800, 560), seed=0):
    """Rows of strangers with 24 px heads, and each character's head at its place."""
    rng = np.random.default_rng(10**6 + seed)  # training draws from small seeds
    page = Image.new("RGB", size_wh, (205, 220, 130))
    strangers = [drawings.stranger(rng) for _ in range(30)]
    for y in range(30, size_wh[1], 56):
        for x in range(25, size_wh[0], 48):
            _stand(page, strangers[rng.integers(len(strangers))], rng.integers(-9, 10, 2) + np.array([x, y]), 24)
    pixels = np.array(page)
    for name, place in places.items():
        pixels = with_figure(pixels, drawings.character(rng, name), place)
    return pixels


def with_figure(pixels, cut_out, place, head_px=24):
    """In a clearing, so that no stranger's hat lands on its head."""
    page = Image.fromarray(cv2.circle(pixels.copy(), place, int(1.2 * head_px), (205, 220, 130), cv2.FILLED))
    _stand(page, cut_out, place, head_px)
    return np.array(page)


def _stand(page, cut_out, place, head_px):
    scale = head_px / drawings.HEAD[2]
    figure = Image.fromarray(cut_out).resize([round(drawings.SIDE * scale)] * 2)
    page.paste(figure, tuple(np.rint(place - drawings.HEAD[:2] * scale).astype(int).tolist()), figure)

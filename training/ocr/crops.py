"""Whole cards as the pipeline crops them from a photo."""

import cv2
import numpy as np

from scanner.vision import quads
from scanner.vision.arrays import Pixels, Quad
from training.synthesis import effects
from training.synthesis.canvas import Canvas
from training.synthesis.closeups import nudged, surround
from training.synthesis.studio import Studio
from training.synthesis.textures import any_colour, grey, log_uniform


def cropped(
    studio: Studio, face: Pixels, size_wh: tuple[int, int], grey_share: float, is_gentle: bool = False
) -> tuple[Pixels, Quad]:
    """The crop, and the card's corners in it. A gentle one is evenly lit and nearly true in colour, as a scan is."""
    rng = studio.rng
    canvas = Canvas(rng, np.full((*size_wh[::-1], 3), any_colour(rng), np.uint8))
    corners = nudged(rng, quads.box(0, 0, *size_wh), log_uniform(rng, 0.005, 0.035))
    surround(studio, canvas, face, corners, neighbour_share=0)
    pixels = (
        effects.recolour(rng, canvas.pixels, 0.5) if is_gentle else effects.camera(rng, canvas.pixels, max_blur=1.3)
    )
    if rng.random() < 0.15:
        small = cv2.resize(pixels, None, None, 0.7, 0.7, cv2.INTER_AREA)
        pixels = cv2.resize(small, size_wh)
    return grey(pixels) if rng.random() < grey_share else pixels, corners

"""Pictures of cards at known places."""

import cv2
import numpy as np

from scanner.vision import quads


def card_at(x, y, height, degrees=0):
    """The corners of a card with its centre there, turned clockwise."""
    corners = (quads.box(-0.358, -0.5, 0.358, 0.5) @ [1, 1j]) * height * np.exp(1j * np.radians(degrees))
    return np.stack([corners.real + x, corners.imag + y], 1).astype(np.float32)


def table(*placed, size_wh=(1280, 720)):
    """A table with each (picture, corners) laid on it in turn."""
    cloth = np.random.default_rng(0).normal((96, 84, 70), 6, (18, 32, 3)).astype(np.uint8)
    scene = cv2.resize(cloth, size_wh)
    for picture, corners in placed:
        width, height = map(round, quads.size_wh(corners))
        sized = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
        matrix = quads.homography(quads.box(0, 0, width, height), corners)
        cv2.warpPerspective(sized, matrix, size_wh, scene, borderMode=cv2.BORDER_TRANSPARENT)
    return scene

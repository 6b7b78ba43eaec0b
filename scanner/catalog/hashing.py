"""A card's hash. Catalogue pictures and cards in photos go through the same code."""

from functools import cache

import cv2
import imagehash
import numpy as np
from PIL import Image

from scanner import paths
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.model import Model
from scanner.vision.pyramid import Pyramid

NET_WH = (96, 128)
CROP_WH = (192, 256)
LEARNED_BITS = 512
HASH_WORDS = 16
"""A hash is this many uint64: the learned bits, then 256 bits of dHash and 256 of pHash."""
_RECIPE = 1
"""Raise it with any change to this file or marks.py that changes more bits than rounding does."""
_SIDE = 16


def rectify(picture: Pyramid, corners: Quad) -> Pixels:
    return picture.warp(corners, CROP_WH)


class Hasher:
    def __init__(self) -> None:
        self._model = Model(paths.ASSETS / "hasher.onnx")
        self.version = f"{_RECIPE}-{self._model.metadata['weights']}"

    def hash(self, crop_rgb: Pixels) -> Array:
        """(HASH_WORDS,) uint64, from what `rectify` gives."""
        small = cv2.resize(crop_rgb, NET_WH, interpolation=cv2.INTER_AREA)
        ((code,),) = self._model(small[None])
        grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)
        bits = np.concatenate([code > 0, dhash(grey), phash(grey)], axis=None)
        return np.packbits(bits).view(np.uint64)


def dhash(grey: Pixels) -> Array:
    """imagehash's, spared its resize: Pillow would work out the filter afresh for each card."""
    height, width = grey.shape
    narrow = np.rint(grey @ _lanczos(width, _SIDE + 1).T).clip(0, 255)
    small = np.rint(_lanczos(height, _SIDE) @ narrow).clip(0, 255)
    return np.asarray(imagehash.dhash(Image.fromarray(small.astype(np.uint8)), _SIDE).hash)


def phash(grey: Pixels) -> Array:
    """`imagehash.phash` as two matrix products, which spares each hash a resize and each start the loading of SciPy."""
    rows, columns = map(_resized_cosines, grey.shape)
    spectrum = rows @ grey @ columns.T
    return np.asarray(spectrum >= np.partition(spectrum, _SIDE**2 // 2, axis=None)[_SIDE**2 // 2])


@cache
def _resized_cosines(length: int) -> Array:
    """(_SIDE, length): a resize to four times _SIDE, then the lowest frequencies of a DCT."""
    samples = 4 * _SIDE
    cosines = np.cos(np.outer(np.arange(_SIDE), np.arange(samples) + 0.5) * np.pi / samples)
    return np.asarray(cosines @ _lanczos(length, samples), np.float32)


@cache
def _lanczos(length: int, samples: int) -> Array:
    """(samples, length): Pillow's resize along one axis."""
    identity = Image.fromarray(np.eye(length, dtype=np.float32))
    return np.asarray(identity.resize((length, samples), Image.Resampling.LANCZOS))

"""A card's hash. Catalogue pictures and cards in photos go through the same code."""

import hashlib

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
"""Raise it with any change to this file or marks.py that changes the bits."""


def rectify(picture: Pyramid, corners: Quad) -> Pixels:
    return picture.warp(corners, CROP_WH)


class Hasher:
    def __init__(self) -> None:
        self._model = Model(paths.ASSETS / "hasher.onnx")
        self.version = f"{_RECIPE}-{hashlib.sha256(self._model.file.read_bytes()).hexdigest()[:12]}"

    def hash(self, crop_rgb: Pixels) -> Array:
        """(HASH_WORDS,) uint64, from what `rectify` gives."""
        small = cv2.resize(crop_rgb, NET_WH, interpolation=cv2.INTER_AREA)
        ((code,),) = self._model(small[None])
        grey = Image.fromarray(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY))
        bits = np.concatenate([code > 0, imagehash.dhash(grey, 16).hash, imagehash.phash(grey, 16).hash], axis=None)
        return np.packbits(bits).view(np.uint64)

import cv2
import imagehash
import numpy as np
import pytest
from PIL import Image

from scanner import paths
from scanner.catalog import hashing


@pytest.mark.parametrize(("ours", "theirs"), [(hashing.phash, imagehash.phash), (hashing.dhash, imagehash.dhash)])
def test_the_quick_hashes_are_those_of_imagehash(demo_cards, ours, theirs):
    for card in demo_cards.values():
        grey = cv2.cvtColor(cv2.resize(card, hashing.NET_WH, interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2GRAY)
        assert (ours(grey) != theirs(Image.fromarray(grey), 16).hash).sum() <= 2


def test_quantising_left_the_version_that_stored_catalogues_name(scanner):
    assert scanner.hasher.version == "1-60a04d8d085b"


@pytest.mark.parametrize("name", ["detector", "refiner", "hasher"])
def test_weights_are_too_small_to_saturate_without_vnni(name):
    onnx = pytest.importorskip("onnx", reason='needs pip install ".[train]"')
    tensors = map(onnx.numpy_helper.to_array, onnx.load(paths.ASSETS / f"{name}.onnx").graph.initializer)
    largest = max(abs(tensor.astype(int)).max() for tensor in tensors if tensor.dtype == np.int8)
    assert 0 < 2 * 255 * largest <= np.iinfo(np.int16).max

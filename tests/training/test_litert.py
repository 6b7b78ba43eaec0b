import shutil

import numpy as np
import pytest

pytest.importorskip("ai_edge_quantizer", reason="the export needs pip install -r training/litert/requirements.txt")

from ai_edge_litert.interpreter import Interpreter

from scanner import InputError, paths
from scanner.catalog import search
from scanner.catalog.hashing import LEARNED_BITS
from training.litert.__main__ import check, main
from training.litert.conversion import LiteModel
from training.litert.samples import inputs_from

SHAPES = {
    "detector": {"pictures": [1, 192, 320, 3], "logits": [1, 24, 40, 2], "offsets": [1, 24, 40, 2, 8]},
    "refiner": {"pictures": [1, 112, 112, 3], "shifts": [1, 8], "orientations": [1, 8], "is_card": [1]},
    "hasher": {"pictures": [1, 128, 96, 3], "code": [1, 512]},
    "locator": {"pictures": [1, 192, 144, 3], "cells": [1, 24, 18, 12]},
    "reader": {"pictures": [1, 32, 192, 3], "words": [1, 48, 138], "numbers": [1, 48, 138], "offsets": [1, 48, 1]},
    "foil": {"pictures": [1, 128, 96, 3], "finishes": [1, 3]},
}


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("litert")
    assert main(["--output", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def cards(scanner):
    return inputs_from(paths.DEMO / "cards", scanner, (320, 192))["hasher"]


@pytest.mark.parametrize("ending", ["tflite", "int8.tflite"])
@pytest.mark.parametrize("name", SHAPES)
def test_inputs_and_outputs_are_as_the_docs_say(exported, name, ending):
    signature = Interpreter(str(exported / f"{name}.{ending}")).get_signature_runner()
    ends = signature.get_input_details() | signature.get_output_details()
    assert {key: end["shape"].tolist() for key, end in ends.items()} == SHAPES[name]
    assert all(end["dtype"] == (np.uint8 if key == "pictures" else np.float32) for key, end in ends.items())


@pytest.mark.parametrize("name", SHAPES)
def test_int8_is_a_third_of_the_size(exported, name):
    # The reader's last layer, which stays float, is a tenth of its weights.
    share = 0.35 if name == "reader" else 1 / 3
    assert (exported / f"{name}.int8.tflite").stat().st_size < (exported / f"{name}.tflite").stat().st_size * share


def test_int8_bits_find_each_card_in_the_shipped_catalogue(exported, scanner, cards, demo_cards):
    hasher, catalog, found = LiteModel(exported / "hasher.int8.tflite"), scanner.catalog, []
    for card in cards:
        words = np.packbits(hasher(card[None])[0] > 0).view(np.uint64)
        distances = np.bitwise_count(catalog.hashes_by_word[: LEARNED_BITS // 64] ^ words[:, None]).sum(0)
        found.append(catalog.card(int(catalog.hashed_rows[search.nearest(distances, 1)[0]])).id)
    assert found == list(demo_cards)


def test_the_check_fails_a_model_with_wrong_weights(exported, cards, tmp_path, capsys):
    shutil.copytree(exported, tmp_path, dirs_exist_ok=True)
    content = bytearray((tmp_path / "hasher.int8.tflite").read_bytes())
    middle = slice(len(content) // 3, len(content) // 3 + 100_000)  # within the largest layer's weights
    content[middle] = content[middle][::-1]
    (tmp_path / "hasher.int8.tflite").write_bytes(content)
    assert not check("hasher", cards, tmp_path)
    assert "OVER" in capsys.readouterr().out


def test_a_folder_without_cards_is_refused(tmp_path):
    with pytest.raises(InputError, match="no photos with cards"):
        main(["--photos", str(tmp_path), "--output", str(tmp_path / "out")])

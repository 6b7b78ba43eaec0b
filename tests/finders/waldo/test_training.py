"""Training on a folder of one's own."""

import json

import numpy as np
import pytest
from PIL import Image

from scanner.errors import InputError
from scanner.finders.waldo import WaldoFinder
from tests.finders.waldo.puzzles import crowd
from training.waldo.pages import read_pages

CLASSES = ["waldo", "woof"]


@pytest.fixture
def folder(tmp_path):
    Image.fromarray(crowd({"waldo": (60, 50)}, (200, 150))).save(tmp_path / "page.png")
    waldo, woof = {"id": "waldo", "box": [50, 37, 70, 100]}, {"id": "woof", "box": [120, 90, 150, 100]}
    labels = [
        {"file": "page.png", "page": "beach", "objects": [waldo, woof]},
        {"file": "page.png", "page": "town", "objects": [waldo], "labelled": ["waldo"]},
    ]
    (tmp_path / "labels.jsonl").write_text("".join(f"{json.dumps(label)}\n\n" for label in labels), "utf-8-sig")
    return tmp_path


def test_a_tall_box_has_its_head_at_the_top_and_a_wide_one_is_taken_whole(folder):
    beach, _ = read_pages(folder, CLASSES, [])
    assert np.array([figure.head for figure in beach.figures]).tolist() == [[60, 50, 26], [135, 95, 30]]


def test_nobody_is_taken_to_be_absent_where_nobody_looked_for_him(folder):
    assert [page.labelled.tolist() for page in read_pages(folder, CLASSES, [])] == [[True, True], [True, False]]


def test_a_class_without_a_box_to_train_on_is_named(folder):
    with pytest.raises(InputError, match="'woof'"):
        read_pages(folder, CLASSES, held_out=["beach"])


def test_the_two_commands_make_models_that_the_finder_loads(folder, train):
    for model in ("waldo_scout", "waldo_judge"):
        options = [f"--{name}={folder}" for name in ("data", "runs", "output")]
        train(model, *options, "--steps=1", "--classes", *CLASSES)
    finder = WaldoFinder(folder)
    assert finder.characters == ("waldo", "woof")
    assert {one.id for one in finder.find(folder / "page.png", min_score=0).detections} == set(CLASSES)

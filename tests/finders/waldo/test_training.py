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


def test_a_page_to_hold_out_must_exist(folder):
    with pytest.raises(InputError, match="no page 'baech'"):
        read_pages(folder, CLASSES, held_out=["baech"])


def relabel(folder, *objects):
    (folder / "labels.jsonl").write_text(json.dumps({"file": "page.png", "objects": objects}))


def test_boxes_may_overlap(folder):
    relabel(folder, {"id": "waldo", "box": [50, 37, 70, 63]}, {"id": "woof", "box": [45, 40, 85, 70]})
    assert [figure.name for figure in read_pages(folder, CLASSES, [])[0].figures] == CLASSES


@pytest.mark.parametrize("box", [[120, 90, 30, 10], [0.6, 0.3, 0.7, 0.4], [500, 40, 530, 70], [1, 2, 3], "1 2 3 4"])
def test_a_box_in_another_form_is_refused(folder, box):
    relabel(folder, {"id": "woof", "box": box})
    with pytest.raises(InputError, match=r"page\.png: .* left, top, right and bottom"):
        read_pages(folder, ["woof"], [])


@pytest.mark.parametrize(("line", "cause"), [("{file: 1}", "not JSON"), ('{"file": "page.png"}', "needs .*objects")])
def test_a_bad_line_is_named(folder, line, cause):
    (folder / "labels.jsonl").write_text(f"\n{line}")
    with pytest.raises(InputError, match=f"line 2: {cause}"):
        read_pages(folder, CLASSES, [])


def test_another_runs_checkpoint_is_not_resumed(folder, train):
    command = ["waldo_scout", *(f"--{name}={folder}" for name in ("data", "runs", "output")), "--steps=1"]
    train(*command, "--classes", *CLASSES)
    for change in (["--classes", *CLASSES[::-1]], ["--classes", *CLASSES, "--hold-out", "town"]):
        with pytest.raises(InputError, match="other labels or options"):
            train(*command, *change)
    relabel(folder, {"id": "waldo", "box": [50, 37, 70, 63]}, {"id": "woof", "box": [45, 40, 85, 70]})
    with pytest.raises(InputError, match="other labels or options"):
        train(*command, "--classes", *CLASSES)


def test_the_two_commands_make_models_that_the_finder_loads(folder, train):
    for model in ("waldo_scout", "waldo_judge"):
        options = [f"--{name}={folder}" for name in ("data", "runs", "output")]
        train(model, *options, "--steps=1", "--classes", *CLASSES)
    finder = WaldoFinder(folder)
    assert finder.characters == ("waldo", "woof")
    assert {one.id for one in finder.find(folder / "page.png", min_score=0).detections} == set(CLASSES)

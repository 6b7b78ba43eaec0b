import json

import numpy as np
import pytest
from PIL import Image

from scanner import paths
from scanner.cli import waldo
from scanner.finders.results import Finding, Findings
from scanner.finders.waldo import SURE_SCORE
from scanner.vision import quads

CLUTTER = paths.DEMO / "table.jpg"


def test_weak_guesses_come_best_first_and_are_marked(command):
    [line] = command("waldo", CLUTTER, "--min-score", 0, "--json")
    scores = [one["score"] for one in line["detections"]]
    assert {one["id"] for one in line["detections"]} == {"waldo", "wenda", "odlaw", "wizard"}
    assert scores == sorted(scores, reverse=True)
    rows = command("waldo", CLUTTER, "--min-score", 0).out.splitlines()[2:]
    assert [row.endswith("not sure") for row in rows] == [score < SURE_SCORE for score in scores]


def test_it_says_when_nobody_is_there(command):
    Image.new("RGB", (300, 200), "white").save("blank.png")
    assert command("waldo", "blank.png").out.startswith("blank.png: nobody found")


def test_a_marked_up_page_is_dimmed_except_around_the_guesses():
    page, guess = np.full((700, 700, 3), 200, np.uint8), Finding(quads.box(2, 300, 40, 360), 0.9, "waldo")
    marked = waldo.annotate(page, Findings((guess,), (700, 700), 0))
    assert (marked[340, 20, 0], marked[340, 400, 0]) == (200, 100)
    assert (waldo.annotate(page, Findings((), (700, 700), 0)) == 200).all()


def test_a_users_own_models_name_their_own_characters(command, tmp_path):
    for file in paths.ASSETS.glob("waldo_*.onnx"):
        (tmp_path / file.name).write_bytes(file.read_bytes().replace(b"wizard", b"kitten"))
    [line] = command("waldo", CLUTTER, "--models", ".", "--min-score", 0, "--json")
    assert {one["id"] for one in line["detections"]} == {"waldo", "wenda", "odlaw", "kitten"}


@pytest.mark.parametrize("content", [None, b"", b"hello", (paths.ASSETS / "refiner.onnx").read_bytes()], ids=range(4))
def test_a_folder_without_such_models_gets_one_line(command, tmp_path, content):
    for file in paths.ASSETS.glob("waldo_*.onnx") if content is not None else ():
        (tmp_path / file.name).write_bytes(content)
    output = command("waldo", CLUTTER, "--models", ".", status=1)
    assert (output.out, output.err.count("\n")) == ("", 1)


def test_the_table_points_at_waldo_and_names_who_is_missing(command, data):
    pages = map(json.loads, (data / "waldo/labels.jsonl").read_text().splitlines())
    page = next(page for page in pages if [one["id"] for one in page["objects"]] == ["waldo"])
    _, _, *rows, missing = command("waldo", data / "waldo" / page["file"]).out.splitlines()
    x, y = (int(cell.strip(",")) for cell in next(row for row in rows if "waldo" in row).split()[3:5])
    left, top, right, bottom = page["objects"][0]["box"]
    assert left <= x <= right and top <= y <= bottom
    assert missing.startswith("Not found: ") and "waldo" not in missing

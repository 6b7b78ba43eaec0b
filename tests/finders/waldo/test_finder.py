import cv2
import numpy as np
import pytest

from scanner.errors import InputError
from scanner.finders.waldo import SURE_SCORE, WaldoFinder
from scanner.vision import quads
from scanner.vision.photos import read_photo
from tests.finders.waldo.puzzles import PLACES, crowd, with_figure
from training.labels import read_labels
from training.waldo import drawings


@pytest.fixture(scope="module")
def finder():
    return WaldoFinder()


@pytest.fixture(scope="module")
def puzzle():
    return crowd()


def assert_found(findings, places, tolerance=8, min_score=SURE_SCORE):
    sure = [one for one in findings.detections if one.score >= min_score]
    assert sorted(one.id for one in sure) == sorted(places)
    for one in sure:
        assert one.corners.mean(0) == pytest.approx(places[one.id], abs=tolerance)
        assert not quads.is_mirrored(one.corners)


def test_all_four_are_found_among_look_alikes(finder, puzzle):
    findings = finder.find(puzzle)
    assert_found(findings, PLACES)
    assert findings.size_wh == (800, 560)


@pytest.mark.parametrize("exposure", [0.5, 1.5])
def test_in_poor_light_the_four_are_listed_and_nobody_else(finder, puzzle, exposure):
    assert_found(finder.find(cv2.convertScaleAbs(puzzle, alpha=exposure)), PLACES, min_score=0)


@pytest.mark.parametrize(
    ("turn", "moved"),
    [(1, lambda x, y: (y, 800 - x)), (2, lambda x, y: (800 - x, 560 - y)), (3, lambda x, y: (560 - y, x))],
)
def test_a_turned_photo_gives_places_in_its_own_pixels(finder, puzzle, turn, moved):
    assert_found(finder.find(np.rot90(puzzle, turn)), {name: moved(*place) for name, place in PLACES.items()})


def test_a_large_photo_gives_places_in_its_own_pixels(finder, puzzle):
    findings = finder.find(cv2.resize(puzzle, None, fx=5, fy=5))
    assert_found(findings, {name: (5 * x, 5 * y) for name, (x, y) in PLACES.items()}, tolerance=40)


@pytest.mark.parametrize(("reach", "min_score"), [(70, 0.6), (120, SURE_SCORE)])  # a portrait has 0.5 at most
def test_a_figure_in_a_close_up_is_not_taken_for_a_portrait(finder, puzzle, reach, min_score):
    x, y = PLACES["waldo"]
    close_up = cv2.resize(puzzle[y - reach : y + reach, x - reach : x + reach], (1400, 1400))
    assert_found(finder.find(close_up), {"waldo": (700, 700)}, tolerance=8 * 700 / reach, min_score=min_score)


def test_heads_of_24_px_are_found_in_a_12_mp_photo(finder, puzzle):
    photo = np.pad(puzzle, ((1200, 1240), (1600, 1600), (0, 0)), constant_values=120)
    assert_found(finder.find(photo), {name: (x + 1600, y + 1200) for name, (x, y) in PLACES.items()}, min_score=0)


def test_a_figure_where_four_tiles_meet_is_found_once(finder):
    places = {"waldo": (450, 450)}  # the middle of a grid of 4 x 4 tiles when it is enlarged
    assert_found(finder.find(crowd(places, (900, 900))), places)


def test_weak_guesses_are_other_places_and_come_best_first(finder, puzzle):
    guesses = finder.find(puzzle, min_score=0).detections
    scores = [one.score for one in guesses]
    assert scores == sorted(scores, reverse=True) and 0 <= scores[-1] < scores[0] <= 1
    for name in finder.characters:
        centres = np.array([one.corners.mean(0) @ [1, 1j] for one in guesses if one.id == name])
        assert len(centres) == 5 and np.sort(abs(centres - centres[:, None]))[:, 1].min() > 8


def test_the_portrait_on_the_postcard_is_not_the_answer(finder, puzzle):
    portrait = drawings.character(np.random.default_rng(1), "waldo")
    assert_found(finder.find(with_figure(puzzle, portrait, (110, 70), head_px=56)), PLACES)


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (3, 20000), (300, 200)])
def test_a_blank_picture_gives_nothing(finder, shape):
    assert finder.find(np.full((*shape, 3), 255, np.uint8)).detections == ()


def test_a_picture_without_a_puzzle_gives_nothing(finder, demo_cards):
    assert finder.find(np.hstack(list(demo_cards.values())[:2])).detections == ()


def test_a_folder_without_models_is_named(tmp_path):
    (tmp_path / "waldo_scout.onnx").write_text("not a model")
    for folder in (tmp_path, tmp_path / "absent"):
        with pytest.raises(InputError, match=f"{folder.name}: .* missing or damaged"):
            WaldoFinder(folder)


@pytest.mark.parametrize("file", ["005.avif", "052.avif"])
def test_real_pages(finder, data, file):
    labels = read_labels(data / "waldo")
    boxes = next(label["objects"] for label in labels if label["file"] == file)
    best = {one.id: one for one in reversed(finder.find(read_photo(data / "waldo" / file)).detections)}
    for one in (one for one in boxes if not one.get("optional")):
        centre = best[one["id"]].corners.mean(0)
        assert (one["box"][:2] <= centre).all() and (centre <= one["box"][2:]).all()

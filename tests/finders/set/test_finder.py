import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from PIL import Image

from scanner import InputError, paths
from scanner.finders.set import SAMPLE, SetFinder, sets_among
from scanner.vision import quads
from scanner.vision.photos import read_photo
from tests.staging import card_at, table
from training.labels import read_labels
from training.set.printing import Printing
from training.set.sample import CARDS, face
from training.set.tables import deal
from training.synthesis.canvas import Canvas

SAMPLE_IDS = [card_id for row in CARDS for card_id in row]


@pytest.fixture(scope="module")
def finder():
    return SetFinder()


@pytest.fixture(scope="module")
def sample():
    return read_photo(SAMPLE)


def ids(findings):
    return [reading.id for reading in findings.detections]


def row_of(*faces):
    return table(*((picture, card_at(220 + 280 * place, 360, 260, 4)) for place, picture in enumerate(faces)))


def drawn(card_id):
    return np.asarray(face(card_id, 200))


def test_the_sample_is_read_in_order_without_a_doubt(finder):
    found = finder.find(SAMPLE)

    assert ids(found) == SAMPLE_IDS
    assert not any(reading.doubtful or reading.is_duplicate for reading in found.detections)
    assert len(sets_among(reading.card for reading in found.detections)) == 6
    first = json.loads(json.dumps(found.to_json()))["detections"][0]
    assert (first["id"], first["doubtful"], first["duplicate"]) == (SAMPLE_IDS[0], [], False)


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda photo: np.rot90(photo), id="on its side"),
        pytest.param(lambda photo: Image.fromarray(photo).rotate(40, expand=True), id="askew"),
        pytest.param(lambda photo: photo[:, ::-1], id="mirrored"),
        pytest.param(lambda photo: (photo * [0.9, 0.6, 0.3]).astype(np.uint8), id="warm"),
        pytest.param(lambda photo: (photo * [0.5, 0.7, 1]).astype(np.uint8), id="cold"),
        pytest.param(lambda photo: photo // 5, id="dim"),
        pytest.param(lambda photo: cv2.GaussianBlur(photo, (0, 0), 3), id="stripes melted"),
        pytest.param(lambda photo: Image.fromarray(photo).reduce(4), id="small"),
        pytest.param(lambda photo: np.pad(photo, ((900, 900), (1400, 1400), (0, 0))), id="far"),
    ],
)
def test_a_poor_photo_reads_the_same(finder, sample, spoil):
    assert sorted(ids(finder.find(spoil(sample)))) == sorted(SAMPLE_IDS)


@pytest.mark.parametrize(
    ("cloth", "layout"),
    [
        pytest.param(40, {"columns": 9, "rows": 3}, id="27 cards"),
        pytest.param(40, {"columns": 9, "rows": 9, "degrees": 90}, id="the whole deck"),
        pytest.param(250, {"columns": 5, "rows": 3}, id="a white table"),
        pytest.param(90, {"columns": 4, "rows": 3, "gap": 0.01}, id="touching"),
        pytest.param(90, {"columns": 4, "rows": 3, "tilt": 55}, id="steep"),
    ],
)
def test_each_card_is_read_where_it_lies(finder, cloth, layout):
    canvas = Canvas(np.random.default_rng(0), np.full((960, 1280, 3), cloth, np.uint8))
    dealt = deal(canvas, printing=Printing(), **layout)

    found = finder.find(canvas.pixels)

    assert sorted(ids(found)) == sorted(card.id for card in dealt)
    assert min(quads.iou(reading.corners, dealt[reading.card]) for reading in found.detections) > 0.7


@pytest.mark.parametrize("margin", [0, 40])
def test_one_card_may_fill_the_photo(finder, margin):
    photo = np.pad(drawn("3-red-open-oval"), ((margin, margin), (margin, margin), (0, 0)), constant_values=70)
    assert ids(finder.find(photo)) == ["3-red-open-oval"]


def test_both_of_two_like_cards_are_marked(finder):
    photo = row_of(*map(drawn, ["1-red-open-oval", "2-green-solid-diamond", "1-red-open-oval"]))
    assert [reading.is_duplicate for reading in finder.find(photo).detections] == [True, False, True]


def test_an_ink_between_two_colours_is_marked_as_doubtful(finder):
    red, purple = drawn("2-red-solid-oval"), drawn("2-purple-solid-oval")
    mixtures = [cv2.addWeighted(red, share, purple, 1 - share, 0) for share in np.linspace(0, 1, 16)]

    doubts = [finder.find(row_of(mixture)).detections[0].doubtful for mixture in mixtures]

    assert doubts[0] == doubts[-1] == ()
    assert set(doubts) == {(), ("colour",)}


def test_other_things_on_the_table_are_passed_over(finder, demo_cards):
    photo = row_of(demo_cards["demo-1"], drawn("2-green-striped-squiggle"), np.full((300, 200, 3), 250, np.uint8))
    assert ids(finder.find(photo)) == ["2-green-striped-squiggle"]
    assert ids(finder.find(paths.DEMO / "binder.jpg")) == []


@pytest.mark.parametrize("shape", [(1, 1), (0, 0), (3, 20000), (20000, 30), (40, 40), (600, 800)])
@pytest.mark.parametrize("shade", [0, 255])
def test_a_blank_picture_has_no_cards(finder, shape, shade):
    found = finder.find(np.full((*shape, 3), shade, np.uint8))
    assert (found.detections, found.size_wh) == ((), shape[::-1])


@pytest.mark.parametrize("min_score", [-0.1, 50, float("nan")])
def test_a_minimum_score_out_of_range_is_refused(finder, min_score):
    with pytest.raises(InputError, match="from 0 to 1"):
        finder.find(SAMPLE, min_score)


def test_weak_guesses_leave_the_sure_ones_as_they_are(finder, sample):
    sure = [reading for reading in finder.find(sample, min_score=0).detections if reading.score > 0.5]
    assert sorted((one.id, one.is_duplicate) for one in sure) == [(card_id, False) for card_id in sorted(SAMPLE_IDS)]


def test_threads_and_processes_can_share_a_finder(finder, sample):
    with ThreadPoolExecutor(3) as pool:
        assert list(map(ids, pool.map(pickle.loads(pickle.dumps(finder)).find, [sample] * 3))) == [SAMPLE_IDS] * 3


def test_a_stream_keeps_its_tracks_while_the_camera_moves(finder, sample):
    stream = finder.stream()
    frames = [stream.find(np.roll(sample, 8 * step, axis=1), step / 10) for step in range(4)]

    assert all(ids(frame) == SAMPLE_IDS for frame in frames)
    assert len({(reading.id, reading.track) for frame in frames for reading in frame.detections}) == 12
    assert len({reading.track for reading in frames[-1].detections}) == 12


def test_a_stream_sees_at_once_that_a_card_is_replaced_or_taken(finder):
    stream = finder.stream()
    for step, card_ids in enumerate([["1-red-open-oval"]] * 3 + [["3-green-solid-diamond"], []]):
        assert ids(stream.find(row_of(*map(drawn, card_ids)), step / 10)) == card_ids


def test_a_stream_remembers_what_one_poor_frame_hides(finder):
    stream, clear = finder.stream(), row_of(drawn("1-green-open-oval"))
    stream.find(clear, 0)
    grey = np.repeat(clear[..., 1:2], 3, axis=2)

    assert finder.find(grey).detections[0].doubtful == ("colour",)
    assert ids(stream.find(grey, 0.1)) == ["1-green-open-oval"]


def test_real_tables(finder, data):
    labels = read_labels(data / "set")
    perfect = [
        sorted(ids(finder.find(data / "set" / label["file"]))) == sorted(card["id"] for card in label["objects"])
        for label in labels
    ]
    assert np.mean(perfect) >= 0.9

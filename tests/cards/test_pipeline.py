import pickle

import cv2
import numpy as np
import pytest
from PIL import Image

from scanner import Hint, InputError, Scanner, Verdict, paths
from scanner.catalog.catalog import Catalog
from scanner.vision import quads
from tests.staging import card_at, table

TABLE = paths.DEMO / "table.jpg"
ON_TABLE = {"demo-1", "demo-2", "demo-3", "demo-7", "demo-8"}


def matches(scan):
    return [one.card.id if one.verdict is Verdict.MATCH else None for one in scan.detections]


def test_the_samples_are_read(scanner):
    assert sorted(matches(scanner.scan(TABLE))) == sorted(ON_TABLE)
    assert matches(scanner.scan(paths.DEMO / "binder.jpg")) == [f"demo-{number}" for number in range(1, 10)]


@pytest.mark.parametrize("degrees", [0, 20, 45, 90, 135, 180, 250, 315])
@pytest.mark.parametrize("height", [130, 480])
def test_corners_start_at_the_cards_top_left_at_any_angle(scanner, demo_cards, degrees, height):
    corners = card_at(700, 360, height, degrees)
    scan = scanner.scan(table((demo_cards["demo-4"], corners)))
    assert matches(scan) == ["demo-4"]
    assert abs(scan.detections[0].corners - corners).max() < 0.03 * height


def test_a_card_may_fill_the_picture(scanner, demo_cards):
    assert [matches(scanner.scan(picture)) for picture in demo_cards.values()] == [[name] for name in demo_cards]


def test_a_mirror_image_gives_the_same_cards_and_readable_crops(scanner):
    mirrored = scanner.scan(Image.open(TABLE).transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    crops = {one.card.id: one.crop for one in scanner.scan(TABLE).detections}
    assert sorted(matches(mirrored)) == sorted(ON_TABLE)
    for one in mirrored.detections:
        assert (
            cv2.absdiff(one.crop, crops[one.card.id]).mean() < cv2.absdiff(one.crop[:, ::-1], crops[one.card.id]).mean()
        )


def test_a_card_may_be_partly_out_of_frame(scanner, demo_cards):
    assert matches(scanner.scan(table((demo_cards["demo-6"], card_at(600, 570, 400))))) == ["demo-6"]


def test_a_large_photo_gives_each_card_once_in_reading_order(scanner, demo_cards):
    names = [f"demo-{place % 9 + 1}" for place in range(96)]
    places = [card_at(200 + 325 * (place % 12), 220 + 365 * (place // 12), 300, place % 5) for place in range(96)]
    scan = scanner.scan(table(*zip(map(demo_cards.get, names), places, strict=True), size_wh=(4000, 3000)))
    assert matches(scan) == names
    assert all(quads.iou(one.corners, place) > 0.9 for one, place in zip(scan.detections, places, strict=True))


@pytest.mark.parametrize("size_wh", [(1, 1), (3000, 2), (45, 5000), (1280, 720)])
def test_a_picture_without_cards_has_no_detections(scanner, size_wh):
    assert scanner.scan(table(size_wh=size_wh)).detections == ()
    assert scanner.stream().scan(table(size_wh=size_wh), 0).detections == ()


def test_a_card_outside_the_catalogue_is_outlined_but_not_named(scanner):
    scan = scanner.within(["base1"]).scan(TABLE)
    assert [(one.verdict, one.card, len(one.candidates)) for one in scan.detections] == [(Verdict.NONE, None, 5)] * 5
    assert {candidate.card.set_id for one in scan.detections for candidate in one.candidates} == {"base1"}
    assert not any(quads.is_mirrored(one.corners) for one in scan.detections)


def test_an_empty_catalogue_names_nothing(scanner):
    scan = scanner.using(Catalog.of([], scanner.hasher.version)).scan(TABLE)
    assert [one.verdict for one in scan.detections] == [Verdict.NONE] * 5


def test_the_threshold_acts_on_a_finished_scan(scanner):
    scan = scanner.scan(TABLE)
    distance = scan.detections[0].candidates[0].distance
    assert scan.at(distance).detections[0].verdict is Verdict.MATCH
    assert scan.at(distance - 1).detections[0].verdict is Verdict.NONE


def test_hints_name_the_flaw(scanner, demo_cards):
    def hint(picture):
        (detection,) = scanner.scan(picture).detections
        return detection.hint

    clean = table((demo_cards["demo-1"], card_at(640, 360, 420)))
    assert hint(clean) is None
    assert hint(table((demo_cards["demo-1"], card_at(640, 360, 140)))) is Hint.CLOSER
    assert hint(table((demo_cards["demo-1"], card_at(640, 580, 420)))) is Hint.WHOLE
    assert hint(clean // 4) is Hint.LIGHT
    assert hint(cv2.blur(clean, (11, 11))) is Hint.STILL
    assert hint(cv2.circle(clean, (640, 300), 55, (255, 255, 255), -1)) is Hint.GLARE


def test_a_scanner_survives_pickling(scanner):
    assert matches(pickle.loads(pickle.dumps(scanner)).scan(TABLE)) == matches(scanner.scan(TABLE))


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda scanner: scanner.scan(np.zeros((9, 9))), "uint8"),
        (lambda scanner: scanner.within(["nowhere"]), "no such set"),
        (lambda _: Scanner(threshold=-1), "threshold"),
        (lambda _: Scanner(top_k=0), "candidate"),
    ],
)
def test_misuse_is_explained(scanner, misuse, cause):
    with pytest.raises(InputError, match=cause):
        misuse(scanner)

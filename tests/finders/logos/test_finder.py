from itertools import cycle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from scanner.errors import InputError
from scanner.finders.logos import RECOGNISERS, LogoFinder
from scanner.finders.logos.boxes import overlaps, with_margin
from scanner.finders.results import Finding
from scanner.vision import quads
from scanner.vision.pyramid import Pyramid

ON_THE_STREET = [
    ("kestrel", (539, 470, 688, 586)),
    ("moonbean", (79, 251, 174, 351)),
    ("moonbean", (136, 420, 199, 485)),
    ("three-pines", (891, 254, 977, 350)),
    ("zuvo", (519, 264, 715, 348)),
]


def assert_finds_the_street(findings, scale=1):
    found = sorted(findings.detections, key=lambda one: (one.id, one.corners[0, 1]))
    assert [one.id for one in found] == [name for name, _ in ON_THE_STREET]
    inks = np.array([box for _, box in ON_THE_STREET])
    for one, box in zip(found, with_margin(inks, Pyramid(np.zeros((720, 1280, 3), np.uint8))), strict=True):
        assert quads.iou(one.corners, quads.box(*box) * scale) > 0.65


@pytest.mark.parametrize("recogniser", RECOGNISERS)
@pytest.mark.parametrize("augment", [True, False])
def test_finds_every_logo_of_the_sample_and_nothing_else(exemplars, street, recogniser, augment):
    assert_finds_the_street(LogoFinder(exemplars, recogniser, augment=augment).find(street))


def test_the_photos_size_makes_no_difference(finder, street):
    assert_finds_the_street(finder.find(street.repeat(3, 0).repeat(3, 1)), scale=3)


def test_a_wall_of_seventy_logos(exemplars, finder):
    wall, names = Image.new("RGB", (1920, 1080), "white"), cycle(exemplars)
    for (column, row), name in zip(np.ndindex(10, 7), names, strict=False):
        logo = ImageOps.contain(Image.fromarray(exemplars[name][0]).convert("RGBA"), (116, 116))
        wall.paste(logo, (20 + 190 * column, 15 + 152 * row), logo)
    assert 66 <= len(finder.find(wall).detections) <= 70


def test_other_brands_are_not_taken_for_the_one_wanted(exemplars, street):
    for name in exemplars:
        found = LogoFinder({name: exemplars[name]}).find(street).detections
        assert len(found) == sum(brand == name for brand, _ in ON_THE_STREET)


def test_a_lower_threshold_only_adds_weaker_guesses(finder, street):
    sure, every = (found.to_json()["detections"] for found in (finder.find(street), finder.find(street, min_score=0)))
    assert every[: len(sure)] == sure
    assert len(every) > len(sure)
    assert [one["score"] for one in every] == sorted((one["score"] for one in every), reverse=True)


def test_augmentation_finds_a_logo_on_its_side(exemplars, street):
    def brands(augment):
        return {one.id for one in LogoFinder(exemplars, augment=augment).find(np.rot90(street)).detections}

    assert {"kestrel", "three-pines"} <= brands(augment=True) - brands(augment=False)


@pytest.mark.parametrize("ink", [0, 255])
def test_a_black_or_white_logo_on_a_clear_ground_is_found(exemplars, street, ink):
    logo = exemplars["zuvo"][0].copy()
    logo[..., :3] = ink
    assert [one.id for one in LogoFinder({"zuvo": [logo]}).find(street).detections] == ["zuvo"]


def test_an_exemplar_can_be_cut_from_a_photo(street):
    assert len(LogoFinder({"cafe": [street[240:360, 66:186]]}).find(street).detections) == 2


@pytest.mark.parametrize("recogniser", RECOGNISERS)
def test_whole_image_names_a_picture_that_is_cut_to_its_logo(exemplars, street, recogniser):
    finder = LogoFinder(exemplars, recogniser, whole_image=True)
    assert [one.id for one in finder.find(street[465:590, 535:692]).detections] == ["kestrel"]
    assert not finder.find(street).detections


def test_both_stages_can_be_replaced(exemplars, street):
    class TheVan:
        def boxes(self, picture):
            return np.array([[539.0, 470, 688, 586]])

    class AllAcme:
        def recognise(self, picture, boxes):
            return [Finding(quads.box(*box), 0.9, "acme") for box in boxes]

    assert [one.id for one in LogoFinder(exemplars, detector=TheVan()).find(street).detections] == ["kestrel"]
    assert [one.id for one in LogoFinder(exemplars, AllAcme(), detector=TheVan()).find(street).detections] == ["acme"]


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (3, 20000), (20000, 3), (300, 400)])
@pytest.mark.parametrize("level", [0, 255])
def test_blank_and_odd_pictures_have_no_logo(finder, shape, level):
    assert not finder.find(np.full((*shape, 3), level, np.uint8)).detections


@pytest.mark.parametrize(
    ("wanted", "recogniser", "message"),
    [
        ({}, "distance", "must be a brand"),
        ({"acme": []}, "distance", "an exemplar for each"),
        ({"acme": [np.zeros((50, 50))]}, "distance", "acme: .* uint8"),
        ({"acme": [np.zeros((50, 50, 3), np.uint8)]}, "distance", "acme: .* blank"),
        ({"acme": [np.zeros((50, 50, 3), np.uint8)]}, "magic", "no such recogniser"),
    ],
)
def test_bad_settings_are_refused(wanted, recogniser, message):
    with pytest.raises(InputError, match=message):
        LogoFinder(wanted, recogniser)


@given(st.lists(st.tuples(*[st.integers(1, 40)] * 4), min_size=2, max_size=2))
def test_overlaps_of_boxes_agree_with_those_of_quads(spans):
    boxes = np.array([(left, top, left + width, top + height) for left, top, width, height in spans], float)
    pair = [quads.box(*box) for box in boxes]
    assert [one[0, 1] for one in overlaps(boxes)] == pytest.approx([quads.iou(*pair), quads.nesting(*pair)], abs=1e-5)

"""Two printings of a demo card, in sets that no model has seen, that differ only in symbol and number."""

import cv2
import numpy as np
import pytest

from scanner import Card, Doubt, Verdict
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry, make_entry
from tests.staging import card_at, table

FACTS = {"name": "Ember Fox", "release_date": "2030-01-01", "illustrator": "Us"}
FIRST, SECOND = Card("sun-17", set_id="sun", **FACTS), Card("moon-204", set_id="moon", **FACTS)


@pytest.fixture(scope="module")
def pictures(demo_cards):
    def printed(symbol, number):
        picture = cv2.rectangle(demo_cards["demo-1"].copy(), (24, 765), (230, 816), (245, 238, 220), -1)
        cv2.drawMarker(picture, (54, 794), (20, 20, 20), symbol, 26, 5, cv2.LINE_AA)
        return cv2.putText(picture, number, (96, 808), (20, 20, 20), cv2.FontFace("sans"), 21, 700)[1]

    return {FIRST: printed(cv2.MARKER_TILTED_CROSS, "017/088"), SECOND: printed(cv2.MARKER_SQUARE, "204/131")}


@pytest.fixture
def read(scanner, pictures):
    def read(picture, pictured=(FIRST, SECOND), unpictured=()):
        entries = [make_entry(card, pictures.get(card, pictures[FIRST]), scanner.hasher) for card in pictured]
        catalog = Catalog.of([*entries, *map(Entry, unpictured)], scanner.hasher.version)
        (detection,) = scanner.using(catalog).scan(table((picture, card_at(640, 360, 560, 8)))).detections
        return detection

    return read


@pytest.mark.parametrize("card", [FIRST, SECOND])
def test_the_marks_settle_a_reprint(read, pictures, card):
    detection = read(pictures[card])
    assert (detection.verdict, detection.card) == (Verdict.MATCH, card)


def test_hidden_marks_leave_the_choice_open(read, pictures):
    detection = read(cv2.circle(pictures[FIRST].copy(), (110, 800), 100, (220, 170, 140), -1))
    assert (detection.verdict, detection.doubt) == (Verdict.UNSURE, Doubt.REPRINT)
    assert {candidate.card for candidate in detection.candidates} == {FIRST, SECOND}


def test_a_reprint_with_no_picture_is_not_taken_for_its_twin(read, pictures):
    detection = read(pictures[SECOND], pictured=[FIRST], unpictured=[SECOND])
    assert (detection.verdict, detection.doubt) == (Verdict.UNSURE, Doubt.UNPICTURED_TWIN)
    assert [(one.card, one.distance is None) for one in detection.candidates] == [(FIRST, False), (SECOND, True)]


def test_clear_marks_rule_out_a_twin_with_no_picture(read, pictures):
    detection = read(pictures[FIRST], pictured=[FIRST], unpictured=[SECOND])
    assert (detection.verdict, detection.card) == (Verdict.MATCH, FIRST)


@pytest.mark.parametrize(("set_id", "set_name"), [("sun", "Sunrise"), ("cel25cc", "Celebrations Classic Collection")])
def test_marks_cannot_rule_out_a_twin_that_has_the_same_symbol(read, pictures, set_id, set_name):
    detection = read(
        pictures[FIRST], pictured=[FIRST], unpictured=[Card("twin", set_id=set_id, set_name=set_name, **FACTS)]
    )
    assert detection.doubt is Doubt.UNPICTURED_TWIN


def test_a_look_alike_of_another_name_is_unsure(read, pictures):
    detection = read(np.asarray(pictures[FIRST]), pictured=[FIRST, Card("other", "Other")])
    assert (detection.verdict, detection.doubt) == (Verdict.UNSURE, Doubt.LOOK_ALIKE)

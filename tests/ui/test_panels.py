from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scanner import Candidate, Card, Detection, Doubt, Hint
from scanner.ui.markup import tag
from scanner.ui.panels import calibration, cards
from tests.staging import card_at

NEAR, FAR = Candidate(Card("a-1", "Near"), 100), Candidate(Card("a-2", "Far"), 300)
SEEN = Detection(card_at(0, 0, 100), 1, np.zeros((8, 6, 3), np.uint8), (NEAR, FAR), hint=Hint.CLOSER, threshold=200)


@given(st.text(st.sampled_from("<>&\"'=/ ab;#"), min_size=1))
def test_text_stays_text(text):
    paragraph = ElementTree.fromstring(tag("div", tag("p", text, title=text)))[0]
    assert (paragraph.text, paragraph.attrib, len(paragraph)) == (text, {"title": text}, 0)


@pytest.mark.parametrize(
    ("changes", "notes"),
    [
        ({}, []),
        ({"doubt": Doubt.LOOK_ALIKE}, [Doubt.LOOK_ALIKE, "Tip: move closer."]),
        ({"threshold": 99}, ["The nearest card is 100 bits away, over the threshold of 99.", "Tip: move closer."]),
        ({"candidates": (FAR, NEAR), "hint": None}, ["The likeliest printing is over the threshold."]),
        ({"candidates": (), "hint": None}, ["None of the cards searched has a picture in the catalogue."]),
    ],
)
def test_says_why_a_card_is_no_match(changes, notes):
    panel = cards.panel(replace(SEEN, **changes))
    assert panel.count('class="note"') == len(notes)
    assert all(tag("p.note", note) in panel for note in notes)


def test_bars_lie_against_the_threshold_and_a_twin_has_none():
    twin = Candidate(Card("b-1", "<Twin>"), None)
    panel = cards.panel(replace(SEEN, candidates=(NEAR, twin, FAR), doubt=Doubt.UNPICTURED_TWIN))
    near, unpictured, far = panel.split("<li")[1:]
    assert all(part in near for part in ["within", "width:25.00%", "left:50.00%"])
    assert "width:75.00%" in far and "within" not in far
    assert "&lt;Twin&gt;" in unpictured and "no picture" in unpictured and "bits" not in unpictured


def test_the_chart_reads_the_shares_at_the_threshold(monkeypatch):
    measured = np.rec.fromrecords([(0, 0, 0), (400, 0.8, 0.2)], names="threshold,right,wrong")
    calibration.chart(0)  # the shipped file can be drawn
    monkeypatch.setattr(calibration, "_measurements", lambda: measured)
    assert all(
        part in calibration.chart(100) for part in [">20.0%</b> of cards", ">5.0%</b> of matches", "left:25.00%"]
    )

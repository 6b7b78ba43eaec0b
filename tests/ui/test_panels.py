from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scanner import Candidate, Card, Detection, Doubt, Hint
from scanner.catalog import entries
from scanner.catalog.catalog import Catalog
from scanner.catalog.hashing import HASH_WORDS
from scanner.collection.entry import Details, Entry
from scanner.collection.readout import Readout
from scanner.ui.markup import tag
from scanner.ui.panels import calibration, cards, details, searched, set_choice
from tests.collection.made_up import FOX, JAPANESE, MODERN, VINTAGE
from tests.staging import card_at

NEAR, FAR = Candidate(Card("a-1", "Near"), 100), Candidate(Card("a-2", "Far"), 300)
SEEN = Detection(card_at(0, 0, 100), 1, np.zeros((8, 6, 3), np.uint8), (NEAR, FAR), hint=Hint.CLOSER, threshold=200)
UNPICTURED = Candidate(JAPANESE, None)
BY_PRINT = {"candidates": (UNPICTURED, FAR), "strips": np.zeros((64, 192, 3), np.uint8)}
UNKNOWN = {"confidence": 0.01, "doubt": Doubt.UNLISTED, "hint": None}
TOO_FAR = "The nearest card is 300 bits away, over the threshold of 200."
UNLIKELY = "No card that was searched is likely to be this one."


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
        (
            {"candidates": (FAR, NEAR), "hint": None},
            ["The likeliest card is 300 bits away, over the threshold of 200."],
        ),
        (UNKNOWN | {"language": "ja"}, [UNLIKELY, "It looks Japanese."]),
        (UNKNOWN | {"candidates": (FAR,)}, [TOO_FAR, UNLIKELY]),
        ({"candidates": (UNPICTURED, FAR), "hint": None}, [TOO_FAR]),
        (BY_PRINT, []),
        (BY_PRINT | UNKNOWN, [UNLIKELY]),
        (BY_PRINT | {"doubt": Doubt.UNLISTED, "hint": None}, [Doubt.UNLISTED]),
        ({"doubt": Doubt.OTHER_SCRIPT, "hint": None}, [Doubt.OTHER_SCRIPT]),
        (
            {"candidates": (), "hint": None},
            ["None of the cards searched has a picture in the catalogue, and the print names none of them."],
        ),
    ],
)
def test_says_why_a_card_is_no_match(changes, notes):
    panel = cards.panel(replace(SEEN, **changes))
    assert panel.count('class="note"') == len(notes)
    assert all(tag("p.note", note) in panel for note in notes)


def text_of(markup):
    return "".join(ElementTree.fromstring(markup).itertext())


def test_a_panel_says_what_was_read_and_what_was_not():
    panel = cards.panel(replace(SEEN, confidence=0.978, language="pt", edition="1st"))
    readings = text_of(panel[panel.index("<dl") : panel.index("</dl>")] + "</dl>")
    assert readings == "Confidence97%LanguagePortugueseEdition1st EditionFinishnot seen"


def test_only_a_card_named_by_its_print_shows_the_strips():
    panel = cards.panel(replace(SEEN, **BY_PRINT))
    assert all(part in panel for part in ["print alone", 'class="strips"', "<h3>Fox ex (ギツネex)</h3>", "Japanese W1"])
    assert "print alone" not in cards.panel(replace(SEEN, strips=BY_PRINT["strips"]))


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        (Entry(VINTAGE), "normal (assumed) · Unlimited (assumed) · English (assumed) · Near Mint"),
        (Entry(MODERN, readout=Readout("reverse", "unlimited", "de")), "reverse · German · Near Mint"),
        (Entry(FOX, 1, Details(language="<b>"), readout=Readout(language="en")), "<b> (read as English) · Near Mint"),
        (Entry(JAPANESE), "holo · Japanese · Near Mint"),
    ],
)
def test_an_entry_marks_what_is_assumed_or_read_otherwise(entry, text):
    assert text_of(details.described(entry)) == text


def test_japanese_sets_are_marked_and_come_last():
    names = {"ja:W1": "もり", "ja:W2": "ja:W2", "new": "New"}
    labels = [set_choice.label(names, set_id) for set_id in set_choice.japanese_last(names)]
    assert labels == ["New (new)", "Japanese W1 もり (ja:W1)", "Japanese W2 (ja:W2)"]


def test_the_cards_searched_are_those_with_a_picture_or_a_print():
    listed = [entries.Entry(VINTAGE, bytes(8 * HASH_WORDS)), *map(entries.Entry, [MODERN, JAPANESE, FOX])]
    assert searched.sentence(Catalog.of(listed, "any")) == "Searching 3 cards, 2 of them by their print alone."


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

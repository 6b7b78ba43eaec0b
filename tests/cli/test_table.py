import csv
from dataclasses import replace
from pathlib import Path

from scanner import Candidate, Scanner
from scanner.cards.annotation import caption
from scanner.cli import table
from tests.collection.made_up import JAPANESE, VINTAGE, scan_of, sight


def test_a_row_has_what_was_read_under_its_heading():
    [row] = table.rows("1", sight(VINTAGE, confidence=0.9999, language="de", edition="1st", finish="holo"))
    for title, cell in {"Language": "German", "Edition": "1st Edition", "Finish": "holo"}.items():
        assert row.index(cell) == table.HEADER.index(title)
    assert " 99% " in row


def test_wide_characters_and_long_names_leave_later_columns_in_line():
    [japanese] = table.rows("1", sight(JAPANESE))
    assert "Fox ex (ギツネex)" in japanese and "Japanese W1" in japanese
    assert japanese.index(JAPANESE.id) + len("ギツネ") == table.HEADER.index("Id")
    [long] = table.rows("1", sight(replace(VINTAGE, name="A name of more than twenty-four letters")))
    assert long.index(VINTAGE.id) == table.HEADER.index("Id")


def test_a_card_named_by_its_print_says_so_in_place_of_its_bits():
    seen = sight(VINTAGE)
    [row] = table.rows("1", replace(seen, candidates=(Candidate(VINTAGE, None),), strips=seen.crop[:64]))
    assert f"print  {VINTAGE.id}" in row


def test_a_japanese_card_is_drawn_in_letters_that_the_font_has():
    assert caption(sight(JAPANESE)) == "Fox ex (JP)"
    assert caption(sight(replace(JAPANESE, names=""), VINTAGE)) == "W1-007 (JP)?"


def test_the_list_carries_what_was_read(scan, photo, monkeypatch):
    first = sight(VINTAGE, language="fr", edition="1st", finish="holo")
    monkeypatch.setattr(Scanner, "scan", lambda *_: scan_of(first, first, sight(VINTAGE), sight(JAPANESE)))
    scan(photo("a.png", 1), "--csv", "list.csv")
    rows = csv.DictReader(Path("list.csv").read_text("utf-8-sig").splitlines())
    assert [(row["quantity"], row["finish"], row["edition"], row["language"]) for row in rows] == [
        ("2", "holo", "1st Edition", "French"),
        ("1", "normal", "", "English"),
        ("1", "holo", "", "Japanese"),
    ]

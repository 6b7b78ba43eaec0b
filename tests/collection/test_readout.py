"""The language, edition and finish of a copy, from a detection to an export."""

import csv
import io
import json
from dataclasses import replace

import pytest

from scanner import Candidate, Card, Doubt, InputError
from scanner.collection import export, totals
from scanner.collection.collection import Collection
from scanner.collection.entry import Details, Entry
from scanner.collection.importing import read_csv
from scanner.collection.lookup import Lookup
from scanner.collection.readout import WORDS, Readout
from tests.collection.made_up import FOX, JAPANESE, MODERN, OWL, VINTAGE, sight
from tests.collection.test_collection import reloaded, sync
from tests.collection.test_counting import count_takes


def values(entry):
    return tuple(entry.value(detail) for detail in WORDS)


def assumed(entry):
    return [detail for detail in WORDS if entry.is_assumed(detail)]


def scanned(detection, **defaults):
    collection = Collection()
    collection.defaults = Details(**defaults)
    collection.add_live({"a": detection})
    return collection


@pytest.mark.parametrize(
    ("card", "read", "defaults", "expected", "guesses"),
    [
        (VINTAGE, {}, {}, ("normal", "Unlimited", "English"), ["finish", "edition", "language"]),
        (VINTAGE, {"edition": "1st", "language": "de"}, {}, ("normal", "1st Edition", "German"), ["finish"]),
        (MODERN, {"finish": "reverse", "language": "en"}, {}, ("reverse", "Unlimited", "English"), []),
        (MODERN, {}, {"finish": "reverse", "language": "French"}, ("reverse", "Unlimited", "French"), []),
        (MODERN, {"language": "en"}, {"language": "French"}, ("normal", "Unlimited", "French"), ["finish"]),
        (MODERN, {"edition": "1st", "finish": "holo"}, {}, ("normal", "Unlimited", "English"), ["finish", "language"]),
        (JAPANESE, {}, {"language": "German"}, ("holo", "Unlimited", "Japanese"), []),
    ],
)
def test_stated_beats_read_and_read_beats_assumed(card, read, defaults, expected, guesses):
    [entry] = reloaded(scanned(sight(card, **read), **defaults)).entries
    assert (values(entry), assumed(entry)) == (expected, guesses)


def test_the_owner_can_overrule_a_reading_and_go_back_to_it():
    collection = scanned(sight(VINTAGE, edition="1st"))
    collection.edit("a", edition="unlimited")
    assert collection.entries[0].effective.edition == ""
    collection.edit("a", edition="")
    assert collection.entries[0].effective.edition == "1st Edition"


def test_a_japanese_card_is_japanese_however_it_is_added():
    collection = scanned(sight(MODERN, JAPANESE, language="en"), language="German")
    collection.correct("a", JAPANESE)
    rows = b"id,name,quantity,language\nja:W1-007,Fox ex,1,English\nja:W9-001,Unlisted,1,\n"
    collection.add([Entry(JAPANESE), *read_csv(rows, "list.csv", [JAPANESE]).entries])
    assert [entry.effective.language for entry in reloaded(collection).entries] == ["Japanese"] * 4


@pytest.mark.parametrize(
    ("detection", "stated", "chosen", "expected"),
    [
        (sight(VINTAGE, MODERN, finish="holo", edition="1st", language="de"), {}, MODERN, ("normal", "", "German")),
        (sight(VINTAGE, MODERN), {"finish": "holo", "edition": "Shadowless"}, MODERN, ("normal", "", "English")),
        (sight(VINTAGE, MODERN), {"finish": "reverse"}, VINTAGE, ("reverse", "", "English")),
        (sight(JAPANESE, VINTAGE, finish="holo", language="ja"), {}, VINTAGE, ("normal", "", "English")),
        (sight(JAPANESE, VINTAGE), {"language": "Japanese"}, VINTAGE, ("normal", "", "English")),
        (sight(JAPANESE, VINTAGE), {"language": "German"}, VINTAGE, ("normal", "", "German")),
        (sight(MODERN, VINTAGE, language="ja"), {}, VINTAGE, ("normal", "", "Japanese")),
    ],
)
def test_another_card_keeps_only_what_can_hold_of_it(detection, stated, chosen, expected):
    collection = reloaded(scanned(detection, **stated))
    [before] = collection.entries
    collection.correct("a", next(one.card for one in before.review.candidates if one.card == chosen))
    assert collection.entries[0].effective == Details(*expected)
    collection.undo()
    assert collection.entries == [before]


def test_in_a_video_readings_add_up_and_outlast_frames_that_read_nothing():
    readings = [{}, {"language": "fr"}, {"edition": "1st"}, {"language": "de"}, {}]
    [entry] = count_takes(*((0.5, sight(VINTAGE, track=1, **read)) for read in readings)).entries
    assert entry.readout == Readout(None, "1st", "de")


def test_in_a_video_a_corrected_card_keeps_the_readings_that_fit_it():
    unsure = sight(VINTAGE, MODERN, track=1, edition="1st", language="de")
    [entry] = count_takes((1, unsure), (1, sight(MODERN, track=1))).entries
    assert (entry.card, entry.readout) == (MODERN, Readout(language="de"))


def test_in_a_video_a_doubtful_frame_adds_its_reading_and_leaves_the_match():
    [entry] = count_takes((1, sight(FOX, track=1)), (1, sight(FOX, OWL, track=1, language="it"))).entries
    assert (entry.needs_review, entry.value("language")) == (False, "Italian")


def test_a_card_named_by_its_print_counts_once_at_any_threshold():
    named = replace(sight(FOX, track=1, threshold=0), candidates=(Candidate(FOX, None), Candidate(OWL, 300)))
    named = replace(named, strips=named.crop[:64])
    assert [entry.card for entry in count_takes((1, named), (0.3,), (1, replace(named, track=2))).entries] == [FOX]
    assert count_takes((1, replace(named, confidence=0.001, doubt=Doubt.UNLISTED))).entries == []


@pytest.mark.parametrize("in_another_tab", [False, True])
def test_a_later_reading_fills_in_all_but_what_the_owner_set(in_another_tab):
    camera = scanned(sight(VINTAGE))
    page = reloaded(camera) if in_another_tab else camera
    page.edit("a", language="Spanish")
    camera.add_live({"a": sight(VINTAGE, language="de", edition="1st")})
    sync(camera, page)
    assert values(camera.entries[0]) == values(page.entries[0]) == ("normal", "1st Edition", "Spanish")


def test_a_reading_of_another_card_does_not_reach_a_corrected_entry():
    collection = scanned(sight(FOX, OWL))
    collection.correct("a", OWL)
    collection.add_live({"a": sight(FOX, finish="holo")})
    assert collection.entries == [Entry(OWL, id="a")]


def test_a_stored_japanese_card_keeps_its_english_name():
    assert reloaded(scanned(sight(JAPANESE))).entries[0].card.english_name == "Fox ex"


@pytest.mark.parametrize("readout", [["holo"], ["shiny", None, None], [[], None, None], "abc", 3])
def test_a_damaged_readout_is_refused(readout):
    stored = json.loads(scanned(sight(FOX)).to_json())
    stored["changes"][0][1]["a"]["readout"] = readout
    with pytest.raises(InputError, match="damaged"):
        Collection().merge(json.dumps(stored))


def test_our_csv_carries_readings_in_its_own_spellings_and_joins_like_copies():
    readouts = [Readout("holo", "1st", "pt"), Readout(None, "shadowless"), Readout("normal", "unlimited", "en")]
    entries = [*(Entry(VINTAGE, readout=one) for one in readouts), Entry(VINTAGE), Entry(JAPANESE)]
    rows = csv.DictReader(io.StringIO(export.own_csv(entries).content.decode("utf-8-sig")))
    assert [(row["quantity"], *(row[detail] for detail in WORDS)) for row in rows] == [
        ("1", "holo", "1st Edition", "Portuguese"),
        ("1", "normal", "Shadowless", "English"),
        ("2", "normal", "", "English"),
        ("1", "holo", "", "Japanese"),
    ]


@pytest.mark.parametrize("write", [export.tcgplayer_csv, export.tcgplayer_mass_entry, export.tcg_live])
def test_no_other_app_gets_a_japanese_card_as_an_english_one(write):
    japanese = [Entry(JAPANESE), Entry(MODERN, readout=Readout(language="ja"))]
    assert [one.entry for one in write([*japanese, Entry(MODERN)]).left_out] == japanese


@pytest.mark.parametrize(
    ("readout", "price"),
    [(Readout(None, "unlimited"), "low"), (Readout("holo", "1st"), "high"), (Readout(language="fr"), None)],
)
def test_prices_follow_what_was_read(readout, price):
    prices = {VINTAGE.id: {"normal": "low", "1st-edition-holo": "high"}}
    assert totals.price_of(Entry(VINTAGE, readout=readout), prices) == price


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("fox", [MODERN, JAPANESE]),
        ("fox ex", [JAPANESE]),
        ("fox japanese", [JAPANESE]),
        ("ギツネ", [JAPANESE]),
        ("w1 7", [JAPANESE]),
        ("ツネ", []),
    ],
)
def test_search_finds_a_japanese_card_by_either_name_after_english_ones(query, expected):
    assert Lookup([JAPANESE, Card("ja:W1-008", "フクロウ"), MODERN]).search(query) == expected

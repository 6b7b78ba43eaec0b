"""Made-up cards, laid out as recent Pokémon cards are, in sets that no model has seen."""

from dataclasses import replace

import cv2
import pytest

from scanner import Card, Verdict
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry, make_entry
from tests.staging import card_at, table

FIRST = Card(
    "sun-17",
    "Emberfox",
    "17",
    "sun",
    "Sunrise",
    release_date="2030-01-01",
    printed_total="88",
    category="Pokemon",
    illustrator="Us",
    finishes="holo",
    names="fr=Renardent|it=Emberfox",
    moves="en=Cinder Dash|fr=Course Ardente|it=Scatto di Brace",
    editions="unlimited",
)
REPRINT = replace(FIRST, id="moon-204", number="204", set_id="moon", printed_total="131")
OTHER = replace(FIRST, id="sun-52", name="Mosswhale", number="52", names="", moves="en=Deep Song", illustrator="Them")
NAME, NUMBER = ((80, 20), (460, 90)), ((70, 780), (260, 822))


@pytest.fixture(scope="module")
def draw(demo_cards):
    def draw(name="Emberfox", number="017/088", move="Cinder Dash", art="demo-1"):
        picture = cv2.rectangle(cv2.resize(demo_cards[art], (600, 840)), (0, 0), (600, 840), (190, 190, 195), -1)
        cv2.rectangle(picture, (22, 22), (578, 818), (245, 190, 150), -1)
        picture[92:396, 48:552] = cv2.resize(demo_cards[art][130:430, 70:-70], (504, 304))
        rules = "Flip a coin. If heads, this does 20 more damage."
        for text, start, size, weight in (
            (name, (104, 72), 38, 700),
            (move, (190, 540), 29, 700),
            (rules, (46, 574), 21, 400),
            (number, (100, 806), 17, 700),
        ):
            cv2.putText(picture, text, start, (15, 15, 15), cv2.FontFace("sans"), size, weight)
        return picture

    return draw


@pytest.fixture
def using(scanner, draw):
    def using(pictured=(), unpictured=(FIRST, REPRINT, OTHER)):
        entries = [*map(Entry, unpictured), *(make_entry(card, draw(), scanner.hasher) for card in pictured)]
        return scanner.using(Catalog.of(entries, scanner.hasher.version))

    return using


def on_table(picture):
    return table((picture, card_at(640, 360, 600, 5)))


def covered(picture, corners):
    return cv2.rectangle(picture.copy(), *corners, (220, 170, 140), -1)


def only(scan):
    (detection,) = scan.detections
    return detection


@pytest.mark.parametrize(("card", "number"), [(FIRST, "017/088"), (REPRINT, "204/131")])
def test_a_card_is_named_from_its_facts_alone(using, draw, card, number):
    scan = using().scan(on_table(draw(number=number)))
    found = only(scan)
    assert (found.verdict, found.card, found.is_named_by_print) == (Verdict.MATCH, card, True)
    assert (found.language, found.edition, found.finish) == ("en", "unlimited", "holo")
    assert found.candidates[0].distance is None
    assert only(scan.at(0)).card == card


def test_clear_print_beats_a_pictured_twin(using, draw):
    found = only(using(pictured=[FIRST]).scan(on_table(draw(number="204/131"))))
    assert [one.card for one in found.candidates] == [REPRINT, FIRST][: len(found.candidates)]
    assert found.verdict is Verdict.MATCH


def test_a_hidden_number_leaves_the_printing_open(using, draw):
    found = only(using().scan(on_table(covered(draw(), NUMBER))))
    assert found.verdict is Verdict.UNSURE
    assert {one.card for one in found.candidates} == {FIRST, REPRINT}
    assert found.confidence <= 0.5


def test_a_move_and_a_number_do_without_the_name(using, draw):
    assert only(using().scan(on_table(covered(draw(number="204/131"), NAME)))).card == REPRINT


def test_hidden_print_leaves_a_pictured_card_named(using, draw):
    found = only(using(pictured=[FIRST], unpictured=[OTHER]).scan(on_table(covered(covered(draw(), NAME), NUMBER))))
    assert (found.verdict, found.card) == (Verdict.MATCH, FIRST)


def test_no_print_names_a_pictured_card_beyond_the_threshold(using, draw):
    scan = using(pictured=[FIRST]).scan(on_table(draw()))
    distance = only(scan).candidates[0].distance
    assert [only(scan.at(bits)).card for bits in (distance, distance - 1)] == [FIRST, None]


def test_a_card_that_is_not_listed_is_no_match_for_its_namesake(using, draw):
    assert only(using().scan(on_table(draw(number="153/276", move="Tail Whirl")))).verdict is not Verdict.MATCH
    assert only(using().scan(on_table(draw("Quillback", "153/276", "Tail Whirl")))).verdict is Verdict.NONE


@pytest.mark.parametrize(
    ("name", "move", "language"),
    [
        ("Renardent", "Course Ardente", "fr"),
        ("Emberfox", "Scatto di Brace", "it"),
        ("Emberfox", "Corrida Quente", None),
    ],
)
def test_the_language_is_stated_only_where_the_print_shows_it(using, draw, name, move, language):
    found = only(using().scan(on_table(draw(name, move=move))))
    assert (found.card, found.language) == (FIRST, language)


def test_a_name_in_one_frame_adds_to_a_number_in_another(using, draw):
    stream, picture = using().stream(), draw(number="204/131")
    frames = [on_table(covered(picture, hidden)) for hidden in (NUMBER, NAME)]
    scans = [stream.scan(frames[index >= 8], index / 15) for index in range(40)]
    assert only(scans[7]).verdict is Verdict.UNSURE
    assert (only(scans[-1]).verdict, only(scans[-1]).card) == (Verdict.MATCH, REPRINT)
    assert only(scans[-1]).track == only(scans[7]).track


def test_another_unpictured_card_on_the_same_spot_gets_its_own_track(using, draw):
    stream = using().stream()
    frames = [on_table(draw()), on_table(draw("Mosswhale", "052/088", "Deep Song"))]
    scans = [stream.scan(frames[index >= 8], index / 15) for index in range(40)]
    assert (only(scans[7]).card, only(scans[-1]).card) == (FIRST, OTHER)
    assert only(scans[7]).track != only(scans[-1]).track


@pytest.mark.parametrize("number", ["017/088", "204/131"])
def test_a_card_whose_number_is_out_of_frame_is_not_taken_for_a_reprint(using, draw, number):
    found = only(using(pictured=[FIRST]).scan(table((draw(number=number), card_at(640, 470, 600)))))
    assert found.verdict is Verdict.UNSURE
    assert {one.card for one in found.candidates} == {FIRST, REPRINT}


@pytest.mark.parametrize("cut", [0, 8, 20])
def test_a_photo_cropped_to_the_card_or_into_its_border_is_read(using, draw, cut):
    picture = draw()[cut // 2 : 840 - cut // 2, cut : 600 - cut]
    assert only(using().scan(picture)).card == FIRST

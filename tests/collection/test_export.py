import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scanner import Card, InputError
from scanner.collection import export
from scanner.collection.entry import CONDITIONS, EDITIONS, FINISHES, Details, Entry, Review, combined
from scanner.collection.importing import read_csv
from tests.collection.made_up import FOX, KOI, OWL

CATALOG = [FOX, OWL, KOI, Card("007", "Agent"), Card("1-4", "Day", "004", "1")]


@pytest.fixture
def entry(scanner):
    return lambda card_id, quantity=1, **details: Entry(scanner.catalog.get(card_id), quantity, Details(**details))


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def imported(text):
    return read_csv(text.encode(), "list.csv", CATALOG)


def test_our_csv_joins_like_copies_and_marks_guesses():
    content = export.own_csv([Entry(FOX), Entry(FOX, review=Review()), Entry(FOX, 2)]).content
    assert [(row["id"], row["quantity"], row["needs_review"]) for row in rows(content)] == [
        ("wild-1", "3", "false"),
        ("wild-1", "1", "true"),
    ]


def test_tcgplayer_csv(entry):
    result = export.tcgplayer_csv([entry("base1-4", 2, grade="PSA 9"), entry("sv06.5-001", finish="reverse")])
    assert result.content.decode().splitlines()[:2] == [
        "Quantity,Name,Simple Name,Set,Card Number,Set Code,Printing,Condition,Language,Rarity,Product ID,SKU",
        "2,Charizard,Charizard,Base Set,4/102,BS,Holofoil,Near Mint,English,Rare,42382,",
    ]
    assert [rows(result.content)[1][column] for column in ("Card Number", "Printing")] == [
        "001/064",
        "Reverse Holofoil",
    ]
    assert [(one.entry.card.id, "grade" in one.reason) for one in result.inexact] == [("base1-4", True)]


def test_mass_entry_has_a_line_for_each_product(entry):
    entries = [entry("base1-4", 2), entry("base2-1"), entry("base1-4", condition="Damaged")]
    assert export.tcgplayer_mass_entry(entries).content == b"3-42382\n1-45120\n"


@pytest.mark.parametrize("write", [export.tcgplayer_csv, export.tcgplayer_mass_entry])
def test_tcgplayer_reports_what_it_cannot_express(entry, write):
    entries = [entry("demo-1"), entry("base1-4", edition="Shadowless"), entry("base1-4", language="German")]
    entries.append(replace(entry("base1-4"), review=Review()))
    result = write(entries)
    assert [one.entry for one in result.left_out] == entries
    assert b"42382" not in result.content


def test_tcg_live(entry):
    entries = [entry("sve-001", 8), entry("sv03-125", 2), entry("sv03-125", grade="9"), entry("sv03-186")]
    result = export.tcg_live([*entries, entry("base1-4"), entry("demo-1"), entry("2023sv-1")])
    assert result.content.decode() == (
        "Pokémon: 3\n3 Charizard ex OBF 125\n\nTrainer: 1\n1 Arven OBF 186\n\n"
        "Energy: 8\n8 Grass Energy SVE 1\n\nTotal Cards: 12\n"
    )
    assert [one.entry.card.id for one in result.left_out] == ["base1-4", "demo-1", "2023sv-1"]


@pytest.mark.parametrize(
    ("card_id", "ending"),
    [
        ("swsh12.5gg-GG05", "CRZ-GG 5"),
        ("swsh11tg-TG01", "LOR-TG 1"),
        ("svp-047", "PR-SV 47"),
        ("swshp-SWSH001", "PR-SW 1"),
        ("g1-RC5", "GEN-RC 5"),
        ("swsh4.5sv-SV001", "SHF 74"),
    ],
)
def test_tcg_live_codes(entry, card_id, ending):
    assert export.tcg_live([entry(card_id)]).content.decode().splitlines()[1].endswith(f" {ending}")


_TEXT = st.text("=+-@' \",;\n1aé火", min_size=1, max_size=8).map(str.strip).filter(bool)
_ENTRIES = st.builds(
    Entry,
    st.sampled_from(CATALOG) | st.builds(Card, _TEXT.map("{}x".format), _TEXT, _TEXT, set_name=_TEXT),
    st.integers(1, 999),
    st.builds(
        Details,
        st.sampled_from(["", *FINISHES]),
        st.sampled_from(["", *EDITIONS]),
        st.sampled_from(["", "German", "Thai"]),
        st.sampled_from(["", *CONDITIONS]),
        st.sampled_from(["", "9.5", "=PSA 10"]),
    ),
    st.sampled_from([None, Review()]),
)


@given(st.lists(_ENTRIES, max_size=8))
def test_our_csv_round_trips_and_holds_no_formula(entries):
    content = export.own_csv(entries).content
    assert not any(cell.startswith(tuple("=+-@")) for row in rows(content) for cell in row.values())
    result = read_csv(content, "list.csv", CATALOG)
    assert (result.entries, result.problems) == ([replace(one, details=one.effective) for one in combined(entries)], [])


def test_import_after_excel():
    result = imported(
        "\ufeffMy cards\r\nID;Name;Set ID;Number;QUANTITY;Needs Review;Grade;Condition\r\n"
        "WILD-1;Fox;wild;1;2,00;WAHR;9,5;nm\r\n;;;;;;;\r\n7;Agent;;;1.0;FALSE;;DAMAGED\r\n04-Jan;Day;1;4;3;0;;\r\n"
    )
    assert result.entries == [
        Entry(FOX, 2, Details(grade="9.5"), Review()),
        Entry(CATALOG[3], 1, Details(condition="Damaged")),
        Entry(CATALOG[4], 3, Details(condition="")),
    ]
    assert result.problems == result.unknown == []


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("wild-2,Owl,many,,", "quantity"),
        ("wild-2,Owl,1.000,,", "quantity"),
        ("wild-2,Owl,0,,", "quantity"),
        ("wild-2,Owl,1,perhaps,", "needs_review"),
        ("wild-2,Owl,1,,shiny", "finish"),
        ("wild-2,Koi,1,,", "is Owl, not Koi"),
        ("wild-9,,1,,", "no card has the id"),
        (",Owl,1,,", "no id"),
        ("wild-2,Owl,1,,,extra", "more cells"),
    ],
)
def test_a_bad_row_is_named_and_loses_nothing_else(row, cause):
    result = imported(f"id,name,quantity,needs_review,finish\nwild-1,Fox,1,,\n{row}\nwild-3,,2,,\n")
    assert result.entries == [Entry(FOX), Entry(KOI, 2)]
    [problem] = result.problems
    assert problem.startswith("list.csv, line 3: ")
    assert cause in problem


def test_a_card_of_another_catalogue_keeps_its_facts_and_is_pointed_out():
    result = imported("id,name,set_id,quantity\nwild-1,Lotus,magic,1\n")
    assert result.entries == [Entry(Card("wild-1", "Lotus", set_id="magic"))]
    assert result.unknown == ["list.csv, line 2: Lotus (wild-1) isn't in this catalogue"]


@pytest.mark.parametrize("language", ["english.", "EN", "\uff25nglish"])
def test_english_is_known_however_it_is_typed(language):
    assert imported(f"id,quantity,language\nwild-1,1,{language}\n").entries == [
        Entry(FOX, 1, Details(language="English"))
    ]


def test_another_kind_of_list_is_refused():
    with pytest.raises(InputError, match=r"list\.csv: no header"):
        imported("Quantity,Name\n1,Fox\n")

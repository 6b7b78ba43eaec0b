import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scanner.errors import InputError
from scanner.tables import read_table

ROWS = [{"id": "a-1", "set_name": "Sun, Moon; Stars"}, {"id": "a-2", "set_name": "Pokémon"}]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('id,set_name\na-1,"Sun, Moon; Stars"\na-2,Pokémon\n', [2, 3]),
        ('\ufeffID;Set Name\r\na-1;"Sun, Moon; Stars"\r\na-2;Pokémon', [2, 3]),
        ("Id\tSetName\ra-1\tSun,\xa0Moon; Stars\ra-2\tPokémon\r", [2, 3]),
        ("sep=:\nid:set-name\na-1:Sun, Moon; Stars\na-2:Pokémon\n", [3, 4]),
        (' id , "SET  NAME",,\n\n a-1 , "Sun, Moon; Stars",,\n,,,\na-2,Pokémon\xa0,,,\n \n', [3, 5]),
        ('My "best, cards\n;\nid;set_name\na-1;"Sun, Moon; Stars"\na-2;Pokémon\n', [4, 5]),
    ],
)
def test_every_way_of_saving_gives_the_same_rows(text, lines):
    assert read_table(text.encode(), "cards.csv", ["id"]) == list(zip(lines, ROWS, strict=True))


def test_a_short_row_is_filled_and_a_cell_may_span_lines():
    assert read_table(b'id,note\n1,"two\nlines"\n2\n', "cards.csv", ["id"]) == [
        (2, {"id": "1", "note": "two\nlines"}),
        (4, {"id": "2", "note": ""}),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n \n", "cards.csv: empty"),
        (b"title\nid,title\n1,x\n", "cards.csv: no header with the column name$"),
        (b"\x00" * 200_000, "cards.csv: no header with the columns id, name"),
        ("id,name\n1,Pokémon".encode("cp1252"), "cards.csv: not UTF-8"),
        (b"id,name,Name\n", "line 1: more than one column is called name"),
        (b"id,name\n1,Sun, Moon\n", "line 2: more cells than the header"),
        (b'id,name\n1,"Sun\n2,Moon\n', r"line 2: a quotation mark .* line 3"),
    ],
    ids=range(7),
)
def test_a_fault_is_named(content, message):
    with pytest.raises(InputError, match=message):
        read_table(content, "cards.csv", ["id", "name"])


def test_bad_rows_can_be_reported_and_passed_over():
    faults = []
    rows = read_table(b'id,name\n1,a,b\n2,"c"d\n3,e\n', "cards.csv", ["id"], faults.append)
    assert rows == [(4, {"id": "3", "name": "e"})]
    assert [fault.split(":")[0] for fault in faults] == ["cards.csv, line 2", "cards.csv, line 3"]


cells = st.text(st.sampled_from('ab é,;\t"\n=')).map(str.strip)


@given(st.lists(st.tuples(cells, cells).filter(any)), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_is_read_back(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("id", "name"), *rows])
    assert [tuple(row.values()) for _, row in read_table(file.getvalue().encode(), "cards.csv", ["id"])] == rows

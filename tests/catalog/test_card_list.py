import pytest

from scanner.catalog.card import Card
from scanner.catalog.card_list import read_card_list
from scanner.errors import InputError


def dates(*spellings):
    text = "name;file;Release Date\n" + "".join(f"{index};;{date}\n" for index, date in enumerate(spellings))
    return [card.release_date for _, card, _ in read_card_list(text.encode(), "cards.csv")]


@pytest.mark.parametrize(
    "spelling",
    ["1999/1/9", "19990109", "1999-01-09T00:00:00Z", "9.1.1999", "9 January 1999", "Jan 9, 1999", "09-Jan-99"],
)
def test_dates_end_up_iso(spelling):
    assert dates(spelling, "") == ["1999-01-09", ""]


def test_other_rows_settle_whether_the_day_comes_first():
    assert dates("09/01/1999", "16/06/1999", "1999-01-09") == ["1999-01-09", "1999-06-16", "1999-01-09"]
    assert dates("1/9/99", "6/16/99 0:00") == ["1999-01-09", "1999-06-16"]
    assert dates("10/10/1999") == ["1999-10-10"]


@pytest.mark.parametrize("spellings", [["09/01/1999"], ["09/01/1999", "16/06/1999", "06/16/1999"]])
def test_an_ambiguous_date_is_not_guessed(spellings):
    with pytest.raises(InputError, match="line 2: the date 09/01/1999 could have the day or the month first"):
        dates(*spellings)


@pytest.mark.parametrize("spelling", ["1999", "June 1999", "36169", "990109", "1999-02-30", "soon"])
def test_what_is_no_whole_date_is_refused(spelling):
    with pytest.raises(InputError, match=f"line 2: '{spelling}' is not a date"):
        dates(spelling)


def test_facts_are_tidied_and_ids_and_names_fall_back_on_what_there_is():
    content = b"id,name,category,number,file,notes\n,Red  Fox,TRAINER,4.0,a\\fox.png,x\nowl,,,010,2.png,\n,Koi\n"
    assert read_card_list(content, "cards.csv") == [
        ("cards.csv, line 2", Card("a/fox", "Red Fox", "4", category="Trainer"), "a/fox.png"),
        ("cards.csv, line 3", Card("owl", "owl", "010"), "2.png"),
        ("cards.csv, line 4", Card("Koi", "Koi"), ""),
    ]


def test_the_facts_for_reading_a_card_are_taken_too():
    content = b"file,names,moves,editions,dex,hp\na.png,de=Glurak,en=Ember,Unlimited | 1st,6.0,120.0\nb.png,,,Alpha,,\n"
    (_, card, _), (_, of_another_game, _) = read_card_list(content, "cards.csv")
    assert (card.names, card.moves, card.dex, card.hp) == ("de=Glurak", "en=Ember", "6", "120")
    assert (card.editions, of_another_game.editions) == ("1st|unlimited", "")


def test_a_row_of_totals_is_not_taken_for_a_card():
    with pytest.raises(InputError, match="line 2: a card needs a name or a file"):
        read_card_list(b"id,file\nTotal,\n", "cards.csv")

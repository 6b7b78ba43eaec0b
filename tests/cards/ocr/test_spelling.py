from itertools import groupby, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scanner import Card
from scanner.cards.ocr import ctc, printed
from scanner.cards.ocr.alphabet import BREAK, CHARACTERS, spelling
from scanner.cards.ocr.lexicon import Lexicon
from scanner.cards.ocr.reading import Reading
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("Flabébé", "flabebe"),
        ("Tapu Lele-GX", "tapulelegx"),
        ("Nidoran ♀", "nidoran♀"),
        ("Großer Ball", "grosserball"),
        ("TG04/TG30", "tg04/tg30"),
        ("ピカチュウ", "ヒカチユウ"),
        ("博士の研究", "字字の字字"),
        ("피카츄", "한한한"),
    ],
)
def test_a_spelling_keeps_what_a_photo_can_show(text, read_as):
    assert "".join(CHARACTERS[ord(letter)] for letter in spelling(text)) == read_as


@settings(derandomize=True)
@given(st.text())
def test_any_text_is_spelt_in_the_readers_classes(text):
    assert all(0 < ord(letter) < len(CHARACTERS) for letter in spelling(text).replace(BREAK, ""))


@pytest.mark.parametrize("seed", range(5))
def test_a_likelihood_is_the_sum_over_every_path_that_spells_it(seed):
    chances = np.random.default_rng(seed).dirichlet(np.ones(3), 5)
    totals = {}
    for path in product(range(3), repeat=5):
        spelt = "".join(chr(letter) for letter, _ in groupby(path) if letter)
        totals[spelt] = totals.get(spelt, 0) + chances[range(5), path].prod()
    assert np.exp(ctc.log_likelihoods(chances, list(totals))) == pytest.approx(list(totals.values()))


def test_a_blank_strip_is_evidence_for_nothing():
    logits = np.zeros((48, len(CHARACTERS)), np.float32)
    logits[:, 0] = 9
    assert set(Reading(logits).evidence(map(spelling, ["Mew", "N", "4/102", "8"])).values()) == {0}


@pytest.mark.parametrize(
    ("facts", "number"),
    [
        ({"number": "4", "printed_total": "102", "release_date": "1999-01-09"}, "4/102"),
        ({"number": "4", "printed_total": "73", "release_date": "2020-09-25"}, "004/073"),
        ({"number": "TG04", "printed_total": "30", "release_date": "2022-02-25"}, "TG04/TG30"),
        ({"number": "XY95", "printed_total": "211", "set_name": "XY Black Star Promos"}, "XY95"),
        ({"number": "CC002", "printed_total": "25", "set_name": "Celebrations Classic Collection"}, None),
        ({"id": "ja:M4-012", "number": "012", "printed_total": "83", "release_date": "2026-03-13"}, "012/083"),
        ({"id": "ja:S-P-005", "number": "005", "set_code": "S-P"}, "005/S-P"),
        ({"id": "ja:neo1-005", "number": "005", "printed_total": "96", "release_date": "2000-02-04"}, ""),
    ],
)
def test_the_number_is_as_the_card_prints_it(facts, number):
    assert printed.number(Card(**{"id": "a", "name": "A"} | facts)) == number


def test_a_misread_name_finds_its_cards_in_any_language():
    cards = [
        Card("a-1", "Charizard", names="fr=Dracaufeu|de=Glurak"),
        Card("a-2", "Charmander", names="de=Glumanda"),
        Card("b-1", "Charizard δ"),
        Card("ja:a-1", "リザードン"),
    ]
    lexicon = Lexicon(Catalog.of(map(Entry, cards), "any"))

    def rows(text):
        return lexicon.names.rows(*lexicon.names.like(spelling(text), 1))

    assert [rows(text) for text in ("Chanzard", "Gluruk", "リザード")] == [[0, 2], [0], [3]]
    assert lexicon.names.like("", 5) == lexicon.moves.like("", 5) == lexicon.names.like(spelling("777"), 5) == []

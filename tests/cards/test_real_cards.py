"""Real photos against the shipped catalogue. These need the data folder."""

import csv

import numpy as np
import pytest

from benchmarks import accuracy
from benchmarks.bench import Bench
from scanner import paths
from scanner.catalog import search, storage
from scanner.catalog.entries import make_entry
from scanner.vision.photos import read_photo


@pytest.fixture(scope="module")
def bench(data, tmp_path_factory):
    return Bench(data, tmp_path_factory.mktemp("runs"))


def test_the_shipped_catalogue_is_whole_and_made_by_the_shipped_hasher(scanner):
    catalog = storage.load(paths.SHIPPED_CATALOG, scanner.hasher)
    assert (len(catalog), len(catalog.hashed_rows)) == (34_289, 16_599)  # of 16,600 pictures, one is blank
    assert not any(entry.picture for entry in catalog.entries())


def test_the_shipped_hashes_are_what_the_code_makes_today(scanner, data):
    shipped = {entry.card.id: entry for entry in scanner.catalog.entries()}
    with (data / "cards" / "cards.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["file"]][::400]
    for row in rows:
        old = shipped[row["id"]]
        new = make_entry(old.card, read_photo(data / "cards" / row["file"]), scanner.hasher)
        assert search.distance(*(np.frombuffer(entry.hash, np.uint64) for entry in (old, new))) <= 12
        assert sum(a != b for a, b in zip(old.marks, new.marks, strict=True)) <= 30


def test_photos(bench):
    figures = accuracy.photos(bench)
    assert figures["found"] >= 0.99
    assert figures["named"] >= 0.99
    assert figures["exact"] >= 0.985
    assert figures["auto"] >= 0.85
    assert figures["wrong"] <= 0.01
    assert figures["strays"] <= 3


def test_every_card_and_which_copy_it_is(bench):
    figures = accuracy.copies(bench)
    assert figures["exact"] >= 0.95
    assert figures["auto"] >= 0.86
    assert figures["wrong"] <= 0.01
    assert figures["unpictured"] >= 0.8
    assert figures["japanese"] >= 0.75
    assert figures["misread"] <= 0.02
    shares = {value: right / cards for value, (right, cards) in figures["read"].items()}
    assert shares["1st"] == 1
    assert min(shares["en"], shares["pt"], shares["ja"]) >= 0.83
    assert shares["reverse"] >= 0.35


def test_photos_in_grey(bench):
    figures = accuracy.in_grey(bench)
    assert figures["exact"] >= 0.92
    assert figures["wrong"] <= 0.01


def test_photos_without_cards(bench):
    figures = accuracy.no_cards(bench)
    assert figures["named"] == 0
    assert figures["with_an_outline"] <= figures["photos"] / 20


def test_a_pack_opening(bench):
    figures = accuracy.video(bench)
    assert figures["named"] == figures["cards"] == 5
    assert set(figures["frames_matched"]) <= {card["id"] for card in bench.labels("video")[0]["objects"]}


def test_other_games(bench):
    for figures in accuracy.other_games(bench).values():
        assert figures["exact"] >= 0.95
        assert figures["auto"] >= 0.85
        assert figures["wrong"] <= 0.02

from dataclasses import replace

import pytest

from scanner import Candidate, Card
from scanner.catalog import entries
from scanner.catalog.catalog import Catalog
from scanner.collection import totals
from scanner.collection.collection import Collection
from scanner.collection.entry import Details, Entry, Review, combined
from scanner.collection.export import own_csv
from scanner.collection.importing import read_csv
from scanner.ui.visitor import Visitor

OLD = Card("a-TG01", "Flareon", "TG01", "a", "Stars", release_date="2022-02-25")
NEW = replace(OLD, id="atg-TG01", set_id="atg", set_name="Stars Gallery")
DROPPED = replace(OLD, id="a-2", number="2")


@pytest.fixture
def catalog(scanner):
    return Catalog.of([entries.Entry(NEW)], scanner.hasher.version)


def test_a_stored_card_keeps_its_place_under_its_new_id(scanner, catalog):
    stored, graded = Collection(), Details(grade="PSA 9")
    stored.add([Entry(OLD, 2, graded), Entry(DROPPED, review=Review((Candidate(DROPPED, 90), Candidate(OLD, 95))))])
    visitor = Visitor(scanner.using(catalog))
    visitor.refresh()
    visitor.collection.merge(stored.to_json())
    visitor.collection.add([Entry(NEW, 1, graded)])
    visitor.refresh()
    visitor.collection.merge(stored.to_json())  # Another tab still has the old id.

    renamed, unsure = combined(visitor.collection.entries)
    assert (renamed.card, renamed.quantity, renamed.details) == (NEW, 3, graded)
    assert [one.card for one in unsure.review.candidates] == [unsure.card, NEW] == [DROPPED, NEW]
    assert [one.owned for one in totals.completion(visitor.collection.entries, catalog)] == [1]


def test_an_earlier_export_is_imported_under_the_new_id(catalog):
    imported = read_csv(own_csv([Entry(OLD, 2)]).content, "list.csv", catalog)
    assert ([(one.card, one.quantity) for one in imported.entries], imported.unknown) == ([(NEW, 2)], [])

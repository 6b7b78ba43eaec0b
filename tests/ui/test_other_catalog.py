import pytest

from scanner import paths
from scanner.catalog import storage
from scanner.ui.album import Upload
from scanner.ui.other_catalog import OtherCatalog


@pytest.fixture
def other(scanner):
    return OtherCatalog(scanner.hasher)


def picture(name, number):
    return Upload(name, (paths.DEMO / "cards" / f"demo-{number}.webp").read_bytes())


def add(other, *uploads):
    """The names of the cards that can then be recognised."""
    other.add_pictures(list(uploads))
    other.build_waiting(lambda done, total: None)
    return sorted(entry.card.name for entry in other.catalog.entries() if entry.hash)


def test_each_upload_adds_and_a_new_picture_for_a_card_is_reported(other):
    add(other, picture("a.webp", 1), picture("b.webp", 2))
    assert add(other, picture("a.webp", 1), picture("b.png", 3), picture("c.webp", 4)) == ["a", "b", "c"]
    assert other.replaced == ["b"]
    assert add(other, Upload("d.png", b"words")) == ["a", "b", "c"]
    assert other.problems and other.skipped and not other.replaced
    other.discard()
    assert add(other, picture("e.webp", 5)) == ["e"]


def test_a_card_list_names_pictures_that_come_later_and_can_be_corrected(other):
    rows = 'file,id,name,release_date\na.webp,x-1,Fox,\nb.webp,x-2,"Owl, é",2020-01-31\n'
    assert add(other, Upload("Cards.csv", rows.encode()), picture("a.webp", 1)) == ["Fox"]
    assert add(other, picture("B.webp", 2), picture("c.webp", 3)) == ["Fox", "Owl, é", "c"]
    assert (len(other.catalog), other.skipped, other.replaced) == (3, [], [])
    corrected = Upload("cards.csv", rows.replace("Fox", "Vixen").encode())
    assert add(other, corrected, picture("a.webp", 1)) == ["Owl, é", "Vixen", "c"]


def test_opening_a_catalogue_keeps_the_cards_that_are_there(other):
    add(other, picture("a.webp", 1))
    saved = Upload("saved.parquet", storage.to_bytes(other.catalog))
    other.discard()
    add(other, picture("b.webp", 2))
    other.open([Upload("cut.parquet", saved.content[:500]), saved])
    assert sorted(card.name for card in other.catalog) == ["a", "b"]
    assert [line.split(":")[0] for line in other.problems] == ["cut.parquet"]

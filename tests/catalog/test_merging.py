import pytest

from scanner import Verdict
from scanner.catalog import storage
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry, make_entry
from scanner.catalog.hashing import rectify
from scanner.catalog.merging import overlaid, under_own, with_named_crop
from scanner.errors import InputError
from scanner.vision.pyramid import Pyramid
from tests.staging import card_at, table
from tests.tcgdex import made_up_picture


def test_a_named_crop_is_known_in_other_photos_and_after_a_change_of_hasher(scanner, hasher, next_hasher, demo_cards):
    corners = card_at(500, 360, 480)
    crop = rectify(Pyramid(table((demo_cards["demo-1"], corners))), corners)
    own = with_named_crop(Catalog.of([], hasher.version), "  My  fox ", crop, hasher)
    for release in (next_hasher, hasher):
        own = storage.from_bytes(storage.to_bytes(own), "own", release)
    scan = scanner.using(own).scan(table((demo_cards["demo-1"], card_at(700, 340, 400, 15))))
    assert [one.card.name for one in scan.detections if one.verdict is Verdict.MATCH] == ["My fox"]


def test_namesakes_both_stay_and_naming_a_crop_again_renames_it(hasher):
    own = Catalog.of([], hasher.version)
    for name, seed in [("Fox", 1), ("Fxo", 2), ("Fox", 2)]:
        own = with_named_crop(own, name, made_up_picture(seed), hasher)
    assert [card.name for card in own] == ["Fox", "Fox"]
    with pytest.raises(InputError, match="needs a name"):
        with_named_crop(own, " ", made_up_picture(3), hasher)


def test_laying_a_few_cards_over_many_gives_the_same_rows_as_a_full_merge(hasher):
    def pictured(card_id, name, seed):
        return make_entry(Card(card_id, name), made_up_picture(seed), hasher)

    listed = [
        pictured("a-1", "Fox", 1),
        pictured("a-2", "Owl", 2),
        Entry(Card("a-3", "FOX")),
        Entry(Card("a-4", "Koi")),
    ]
    catalog = Catalog.of(listed, hasher.version)
    own = Catalog.of([pictured("a-3", "Renamed", 1), pictured("own-1", "New", 3)], hasher.version)
    quick, full = under_own(catalog, own), overlaid(catalog, own.entries())
    assert quick.table.sort_by("id").equals(full.table.sort_by("id"))
    assert quick.missing == 1


def test_a_crop_can_stand_in_for_a_listed_cards_missing_picture(hasher):
    card = Card("a-1", "Listed")
    own = with_named_crop(Catalog.of([], hasher.version), card, made_up_picture(1), hasher)
    catalog = overlaid(Catalog.of([Entry(card)], hasher.version), own.entries())
    assert (list(catalog), catalog.missing) == ([card], 0)

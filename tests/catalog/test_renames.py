from dataclasses import replace

import pytest

from scanner import paths
from scanner.catalog import printings, storage
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry
from scanner.catalog.merging import under_own
from scanner.catalog.update import Update, update_catalog
from tests.tcgdex import made_up_picture

FLAREON = Card("a-TG01", "Flareon", "TG01", "a", "Stars", release_date="2022-02-25", tcgplayer_id="7")
IN_A_GALLERY = replace(FLAREON, id="atg-TG01", set_id="atg", set_name="Stars Gallery", tcgplayer_id="")


def hashes(hasher):
    return {entry.card.id: entry.hash for entry in storage.load_pokemon(hasher).entries()}


@pytest.mark.usefixtures("small_release")
class TestAnUpdate:
    def test_moves_a_shipped_card_and_its_hash(self, tcgdex, hasher):
        before = hashes(hasher)
        tcgdex.add_card("old-001", name="Pictured")
        tcgdex.add_card("old-002", made_up_picture(2), name="Unpictured")
        update = update_catalog(hasher)
        assert (update.hashed, update.new, update.renamed, "old-2" in update.skipped) == (1, 0, 2, False)
        after = hashes(hasher)
        assert (list(after), after["old-001"], bool(after["old-002"])) == (
            ["old-001", "old-002"],
            before["old-1"],
            True,
        )
        assert update_catalog(hasher) == Update()

    def test_follows_one_rename_after_another_and_back(self, tcgdex, hasher):
        for shipped, added in [
            ("old-01", "a-TG01"),
            ("old-001", "a.5tg-TG01"),
            ("old-1", "atg-TG01"),
            ("old-1", "a-TG01"),
        ]:
            tcgdex.cards.clear()
            tcgdex.add_card(shipped, name="Pictured")
            tcgdex.add_card(added, made_up_picture(3), name="Flareon")
            update_catalog(hasher)
            assert {card_id for card_id, one in hashes(hasher).items() if one} == {shipped, added}

    def test_keeps_twins_that_are_both_listed_and_a_card_that_is_only_dropped(self, tcgdex, hasher):
        for card_id in ("kit-latias-8", "kit-latios-8", "new-1"):
            tcgdex.add_card(card_id, made_up_picture(3), name="Potion")
        update_catalog(hasher)
        del tcgdex.cards["new-1"]
        assert update_catalog(hasher).renamed == 0
        assert len(hashes(hasher)) == 5

    def test_is_not_doubled_by_a_release_that_has_the_new_id(self, tcgdex, hasher):
        tcgdex.add_card("new-1", made_up_picture(3))
        update_catalog(hasher)
        card = replace(storage.load_pokemon(hasher).get("new-1"), id="me09-001", set_id="me09", number="001")
        storage.save(Catalog.of([Entry(card)], hasher.version), paths.SHIPPED_CATALOG)
        assert [(card_id, bool(one)) for card_id, one in hashes(hasher).items()] == [("me09-001", True)]


def test_a_named_card_is_not_doubled(hasher):
    renamed = replace(FLAREON, id="b-TG01", set_id="b")
    listed, named = (Catalog.of([Entry(card)], hasher.version) for card in (renamed, FLAREON))
    assert list(under_own(listed, named)) == [renamed]


@pytest.mark.parametrize(
    ("others", "is_found"),
    [
        ([IN_A_GALLERY], True),
        ([replace(IN_A_GALLERY, number="CC001", tcgplayer_id="7")], True),
        ([replace(IN_A_GALLERY, number="TG02")], False),
        ([replace(IN_A_GALLERY, release_date="2023-01-01")], False),
        ([IN_A_GALLERY, replace(IN_A_GALLERY, id="other")], False),
    ],
)
def test_a_successor_is_taken_only_if_there_is_no_doubt(others, is_found):
    assert printings.successor(FLAREON, others) == (others[0] if is_found else None)


def test_a_card_is_not_succeeded_by_one_in_another_language():
    japanese = replace(FLAREON, id="ja:a-TG01", set_id="ja:a")
    assert printings.successor(FLAREON, [japanese]) is None
    assert printings.successor(japanese, [FLAREON]) is None
    assert printings.successor(FLAREON, [japanese, IN_A_GALLERY]) == IN_A_GALLERY


def test_a_card_of_the_users_own_catalogue_keeps_its_id():
    assert printings.successor(replace(FLAREON, id="mine"), [FLAREON]) is None


def test_no_two_shipped_cards_pass_for_one(hasher):
    catalog = storage.load(paths.SHIPPED_CATALOG, hasher)
    assert [
        card.id for card in catalog if card.number and not printings.same_among(card, catalog.namesakes(card))
    ] == []

"""What an update takes from TCGdex for reading a card, in each language."""

from dataclasses import replace

import pytest

from scanner import paths
from scanner.catalog import storage
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry, make_entry
from scanner.catalog.planning import NO_PICTURE, NOT_LISTED
from scanner.catalog.update import Update, update_catalog
from tests.tcgdex import made_up_picture, webp

pytestmark = pytest.mark.usefixtures("small_release", "impatient")
VULPIX = {"dexId": [37], "hp": 60}


@pytest.fixture
def server(tcgdex):
    """It has the shipped card that lacks a picture."""
    tcgdex.add_card("old-2", made_up_picture(2))
    return tcgdex


def ship(hasher, *entries):
    shipped = storage.load(paths.SHIPPED_CATALOG, hasher).entries()
    storage.save(Catalog.of([*shipped, *entries], hasher.version), paths.SHIPPED_CATALOG)


def moves(ability, attack):
    return {"abilities": [{"name": ability}], "attacks": [{"name": attack}]}


def listed(hasher, card_id):
    return storage.load_pokemon(hasher).get(card_id)


def test_names_come_from_the_lists_and_only_moves_take_more_requests(server, hasher):
    server.add_card("new-1", name="Vulpix", **VULPIX, **moves("Glow", "Ember"))
    server.translate("new-1", "fr", name="Goupix", **moves("Lueur", "Flammèche"))
    server.translate("new-1", "de", name="Vulpix", **moves(None, "Glut"))
    server.add_card("new-2", name="Potion", category="Trainer")
    server.translate("new-2", "it", name="Pozione")
    update_catalog(hasher)
    card = listed(hasher, "new-1")
    assert (card.names, card.dex, card.hp) == ("fr=Goupix|de=Vulpix", "37", "60")
    assert card.moves == "en=Glow|fr=Lueur|en=Ember|fr=Flammèche|de=Glut"
    assert listed(hasher, "new-2").names == "it=Pozione"
    assert sorted(path for path in server.requests if "/cards/" in path) == ["de/cards/new-1", "fr/cards/new-1"]
    assert len(server.requests) == len(set(server.requests))


def test_a_language_that_comes_late_or_failed_is_added_and_none_is_lost(server, hasher):
    server.add_card("new-1", made_up_picture(1), attacks=[{"name": "Ember"}])
    server.translate("new-1", "fr", name="Goupix", attacks=[{"name": "Flammèche"}])
    server.translate("new-1", "de", name="Vulpix", attacks=[{"name": "Glut"}])
    server.faults["de/cards"] = [403]
    assert update_catalog(hasher) == Update(hashed=2, new=1, failed_lists={"de": "TCGdex answers with HTTP status 403"})
    server.faults["fr/cards"] = [403]
    assert update_catalog(hasher).completed == 1
    card = listed(hasher, "new-1")
    assert (card.names, card.moves) == ("fr=Goupix|de=Vulpix", "en=Ember|fr=Flammèche|de=Glut")
    assert update_catalog(hasher) == Update()
    assert server.pictures_requested().count("new-1") == 1


@pytest.mark.parametrize(
    ("detailed", "finishes", "editions"),
    [
        ([{"type": "holo", "stamp": ["1st-edition"]}, {"type": "holo", "stamp": None}], "holo", "1st|unlimited"),
        ([{"type": "normal", "subtype": "shadowless"}, None], "normal", "shadowless"),
        ([{"type": "normal", "variantId": "generated"}], "", ""),
        (None, "", ""),
    ],
)
def test_only_real_variants_count(server, hasher, detailed, finishes, editions):
    server.add_card("new-1", variants_detailed=detailed)
    update_catalog(hasher)
    card = listed(hasher, "new-1")
    assert (card.finishes, card.editions) == (finishes, editions)


def test_a_japanese_card_is_kept_apart_from_the_english_one_with_its_id(server, hasher):
    server.add_card("neo1-1", made_up_picture(3), name="Vulpix", **VULPIX)
    server.add_set("ja:neo1", name="Set neo1", abbreviation=None, cardCount={"official": 0})
    server.add_card("ja:neo1-1", made_up_picture(4), name="ロコン", attacks=[{"name": "ひのこ"}], **VULPIX)
    assert update_catalog(hasher) == Update(hashed=3, new=2)
    card = listed(hasher, "ja:neo1-1")
    assert (card.name, card.english_name, card.moves) == ("ロコン", "Vulpix", "ja=ひのこ")
    assert (card.set_id, card.set_code, card.printed_total) == ("ja:neo1", "neo1", "")
    assert card.picture_url == f"{server.cards['ja:neo1-1']['image']}/low.webp"
    kept = {entry.card.id: entry.picture for entry in storage.load(paths.user_additions(), hasher).entries()}
    assert kept == server.pictures

    del server.cards["neo1-1"]
    assert update_catalog(hasher) == Update()
    assert listed(hasher, "neo1-1").name == "Vulpix"


def test_a_japanese_card_gains_its_english_name_when_the_english_card_comes(server, hasher):
    server.add_card("ja:M9-001", name="ロコン", **VULPIX)
    update_catalog(hasher)
    assert listed(hasher, "ja:M9-001").english_name == ""
    server.add_card("new-1", name="Vulpix", **VULPIX)
    update_catalog(hasher)
    assert listed(hasher, "ja:M9-001").english_name == "Vulpix"


def test_shipped_japanese_cards_get_their_pictures_and_keep_their_facts(server, hasher):
    cards = [Card(f"ja:S1-{number}", "ロコン", str(number), "ja:S1", names="en=Vulpix") for number in range(5)]
    hashed = make_entry(cards[0], made_up_picture(0), hasher, keep_picture=False)
    ship(hasher, hashed, *map(Entry, cards[1:]))
    for card, picture in zip(cards, [made_up_picture(1), made_up_picture(2), None, b"broken"], strict=False):
        server.add_card(card.id, picture)
    update = update_catalog(hasher)
    assert (update.hashed, update.skipped["ja:S1-2"], update.skipped["ja:S1-4"]) == (2, NO_PICTURE, NOT_LISTED)
    entries = list(storage.load_pokemon(hasher).entries())[2:]
    pictured = [replace(card, image_base=server.cards[card.id]["image"]) for card in cards[:2]]
    assert [entry.card for entry in entries] == [*pictured, *cards[2:]]
    assert {entry.card.english_name for entry in entries} == {"Vulpix"}
    assert (entries[0].hash, bool(entries[1].hash)) == (hashed.hash, True)
    assert [path for path in server.requests if not path.startswith("pictures/")] == ["cards", "ja/cards"]

    server.requests.clear()
    update_catalog(hasher)
    assert server.pictures_requested() == ["ja:S1-3"]


def test_a_japanese_id_can_be_renamed(server, hasher):
    ship(hasher, make_entry(Card("ja:S1-1", "ロコン", "1", "ja:S1"), made_up_picture(1), hasher, keep_picture=False))
    server.add_card("ja:S1-001", name="ロコン")
    assert update_catalog(hasher).renamed == 1
    catalog = storage.load_pokemon(hasher)
    assert ([card.id for card in catalog if card.is_japanese], catalog.missing) == (["ja:S1-001"], 0)


def test_english_cards_come_first(server, hasher):
    def interrupt(done, _):
        if done == 11:
            raise KeyboardInterrupt

    picture = webp(made_up_picture(3))
    for number in range(10):
        server.add_card(f"ja:M9-{number}", picture)
        server.add_card(f"new-{number}", picture)
    with pytest.raises(KeyboardInterrupt):
        update_catalog(hasher, progress=interrupt)
    assert [card.is_japanese for card in storage.load(paths.user_additions(), hasher)] == [False] * 11


@pytest.mark.parametrize("ending", ["/en", ""])
def test_a_mirror_may_have_only_english(server, hasher, monkeypatch, ending):
    ship(hasher, Entry(Card("ja:old-2", "ロコン", "2", "ja:old")))
    server.add_card("new-1", made_up_picture(1))
    monkeypatch.setenv("CARD_SCANNER_TCGDEX_URL", server.url.removesuffix("/en") + ending)
    assert update_catalog(hasher) == Update(hashed=2, new=1)
    assert ("ja/cards" in server.requests) == bool(ending)
    assert listed(hasher, "ja:old-2").picture_url is None

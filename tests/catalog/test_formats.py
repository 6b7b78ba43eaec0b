"""Files of every format open whole. The columns are spelt out here, so that a change to the code's can't hide."""

import base64
import json
from dataclasses import asdict, replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from scanner import paths
from scanner.catalog import storage
from scanner.catalog.card import Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry, make_entry
from scanner.catalog.update import Update, update_catalog
from scanner.collection.named import NamedCards
from tests.tcgdex import made_up_picture

FACTS_OF_1 = (
    *("id", "name", "number", "set_id", "set_name", "set_code", "series", "release_date", "printed_total"),
    *("category", "rarity", "illustrator", "finishes", "tcgplayer_id", "image_base"),
)
FACTS_OF = {1: FACTS_OF_1, 2: (*FACTS_OF_1, "names", "moves", "editions", "dex", "hp")}
BLOBS = ("hash", "marks", "picture")


def write(entries, file, hasher, version=1):
    facts = FACTS_OF[version]
    columns = [*((fact, pa.string()) for fact in facts), *((blob, pa.binary()) for blob in BLOBS)]
    metadata = {"card_scanner.format": str(version), "card_scanner.hasher": hasher.version}
    schema = pa.schema([*columns, ("art_group", pa.string())], metadata)
    rows = [asdict(entry) | asdict(entry.card) | {"art_group": entry.card.id} for entry in entries]
    file.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist(rows, schema), file, compression="zstd", write_page_checksum=True)


def made_up(version, hasher, set_id="a"):
    """A card with a picture and one without, with every fact that the format has."""
    cards = [Card(**{fact: f"{set_id} {fact} {number}" for fact in FACTS_OF[version]}) for number in (1, 2)]
    first, second = (replace(card, release_date="2026-11-06") for card in cards)
    return [make_entry(first, made_up_picture(1), hasher), Entry(second)]


def whole(entries, **changes):
    """Equality passes over some of a card's facts."""
    return {entry.card.id: asdict(entry) | changes for entry in entries}


@pytest.fixture(params=[1, 2])
def version(request):
    return request.param


def test_a_built_catalogue_opens_through_every_loader_and_is_saved_whole(version, hasher, tmp_path):
    entries, file = made_up(version, hasher), tmp_path / "own.parquet"
    write(entries, file, hasher, version)
    assert storage.is_catalog(file)
    assert whole(storage.load(file, hasher).entries()) == whole(entries)
    assert whole(storage.from_bytes(file.read_bytes(), "own", hasher).entries()) == whole(entries)
    assert whole(storage.load_for_search(file, hasher).entries()) == whole(entries, picture=None)
    assert whole(entry for batch in storage.load_batches(file, hasher) for entry in batch) == whole(entries)

    storage.save(storage.load(file, hasher), file)
    assert pq.read_schema(file).names == [*FACTS_OF[2], *BLOBS, "art_group"]
    assert pq.read_schema(file).metadata[b"card_scanner.format"] == b"2"
    assert whole(storage.load(file, hasher).entries()) == whole(entries)


def test_it_opens_whatever_hasher_made_it(version, hasher, next_hasher, tmp_path):
    pictured, unpictured = made_up(version, hasher)
    entries, file = [replace(pictured, hash=b"short", marks=b"x"), unpictured], tmp_path / "own.parquet"
    for load in (
        lambda: storage.load(file, hasher),
        lambda: storage.load_for_search(file, hasher),
        lambda: storage.from_bytes(file.read_bytes(), "own", hasher),
        lambda: Catalog.of(next(storage.load_batches(file, hasher)), hasher.version),
    ):
        write(entries, file, next_hasher, version)
        catalog = load()
        assert whole(catalog.entries(), hash=None, marks=None) == whole(entries, hash=None, marks=None)
        assert catalog.missing == 1


def test_named_cards_open(version, hasher, tmp_path):
    entries, file = made_up(version, hasher)[:1], tmp_path / "named.parquet"
    write(entries, file, hasher, version)
    stored = {"version": 1, "stamps": {entries[0].card.id: 1}, "catalog": base64.b64encode(file.read_bytes()).decode()}
    named, again = NamedCards(hasher), NamedCards(hasher)
    named.merge(json.dumps(stored))
    again.merge(named.to_json())
    assert whole(named.catalog.entries()) == whole(again.catalog.entries()) == whole(entries)


@pytest.mark.usefixtures("small_release")
class TestAnUpdatesFiles:
    def test_additions_open_and_so_does_their_cache(self, version, hasher, home):
        entries = made_up(version, hasher)
        write(entries, paths.user_additions(), hasher, version)
        write(entries[:1], home / "cache" / "pokemon-0123456789abcdef.parquet", hasher, version)
        shipped = storage.load(paths.SHIPPED_CATALOG, hasher).entries()
        merged = whole([*shipped, *entries], picture=None)
        assert whole(storage.load_pokemon(hasher).entries()) == merged
        assert whole(storage.load_pokemon(hasher).entries()) == merged

        (cache,) = (home / "cache").iterdir()
        write(entries, cache, hasher, version)
        assert whole(storage.load_pokemon(hasher).entries()) == whole(entries)

    def test_a_killed_updates_parts_are_taken_in(self, version, hasher, home, tcgdex):
        added, in_a_part = made_up(version, hasher), made_up(version, hasher, "b")
        write(added, paths.user_additions(), hasher, version)
        write(in_a_part, home / "parts" / "1790000000000000000.parquet", hasher, version)
        tcgdex.add_card("old-1")
        update_catalog(hasher)
        assert whole(storage.load(paths.user_additions(), hasher).entries()) == whole([*added, *in_a_part])

    @pytest.mark.parametrize("keep_pictures", [True, False])
    def test_cards_of_format_1_gain_the_facts_and_keep_their_pictures(self, hasher, tcgdex, keep_pictures):
        cards = [Card(f"new-{number}", "Fox", str(number), "new", finishes="normal") for number in (1, 2)]
        pictured = make_entry(replace(cards[0], image_base="stored"), made_up_picture(1), hasher)
        write([pictured, Entry(cards[1])], paths.user_additions(), hasher)
        tcgdex.add_card("new-1", made_up_picture(1), hp=60, attacks=[{"name": "Ember"}])
        tcgdex.add_card("new-2", hp=70, variants_detailed=[{"type": "normal", "variantId": "generated"}])

        update = update_catalog(hasher, keep_pictures=keep_pictures)
        assert update == Update(completed=2, skipped=update.skipped)
        first, second = map(storage.load_pokemon(hasher).get, ("new-1", "new-2"))
        assert (first.hp, first.moves, first.editions) == ("60", "en=Ember", "unlimited")
        assert (second.hp, second.finishes) == ("70", "")
        kept = whole(storage.load(paths.user_additions(), hasher).entries())
        assert kept == whole([replace(pictured, card=first), Entry(second)])
        assert tcgdex.pictures_requested() == []

        tcgdex.requests.clear()
        update_catalog(hasher)
        assert all(path.endswith("cards") for path in tcgdex.requests)

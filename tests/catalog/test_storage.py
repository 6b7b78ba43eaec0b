import io
from dataclasses import astuple, replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scanner import paths
from scanner.catalog import search, storage
from scanner.catalog.card import FACTS, Card
from scanner.catalog.catalog import Catalog
from scanner.catalog.entries import Entry, make_entry
from scanner.catalog.hashing import HASH_WORDS
from scanner.errors import InputError
from tests.tcgdex import made_up_picture

cards = st.builds(Card, **dict.fromkeys(FACTS, st.text(max_size=5)))
hashes = st.binary(min_size=HASH_WORDS * 8, max_size=HASH_WORDS * 8)
entries = st.builds(Entry, cards) | st.builds(Entry, cards, hashes, st.binary(min_size=1), st.none() | st.binary())


@pytest.fixture(scope="module")
def own(hasher, demo_cards):
    pictured = [make_entry(Card(card_id, card_id), picture, hasher) for card_id, picture in demo_cards.items()]
    return Catalog.of([*pictured, Entry(Card("later", "No picture"))], hasher.version)


def parquet(table, **metadata):
    file = io.BytesIO()
    pq.write_table(table.replace_schema_metadata({f"card_scanner.{key}": metadata[key] for key in metadata}), file)
    return file.getvalue()


def by_id(catalog):
    return {entry.card.id: entry for entry in catalog.entries()}


@given(st.lists(entries, max_size=5, unique_by=lambda entry: entry.card.id))
def test_a_catalogue_comes_back_as_it_was(hasher, entries):
    catalog = Catalog.of(entries, hasher.version)
    again = storage.from_bytes(storage.to_bytes(catalog), "mine", hasher)
    assert list(again.entries()) == entries
    assert [astuple(card) for card in again] == [astuple(entry.card) for entry in entries]
    assert np.array_equal(again.art_groups, catalog.art_groups)


def test_a_catalogue_survives_a_change_of_hasher(own, hasher, next_hasher, tmp_path):
    storage.save(own, tmp_path / "own.parquet")
    again = storage.load(tmp_path / "own.parquet", next_hasher)
    assert [(one.card, one.picture) for one in again.entries()] == [(one.card, one.picture) for one in own.entries()]
    nearest = [search.distances(~old, again.hashes_by_word).argmin() for old in own.hashes_by_word.T]
    assert nearest == list(range(9))
    assert pq.read_schema(tmp_path / "own.parquet").metadata[b"card_scanner.hasher"] == b"next"


def test_a_search_reads_pictures_only_to_hash_them_again(own, hasher, next_hasher, tmp_path):
    file = tmp_path / "own.parquet"
    storage.save(own, file)
    light = storage.load_for_search(file, hasher)
    assert list(light.entries()) == [replace(one, picture=None) for one in own.entries()]
    assert storage.load_for_search(file, next_hasher).hasher_version == "next"
    assert [one.picture for one in storage.load(file, next_hasher).entries()] == [one.picture for one in own.entries()]


def test_what_is_not_a_usable_catalogue_is_named(own, hasher):
    whole, versions = storage.to_bytes(own), {"format": "2", "hasher": hasher.version}
    middle = len(whole) // 2

    def with_column(name, value):
        field = own.table.schema.field(name)
        return own.table.set_column(own.table.column_names.index(name), field, pa.array([value] * len(own), field.type))

    for content, cause in [
        (b"", "damaged"),
        (b"id,name\n", "damaged"),
        (whole[:middle], "damaged"),
        (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], "damaged"),
        (parquet(with_column("hash", bytes(64)), **versions), "damaged"),
        (parquet(with_column("name", None), **versions), "damaged"),
        (parquet(with_column("picture", b"x"), format="2", hasher="old"), "damaged"),
        (parquet(pa.table({"id": ["a"]})), "a parquet file, but not a Card Scanner catalogue"),
        (parquet(pa.table({"id": ["a"]}), format="3", hasher="x"), "made by a newer Card Scanner"),
        (parquet(own.table, format="1", hasher="x"), "a parquet file, but not"),
        (parquet(with_column("picture", None), format="2", hasher="old"), "made by another hasher"),
    ]:
        with pytest.raises(InputError, match=f"^mine: {cause}"):
            storage.from_bytes(content, "mine", hasher)


def test_paths_that_do_not_work_are_named(own, hasher, tmp_path):
    with pytest.raises(InputError, match=r"absent\.parquet: No such file"):
        storage.load(tmp_path / "absent.parquet", hasher)
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="can't be written"):
        storage.save(own, tmp_path / "file" / "own.parquet")


def test_a_write_that_fails_leaves_the_old_file(own, hasher, tmp_path):
    def batches():
        yield own
        raise OSError(28, "No space left on device")

    storage.save(own, tmp_path / "own.parquet")
    with pytest.raises(InputError, match="No space left"):
        storage.save_batches(batches(), hasher.version, tmp_path / "own.parquet")
    assert [file.name for file in tmp_path.iterdir()] == ["own.parquet"]
    assert by_id(storage.load(tmp_path / "own.parquet", hasher)) == by_id(own)


@pytest.mark.usefixtures("small_release")
class TestAdditions:
    def test_a_later_release_is_not_hidden_by_a_stale_addition(self, hasher):
        added = make_entry(Card("new-2", "Misspelt"), made_up_picture(2), hasher)
        storage.save(Catalog.of([Entry(Card("new-1", "Stale")), added], hasher.version), paths.user_additions())
        assert storage.load_pokemon(hasher).missing == 2

        shipped = make_entry(Card("new-1", "Shipped"), made_up_picture(1), hasher, keep_picture=False)
        storage.save(Catalog.of([shipped, Entry(Card("new-2", "Corrected"))], hasher.version), paths.SHIPPED_CATALOG)
        corrected = replace(added, card=Card("new-2", "Corrected"), picture=None)
        assert list(storage.load_pokemon(hasher).entries()) == [shipped, corrected]

    def test_they_survive_a_change_of_hasher(self, hasher, next_hasher):
        kept = make_entry(Card("new-1", "With picture"), made_up_picture(1), hasher)
        bare = make_entry(Card("new-2", "Hash only"), made_up_picture(2), hasher, keep_picture=False)
        storage.save(Catalog.of([kept, bare], hasher.version), paths.user_additions())
        assert storage.load_pokemon(hasher).missing == 1

        storage.save(Catalog.of([], next_hasher.version), paths.SHIPPED_CATALOG)
        catalog = storage.load_pokemon(next_hasher)
        assert (list(catalog), catalog.hashed_rows.tolist()) == ([kept.card, bare.card], [0])
        assert search.distance(~np.frombuffer(kept.hash, np.uint64), catalog.hashes_by_word[:, 0]) < 100

    def test_they_are_merged_once_and_a_damaged_cache_does_no_harm(self, own, hasher, home, monkeypatch):
        storage.save(own, paths.user_additions())
        merged = by_id(storage.load_pokemon(hasher))
        (cache,) = (home / "cache").iterdir()
        cache.write_bytes(b"damaged")
        assert by_id(storage.load_pokemon(hasher)) == merged
        monkeypatch.delattr(storage, "overlaid")
        assert by_id(storage.load_pokemon(hasher)) == merged

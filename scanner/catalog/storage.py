"""Catalogues on disk: one parquet file each. docs/catalog.md describes the format."""

import hashlib
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from scanner import files, paths
from scanner.catalog import renames
from scanner.catalog.card import FACTS, Card
from scanner.catalog.catalog import SCHEMA, Catalog
from scanner.catalog.entries import Entry, make_entry
from scanner.catalog.hashing import HASH_WORDS, Hasher
from scanner.catalog.merging import overlaid, with_english_names
from scanner.catalog.threads import in_threads
from scanner.errors import InputError
from scanner.vision.photos import read_photo

FORMAT_VERSION = 2
_FACTS_SINCE_2 = ("names", "moves", "editions", "dex", "hp")
_SCHEMAS = {1: pa.schema(column for column in SCHEMA if column.name not in _FACTS_SINCE_2), 2: SCHEMA}
_FORMAT_KEY, _HASHER_KEY = b"card_scanner.format", b"card_scanner.hasher"
_BATCH_ROWS = 500


def to_bytes(catalog: Catalog) -> bytes:
    file = io.BytesIO()
    _write([catalog], catalog.hasher_version, file)
    return file.getvalue()


def from_bytes(content: bytes, name: str, hasher: Hasher) -> Catalog:
    """A catalogue that another hasher made is hashed again from its pictures. Raises InputError."""
    return _read(content, name, hasher)[0]


def save(catalog: Catalog, file: Path) -> None:
    save_batches([catalog], catalog.hasher_version, file)


def save_batches(batches: Iterable[Catalog], hasher_version: str, file: Path) -> None:
    """Readers see the old file or the new one, never a part. Raises InputError."""
    with files.replacing(file) as partial, partial.open("wb") as output:
        _write(batches, hasher_version, output)


def load(file: Path, hasher: Hasher) -> Catalog:
    """As `from_bytes`. New hashes are written back where the file allows, so that they are made only once."""
    catalog, was_rehashed = _read(file, str(file), hasher)
    if was_rehashed:
        with suppress(InputError):
            save(catalog, file)
    return catalog


def load_for_search(file: Path, hasher: Hasher) -> Catalog:
    """As `load`, but the pictures, which are nearly all of such a file, are read only to be hashed again."""
    with _opened(file, str(file)) as (parquet, hasher_version):
        if hasher_version == hasher.version:
            wanted = [name for name in parquet.schema_arrow.names if name != "picture"]
            return _checked(_completed(parquet.read(wanted, use_threads=False)), hasher_version)
    return load(file, hasher)


def load_batches(file: Path, hasher: Hasher) -> Iterator[list[Entry]]:
    """A few entries at a time. Another hasher's are hashed again, or lose their hash if they have no picture."""
    with _opened(file, str(file)) as (parquet, hasher_version):
        for batch in parquet.iter_batches(_BATCH_ROWS, use_threads=False):
            entries = _entries(_completed(pa.table(batch)))
            yield entries if hasher_version == hasher.version else _rehashed(entries, hasher)


def is_catalog(file: Path) -> bool:
    with suppress(InputError), _opened(file, str(file)):
        return True
    return False


def load_pokemon(hasher: Hasher) -> Catalog:
    """The shipped catalogue, with the cards that the user's updates have added or replaced, less their pictures."""
    if not files.exists(paths.user_additions()):
        return load(paths.SHIPPED_CATALOG, hasher)
    # Merging regroups every reprint, which is too slow for each start, so its result is kept.
    merged = paths.user_data() / "cache" / f"pokemon-{pokemon_stamp()}.parquet"
    with suppress(InputError):
        return load(merged, hasher)
    added = (replace(entry, picture=None) for batch in load_batches(paths.user_additions(), hasher) for entry in batch)
    in_order = sorted(added, key=lambda entry: _release_order(entry.card))
    shipped = load(paths.SHIPPED_CATALOG, hasher)
    catalog = overlaid(*renames.applied(shipped, with_english_names(in_order, shipped)))
    with suppress(InputError, OSError):
        for outdated in merged.parent.glob("pokemon-*.parquet"):
            outdated.unlink()
        save(catalog, merged)
    return catalog


def pokemon_stamp() -> str:
    """Changes with every update and every release: a key for caching what `load_pokemon` gives."""
    sources = paths.SHIPPED_CATALOG, paths.user_additions(), paths.user_renames()
    stats = [file.stat() for file in sources if files.exists(file)]
    return hashlib.sha256(repr([(stat.st_size, stat.st_mtime_ns) for stat in stats]).encode()).hexdigest()[:16]


def load_default(hasher: Hasher) -> Catalog:
    return load_pokemon(hasher).joined(load(paths.DEMO_CATALOG, hasher))


def _write(batches: Iterable[Catalog], hasher_version: str, output: IO[bytes]) -> None:
    schema = SCHEMA.with_metadata({_FORMAT_KEY: str(FORMAT_VERSION), _HASHER_KEY: hasher_version})
    with pq.ParquetWriter(output, schema, compression="zstd", write_page_checksum=True) as writer:
        for batch in batches:
            # Writing or reading a row group copies it whole, which pictures make costly.
            has_pictures = batch.table["picture"].null_count < len(batch)
            writer.write_table(batch.table, row_group_size=_BATCH_ROWS if has_pictures else None)


@contextmanager
def _opened(source: Path | bytes, name: str) -> Iterator[tuple[pq.ParquetFile, str]]:
    """The file and its hasher's version. Whatever goes wrong in reading it becomes an InputError."""
    try:
        with source.open("rb") if isinstance(source, Path) else pa.BufferReader(source) as file:
            parquet = pq.ParquetFile(file, pre_buffer=False, page_checksum_verification=True)
            versions = parquet.schema_arrow.metadata or {}
            if (version := int(versions.get(_FORMAT_KEY, 1))) > FORMAT_VERSION:
                raise InputError(f"{name}: made by a newer Card Scanner; upgrade to open it")
            if _HASHER_KEY not in versions or parquet.schema_arrow != _SCHEMAS.get(version):
                raise InputError(f"{name}: a parquet file, but not a Card Scanner catalogue")
            yield parquet, versions[_HASHER_KEY].decode()
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{name}: {getattr(error, 'strerror', None) or 'damaged, or not a catalogue'}") from None


def _read(source: Path | bytes, name: str, hasher: Hasher) -> tuple[Catalog, bool]:
    """The catalogue, and whether it had to be hashed again."""
    with _opened(source, name) as (parquet, hasher_version):
        table = _completed(parquet.read(use_threads=False))
        if hasher_version == hasher.version:
            return _checked(table, hasher_version), False
        _check_facts(table)
        entries = _entries(table)
        if any(entry.hash and not entry.picture for entry in entries):
            raise InputError(f"{name}: made by another hasher, and has no pictures to hash again; build it anew")
        return Catalog.of(_rehashed(entries, hasher), hasher.version), True


def _completed(table: pa.Table) -> pa.Table:
    """With a blank column for each that wasn't read, or that the file's format didn't have."""
    for column in SCHEMA:
        if column.name not in table.column_names:
            blank = pa.scalar("" if column.name in FACTS else None, column.type)
            table = table.append_column(column, pa.repeat(blank, len(table)))
    return table.select(SCHEMA.names)


def _checked(table: pa.Table, hasher_version: str) -> Catalog:
    _check_facts(table)
    catalog = Catalog(table, hasher_version)
    if catalog.hashes_by_word.shape != (HASH_WORDS, len(catalog.hashed_rows)):
        raise ValueError("the hashes have another length")
    return catalog


def _check_facts(table: pa.Table) -> None:
    if any(table[fact].null_count for fact in FACTS):
        raise ValueError("a fact is null")


def _entries(rows: pa.Table) -> list[Entry]:
    """Not by way of a Catalog, since another hasher's hashes may have another length."""
    cards = map(Card, *(rows[fact].to_pylist() for fact in FACTS), strict=True)
    return list(map(Entry, cards, *(rows[blob].to_pylist() for blob in ("hash", "marks", "picture")), strict=True))


def _rehashed(entries: list[Entry], hasher: Hasher) -> list[Entry]:
    def rehash(entry: Entry) -> Entry:
        if not entry.picture:
            return Entry(entry.card)
        try:
            picture_rgb = read_photo(io.BytesIO(entry.picture))
        except InputError:
            raise ValueError("a picture is damaged") from None  # `_opened` then names the catalogue
        return replace(make_entry(entry.card, picture_rgb, hasher, keep_picture=False), picture=entry.picture)

    return list(in_threads(rehash, entries))


def _release_order(card: Card) -> tuple[str, str, int, str]:
    return card.release_date, card.set_id, len(card.number), card.number

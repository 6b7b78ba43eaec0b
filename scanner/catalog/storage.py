"""Catalogues on disk: one parquet file each. docs/catalog.md describes the format."""

import io
import os
import uuid
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from scanner import paths
from scanner.catalog.catalog import SCHEMA, Catalog
from scanner.catalog.entries import Entry, make_entry
from scanner.catalog.hashing import Hasher
from scanner.errors import InputError
from scanner.vision.photos import read_photo

FORMAT_VERSION = 1
_FORMAT_KEY, _HASHER_KEY = b"card_scanner.format", b"card_scanner.hasher"


def to_bytes(catalog: Catalog) -> bytes:
    versions = {_FORMAT_KEY: str(FORMAT_VERSION), _HASHER_KEY: catalog.hasher_version}
    file = io.BytesIO()
    pq.write_table(catalog.table.replace_schema_metadata(versions), file, compression="zstd", write_page_checksum=True)
    return file.getvalue()


def save(catalog: Catalog, file: Path) -> None:
    """Readers see the old file or the new one, never a part."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("wb") as output:
            output.write(to_bytes(catalog))
            output.flush()
            os.fsync(output.fileno())
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def from_bytes(content: bytes, name: str, hasher: Hasher) -> Catalog:
    """A catalogue that another hasher made is hashed again from its pictures. Raises InputError."""
    return _current(_parse(content, name), name, hasher)


def load(file: Path, hasher: Hasher) -> Catalog:
    """As `from_bytes`. New hashes are written back where the file allows, so that they are made only once."""
    try:
        stored = _parse(file.read_bytes(), str(file))
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
    catalog = _current(stored, str(file), hasher)
    if catalog is not stored:
        with suppress(OSError):
            save(catalog, file)
    return catalog


def load_pokemon(hasher: Hasher) -> Catalog:
    """The shipped catalogue, with the cards that the user's updates have added or replaced."""
    shipped = load(paths.SHIPPED_CATALOG, hasher)
    if not paths.user_additions().exists():
        return shipped
    return Catalog.of([*shipped.entries(), *load(paths.user_additions(), hasher).entries()], hasher.version)


def load_default(hasher: Hasher) -> Catalog:
    return load_pokemon(hasher).joined(load(paths.DEMO_CATALOG, hasher))


def _parse(content: bytes, name: str) -> Catalog:
    try:
        table = pq.ParquetFile(pa.BufferReader(content), page_checksum_verification=True).read(use_threads=False)
    except (pa.ArrowException, OSError, ValueError):
        raise InputError(f"{name}: damaged, or not a catalogue") from None
    versions = table.schema.metadata or {}
    if versions.get(_FORMAT_KEY, b"1") != str(FORMAT_VERSION).encode():
        raise InputError(f"{name}: made by a newer Card Scanner; upgrade to open it")
    if _HASHER_KEY not in versions or not table.schema.equals(SCHEMA):
        raise InputError(f"{name}: a parquet file, but not a Card Scanner catalogue")
    return Catalog(table, versions[_HASHER_KEY].decode())


def _current(catalog: Catalog, name: str, hasher: Hasher) -> Catalog:
    if catalog.hasher_version == hasher.version:
        return catalog
    if any(entry.hash and not entry.picture for entry in catalog.entries()):
        raise InputError(f"{name}: made by another hasher, and has no pictures to hash again; build it anew")
    return Catalog.of((_rehashed(entry, hasher) for entry in catalog.entries()), hasher.version)


def _rehashed(entry: Entry, hasher: Hasher) -> Entry:
    if not entry.picture:
        return entry
    fresh = make_entry(entry.card, read_photo(io.BytesIO(entry.picture)), hasher, keep_picture=False)
    return Entry(entry.card, fresh.hash, fresh.marks, entry.picture)

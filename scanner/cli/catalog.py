"""`card-scanner catalog`. Each action imports what it needs, so that `info` starts without the network code."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scanner import files, paths
from scanner.catalog import storage
from scanner.catalog.catalog import Catalog
from scanner.catalog.hashing import Hasher
from scanner.catalog.threads import Progress
from scanner.errors import InputError

_IDS_SHOWN = 20


def register(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    build = actions.add_parser("build", help="make a catalogue of any game from one picture a card")
    build.add_argument("folder", type=Path, metavar="FOLDER", help="pictures, and optionally a cards.csv")
    build.add_argument("--output", type=Path, required=True, metavar="FILE", help="the parquet file to write")
    build.set_defaults(run=_build)

    update = actions.add_parser("update", help="add missing and new Pokémon cards from TCGdex")
    update.add_argument("--refresh", action="store_true", help="also replace the shipped hashes with TCGdex's pictures")
    update.add_argument("--no-pictures", action="store_true", help="keep only hashes, which a new hasher can't use")
    update.add_argument("--verbose", action="store_true", help="list every card that was skipped")
    update.set_defaults(run=_update)

    info = actions.add_parser("info", help="count a catalogue's cards")
    info.add_argument("--catalog", type=Path, metavar="FILE", help="another catalogue than Pokémon")
    info.set_defaults(run=_info)


def _build(args: argparse.Namespace) -> int:
    from scanner.catalog.folder import build_catalog

    output: Path = args.output
    if files.exists(output) and not (output.is_file() and (output.stat().st_size == 0 or storage.is_catalog(output))):
        raise InputError(f"{output}: exists and is not a catalogue, so it is left alone; choose another --output")
    skipped: list[str] = []
    try:
        with _progress_bar() as progress:
            catalog = build_catalog(args.folder, Hasher(), progress=progress, on_skip=skipped.append)
    finally:
        for line in skipped:
            print(line, file=sys.stderr)
    storage.save(catalog, output)
    print(f"{output}: {_counts(catalog)}")
    return 1 if skipped else 0


def _update(args: argparse.Namespace) -> int:
    from scanner.catalog.update import update_catalog

    hasher = Hasher()
    with _progress_bar() as progress:
        update = update_catalog(hasher, args.refresh, not args.no_pictures, progress)
    ids_by_reason = defaultdict(list)
    for card_id, reason in sorted((update.skipped | update.failed).items()):
        ids_by_reason[reason].append(card_id)
    for reason, ids in ids_by_reason.items():
        shown = ids if args.verbose or len(ids) <= _IDS_SHOWN else [*ids[:_IDS_SHOWN], "... (--verbose lists all)"]
        print(f"Skipped {len(ids):,}. {reason}: {', '.join(shown)}", file=sys.stderr)
    for language, reason in update.failed_lists.items():
        print(f"Skipped the language {language}. {reason}", file=sys.stderr)
    print(f"Pictures hashed: {update.hashed:,}. Newly listed cards: {update.new:,}.")
    if update.completed:
        print(f"Listed cards that gained facts: {update.completed:,}.")
    if update.renamed:
        print(f"Cards that TCGdex has given another id: {update.renamed:,}.")
    print(f"Pokémon: {_counts(storage.load_pokemon(hasher))}")
    has_failures = bool(update.failed or update.failed_lists)
    if has_failures:
        print("Run the update again to retry what TCGdex failed to send.", file=sys.stderr)
    return 1 if has_failures else 0


def _info(args: argparse.Namespace) -> int:
    catalog = storage.load_for_search(args.catalog, Hasher()) if args.catalog else storage.load_pokemon(Hasher())
    print(f"{args.catalog or 'Pokémon'}: {_counts(catalog)}")
    if catalog.sets:
        newest = max(reversed(list(catalog)), key=lambda card: card.release_date)
        dated = f"; the newest is {newest.set_name or newest.set_id} ({newest.release_date})"
        print(f"Sets: {len(catalog.sets):,}{dated if newest.release_date else ''}")
    print(f"Hasher: {catalog.hasher_version}")
    if not args.catalog:
        print(f"Updates: {paths.user_additions() if files.exists(paths.user_additions()) else 'none yet'}")
        if catalog.missing:
            print("A card with no picture is named by its print, which needs a clearer photo.")
            print("`card-scanner catalog update` fetches the pictures that TCGdex has.")
    return 0


def _counts(catalog: Catalog) -> str:
    cards = f"{len(catalog):,} card{'s' * (len(catalog) != 1)}"
    return f"{cards}, {catalog.missing:,} of them without a picture" if catalog.missing else cards


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    from tqdm import tqdm

    with tqdm(unit=" cards", leave=False, disable=None) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show

"""The options of a list of sets to choose from."""

from collections.abc import Iterable, Mapping

from scanner.catalog.card import JAPANESE_PREFIX
from scanner.collection.wording import set_title


def japanese_last(set_ids: Iterable[str]) -> list[str]:
    return sorted(set_ids, key=lambda set_id: set_id.startswith(JAPANESE_PREFIX))


def label(set_names: Mapping[str, str], set_id: str) -> str:
    return f"{set_title(set_id, set_names[set_id])} ({set_id})"

"""The finishes and editions that a card was printed in, from TCGdex's list of its variants."""

from collections.abc import Mapping, Sequence
from typing import Any

FINISHES = ("normal", "holo", "reverse")
EDITIONS = ("1st", "shadowless", "unlimited")
Variant = Mapping[str, Any]


def finishes(variants: Sequence[Variant]) -> str:
    return "|".join(finish for finish in FINISHES if any(variant.get("type") == finish for variant in variants))


def editions(variants: Sequence[Variant]) -> str:
    printed = {_edition(variant) for variant in variants}
    return "|".join(edition for edition in EDITIONS if edition in printed)


def _edition(variant: Variant) -> str:
    if any(stamp.casefold().replace("-", " ") == "1st edition" for stamp in variant.get("stamp", ())):
        return "1st"
    return "shadowless" if str(variant.get("subtype")).startswith("shadowless") else "unlimited"

"""A card's facts, from what TCGdex says of it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from scanner.catalog import variants
from scanner.catalog.card import JAPANESE_PREFIX, Card, as_fact, language_of
from scanner.catalog.tcgdex import Json, list_at, text_at, value_at


def print_facts(
    moves: Iterable[Mapping[str, str]], printed_as: Sequence[variants.Variant], dex: Iterable[object], hp: object
) -> dict[str, str]:
    """The facts that help to read a card in any language, as `Card` takes them. Each move is its names by language."""
    return {
        "moves": as_fact(pair for move in moves for pair in move.items()),
        "editions": variants.editions(printed_as),
        "dex": "|".join(map(str, dex)),
        "hp": str(hp),
    }


def to_card(card: Json, card_set: Json, names: Mapping[str, str], translations: Mapping[str, Json]) -> Card:
    """`names` and `translations` are the card's name and its record in other languages."""
    language, printed_as = language_of(card["id"]), _real_variants(card)
    listings = value_at(card, "pricing", "tcgplayer")
    listings = listings if isinstance(listings, dict) else {}
    product_ids = [text_at(card, "thirdParty", "tcgplayer"), *(text_at(listings, key, "productId") for key in listings)]
    code = text_at(card_set, "abbreviation", "official") or text_at(card_set, "tcgOnline")
    total = text_at(card_set, "cardCount", "official")
    if language == "ja":
        # A Japanese set's id is its printed code, which promos have in place of a total.
        code, total = card_set["id"].removeprefix(JAPANESE_PREFIX), total.lstrip("0")
    moves = _moves({language: card, **translations})
    return Card(
        id=card["id"],
        name=text_at(card, "name") or card["id"],
        number=text_at(card, "localId"),
        set_id=card_set["id"],
        set_name=text_at(card_set, "name"),
        set_code=code,
        series=text_at(card_set, "serie", "name"),
        release_date=text_at(card_set, "releaseDate")[:10],
        printed_total=total,
        category=text_at(card, "category"),
        rarity=text_at(card, "rarity"),
        illustrator=text_at(card, "illustrator"),
        finishes=variants.finishes(printed_as),
        tcgplayer_id=next(filter(None, product_ids), ""),
        image_base=text_at(card, "image"),
        names=as_fact(names.items()),
        **print_facts(moves, printed_as, filter(None, map(text_at, list_at(card, "dexId"))), text_at(card, "hp")),
    )


def move_names(card: Json) -> list[str]:
    return [text_at(move, "name") for kind in ("abilities", "attacks") for move in list_at(card, kind)]


def _moves(records: Mapping[str, Json]) -> list[dict[str, str]]:
    side_by_side = zip_longest(*map(move_names, records.values()), fillvalue="")
    return [dict(zip(records, names, strict=True)) for names in side_by_side]


def _real_variants(card: Json) -> list[dict[str, Any]]:
    """Where TCGdex doesn't know a card's variants it generates some, and its `variants` flags are mere defaults."""
    listed = list_at(card, "variants_detailed")
    return [
        variant | {"stamp": list(map(text_at, list_at(variant, "stamp")))}
        for variant in listed
        if isinstance(variant, dict) and variant.get("variantId") != "generated"
    ]

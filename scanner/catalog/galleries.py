"""TCGdex lists six galleries as sets of their own, but keeps their pictures under the set that they came in."""

PARENT_SETS = {
    "swsh4.5sv": "swsh4.5",
    "swsh9tg": "swsh9",
    "swsh10tg": "swsh10",
    "swsh11tg": "swsh11",
    "swsh12tg": "swsh12",
    "swsh12.5gg": "swsh12.5",
}


def under_parent(image_base: str, set_id: str) -> str:
    """A stored address that follows TCGdex's usual pattern, as it must be for a card of this set."""
    return image_base.replace(f"/{set_id}/", f"/{PARENT_SETS.get(set_id, set_id)}/")

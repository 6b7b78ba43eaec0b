"""Recognise trading cards in photos and video. docs/library.md is the guide."""

import importlib
from typing import TYPE_CHECKING

from scanner import telemetry
from scanner.errors import InputError

telemetry.turn_off()

__all__ = [
    "Candidate",
    "Card",
    "Detection",
    "Doubt",
    "Hint",
    "InputError",
    "Scan",
    "Scanner",
    "Stream",
    "Verdict",
    "read_pages",
]

if TYPE_CHECKING:
    from scanner.cards.pipeline import Scanner
    from scanner.cards.results import Candidate, Detection, Doubt, Hint, Scan, Verdict
    from scanner.cards.stream import Stream
    from scanner.catalog.card import Card
    from scanner.vision.photos import read_pages
else:
    _HOMES = {
        "Card": "catalog.card",
        "Scanner": "cards.pipeline",
        "Stream": "cards.stream",
        "read_pages": "vision.photos",
    }

    def __getattr__(name: str) -> object:
        """On first use, so that `--help` and the finders don't wait for the card pipeline to load."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES.get(name, 'cards.results')}"), name)

    def __dir__() -> list[str]:
        return __all__

"""Recognise trading cards in photos and video. docs/library.md is the guide."""

from scanner.cards.pipeline import Scanner
from scanner.cards.results import Candidate, Detection, Doubt, Hint, Scan, Verdict
from scanner.cards.stream import Stream
from scanner.catalog.card import Card
from scanner.errors import InputError

__all__ = ["Candidate", "Card", "Detection", "Doubt", "Hint", "InputError", "Scan", "Scanner", "Stream", "Verdict"]

"""Reading a table of SET cards, and working out its sets. docs/set.md is the guide."""

from scanner.finders.set.finder import DEFAULT_MIN_SCORE, SAMPLE, SetFinder, SetStream
from scanner.finders.set.game import ATTRIBUTES, DECK, SetCard, sets_among
from scanner.finders.set.readings import Reading

__all__ = [
    "ATTRIBUTES",
    "DECK",
    "DEFAULT_MIN_SCORE",
    "SAMPLE",
    "Reading",
    "SetCard",
    "SetFinder",
    "SetStream",
    "sets_among",
]

"""What to draw: real names and moves in every language, nonsense that looks like them, and numbers."""

from collections import defaultdict
from collections.abc import Iterable

from numpy.random import Generator

from scanner.cards.ocr import printed
from scanner.cards.ocr.alphabet import spelling
from scanner.cards.ocr.strips import Line
from scanner.catalog.card import Card, by_language
from training.pictures import HELD_OUT_SETS

_MAX_CHARACTERS = 22
_PREFIXES = ("SWSH", "XY", "SM", "BW", "DP", "HGSS", "TG", "GG", "SV", "RC", "H", "SH", "SL", "AR", "RT")


class Texts:
    def __init__(self, cards: Iterable[Card]) -> None:
        found = defaultdict(set)
        for card in (card for card in cards if card.set_id not in HELD_OUT_SETS):
            for line, pairs in ((Line.NAME, printed.names(card)), (Line.MOVE, by_language(card.moves))):
                for language, text in pairs:
                    if 0 < len(spelling(text)) <= len(text) <= _MAX_CHARACTERS:
                        found[line, language == "ja"].add(text)
        self._known = {kind: sorted(texts) for kind, texts in found.items()}

    def any(self, rng: Generator, line: Line) -> str:
        if line is Line.NUMBER:
            return _any_number(rng)
        kind = rng.random()
        if kind < 0.05:
            first, last = (0xAC00, 0xD7A3) if kind < 0.03 else (0x4E01, 0x9FA0)
            return "".join(map(chr, rng.choice(range(first, last, 13), rng.integers(2, 8))))
        known = self._known[line, kind < 0.5]
        text = known[rng.integers(len(known))]
        if rng.random() < 0.3:  # so that the net reads the letters, and doesn't recall the word
            text = text[0] + "".join(rng.permutation(list(text[1:])))
        return text


def _any_number(rng: Generator) -> str:
    number, total = (int(rng.integers(1, rng.choice([30, 130, 130, 300, 300, 1000]))) for _ in range(2))
    kind, prefix = rng.random(), _PREFIXES[rng.integers(len(_PREFIXES))]
    if kind < 0.3:
        return f"{number}/{total}"
    if kind < 0.82:
        return f"{number:03}/{total:03}"
    if kind < 0.85:
        return f"{number:03}/{rng.choice(['S-P', 'SV-P', 'M-P', 'SM-P'])}"
    if kind < 0.9:
        return f"{prefix[:2]}{number % 130:02}/{prefix[:2]}{total % 130}"
    return f"{prefix if kind < 0.96 else ''}{number:0{rng.integers(2, 4)}}"

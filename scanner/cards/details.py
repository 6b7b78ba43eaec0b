"""Which copy of a card this is: its language, its edition and its finish."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from scanner import paths
from scanner.cards.ocr import alphabet, strips
from scanner.cards.ocr.lexicon import Spellings
from scanner.cards.ocr.reading import PrintReader
from scanner.cards.ocr.strips import Line
from scanner.cards.ocr.transcript import Transcript
from scanner.catalog.card import Card
from scanner.catalog.hashing import NET_WH
from scanner.catalog.variants import FINISHES
from scanner.vision.arrays import Pixels, Quad
from scanner.vision.model import Model
from scanner.vision.pyramid import Pyramid

_ENGLISH_LEAD, _OTHER_LEAD = 2, 5
"""In nats, over every other language. Most cards are English, so that takes less."""
_SIGN_ODDS = math.log(20)
_SURE_FINISH = 0.85
_FIRST_REVERSE_HOLOS = "2002-05"


class View(Protocol):
    @property
    def picture(self) -> Pyramid: ...
    @property
    def corners(self) -> Quad: ...
    @property
    def crop(self) -> Pixels: ...


@dataclass(frozen=True, slots=True)
class CopyDetails:
    """Each is None unless it was seen or is the only one possible."""

    language: str | None = None
    edition: str | None = None
    finish: str | None = None


class DetailReader:
    def __init__(self, print_reader: PrintReader) -> None:
        self._print_reader = print_reader
        self._foil = Model(paths.ASSETS / "foil.onnx")

    def read(
        self, likely: Sequence[tuple[Card, Spellings]], transcript: Transcript, views: Sequence[View]
    ) -> CopyDetails:
        """`likely` has the cards that it may be, the likeliest first."""
        if not likely or not likely[0][1].names:
            return CopyDetails("ja" if transcript.letters.look_japanese else None)
        cards = [card for card, _ in likely]
        return CopyDetails(_language(*likely[0], transcript), self._edition(cards, views), self._finish(cards, views))

    def _edition(self, cards: list[Card], views: Sequence[View]) -> str | None:
        printed = {edition for card in cards for edition in card.editions.split("|")}
        if len(printed) == 1:
            return printed.pop() or None
        if "1st" not in printed or cards[0].is_japanese:
            return None
        stamp = self._sign(views, strips.stamp_strip(cards[0]), alphabet.STAMP, alphabet.NO_STAMP)
        if stamp is not False:
            return "1st" if stamp else None
        if "shadowless" not in printed:
            return "unlimited"
        if cards[0].category != "Pokemon":  # no other card has the shadow in either printing
            return None
        shadow = self._sign(views, strips.SHADOW_STRIP, alphabet.SHADOW, alphabet.NO_SHADOW)
        return None if shadow is None else "unlimited" if shadow else "shadowless"

    def _sign(self, views: Sequence[View], strip: Quad, present: str, absent: str) -> bool | None:
        odds = np.mean([self._print_reader.sign(one.picture, one.corners, strip, present, absent) for one in views])
        return bool(odds > 0) if abs(odds) > _SIGN_ODDS else None

    def _finish(self, cards: list[Card], views: Sequence[View]) -> str | None:
        possible = [finish for finish in FINISHES if any(finish in _finishes(card) for card in cards)]
        if len(possible) == 1:
            return possible[0]
        crops = np.array([cv2.resize(view.crop, NET_WH, interpolation=cv2.INTER_AREA) for view in views])
        logits = self._foil(crops)[0].mean(0)
        odds = dict(zip(FINISHES, np.exp(logits - logits.max()).tolist(), strict=True))
        if ("normal" in possible) != ("holo" in possible):  # the look of the art then says nothing
            odds["normal"] = odds["holo"] = odds["normal"] + odds["holo"]
        finish = max(possible, key=odds.__getitem__)
        return finish if odds[finish] > _SURE_FINISH * sum(odds[one] for one in possible) else None


def _finishes(card: Card) -> Sequence[str]:
    if card.finishes:
        return card.finishes.split("|")
    if card.rarity in ("Common", "Uncommon"):
        return ("normal", "reverse") if card.release_date >= _FIRST_REVERSE_HOLOS else ("normal",)
    return FINISHES if card.rarity in ("Rare", "") else ("normal", "holo")


def _translated(spellings: Spellings) -> list[str]:
    """Where a card was never printed in a language, TCGdex may list the English name and moves under it."""
    texts = {
        language: {text for own, text in spellings.names + spellings.moves if own == language}
        for language, _ in spellings.names
    }
    return [
        language for language, own in texts.items() if language == "en" or not spellings.moves or own != texts["en"]
    ]


def _language(card: Card, spellings: Spellings, transcript: Transcript) -> str | None:
    """Most Pokémon have their English name in Italian, Spanish and Portuguese, so a move has to tell those apart."""
    if not transcript:
        return None
    if transcript.letters.look_asian:
        return "ja" if transcript.letters.look_japanese else None
    if card.is_japanese:
        return "ja" if transcript.letters.kana > transcript.letters.western else None
    totals = dict.fromkeys(_translated(spellings), 0.0)
    for line, texts in ((Line.NAME, spellings.names), (Line.MOVE, spellings.moves)):
        evidence = transcript.evidence(line, {text for _, text in texts})
        for language in totals:
            totals[language] += max((evidence[text] for own, text in texts if own == language), default=0)
        if line is Line.NAME:
            # It may be in a language that the facts lack, with the English name and a move that we don't know.
            unlisted = totals["en"] if spellings.moves else 0
    language = max(totals, key=totals.__getitem__)
    lead = totals.pop(language) - max([unlisted, *totals.values()])
    return language if lead >= (_ENGLISH_LEAD if language == "en" else _OTHER_LEAD) else None

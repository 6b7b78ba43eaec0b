"""The stages that one outlined card goes through: refine, warp, hash, search, read the print, weigh."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from scanner.cards import hints
from scanner.cards.details import DetailReader
from scanner.cards.guesses import guesses
from scanner.cards.matching import identify
from scanner.cards.ocr.lexicon import Lexicon
from scanner.cards.ocr.reading import Print, PrintReader
from scanner.cards.ocr.strips import Line
from scanner.cards.ocr.transcript import Transcript
from scanner.cards.refiner import Refined, Refiner
from scanner.cards.results import Detection
from scanner.cards.shortlist import Shortlist, shortlist
from scanner.catalog import search
from scanner.catalog.catalog import Catalog
from scanner.catalog.hashing import Hasher, rectify
from scanner.catalog.marks import MarkReader
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from scanner.vision.detection import Outline
from scanner.vision.pyramid import Pyramid
from scanner.vision.stopwatch import Stopwatch

_NAMED_DISTANCE = 215
"""Chance neighbours hardly come this close."""
_FARTHEST_STANDING_OUT, _STANDING_OUT = 275, 42
_CERTAIN_DISTANCE = 180
"""This close to a card, no other outline or orientation will find another one."""
_SNUG_AT_ONCE, _SNUG_DISTANCE = 70, 100
"""This close, the outline can hardly be bettered. A first guess may have left out the border, so it must be closer."""
_CHANCE_DISTANCE = 255
"""Anything is about this far from some card, so a weak outline that comes no closer gets no second guess."""
_COVERED = 0.8
_RIVAL_SCORE = 0.75
"""An outline this clear is read even where it lies on a card that already has been."""
_PROMISING_SCORE = 0.8
"""An outline this clear gets every guess, whatever the refiner thinks of it."""
_POLISHING_SLACK = 8
"""Bits that may be lost by chance when the corners move a little."""
_MIN_NAMED_SCORE, _MIN_UNNAMED_SCORE = 0.1, 0.55
_MIN_SHARE_IN_FRAME = 0.75
_MIN_UNNAMED_PX = 50
_MIN_READ_PX = 110
"""On a smaller card, the name's letters are under four pixels tall."""


@dataclass(frozen=True, eq=False)
class Look(Outline):
    """One sight of a card. Its corners start at the card's top left."""

    picture: Pyramid
    crop: Pixels
    hash: Array
    distances: Array
    """To each of the catalogue's hashed cards."""
    nearest: int
    """The least of them."""
    print: Print | None = None
    """None until it is read, on a tiny card, and in a catalogue of another game."""

    @cached_property
    def is_named(self) -> bool:
        """Whether the catalogue bears this reading out: a card is close, or far closer than the rest."""
        if self.nearest <= _NAMED_DISTANCE:
            return True
        if self.nearest > _FARTHEST_STANDING_OUT or self.score < _MIN_UNNAMED_SCORE:
            return False
        return int(np.count_nonzero(self.distances < self.nearest + _STANDING_OUT)) <= min(2, len(self.distances) // 10)

    @property
    def is_certain(self) -> bool:
        return self.nearest <= _CERTAIN_DISTANCE

    @property
    def is_card(self) -> bool:
        """The less the catalogue vouches for an outline, the more the nets have to."""
        if self.is_named:
            return self.is_certain or self.score > _MIN_NAMED_SCORE
        is_in_view = quads.share_inside(self.corners, self.picture.outline) > _MIN_SHARE_IN_FRAME
        return is_in_view and self.score > _MIN_UNNAMED_SCORE and quads.size_wh(self.corners)[1] > _MIN_UNNAMED_PX


@dataclass(frozen=True)
class Reader:
    refiner: Refiner
    hasher: Hasher
    print_reader: PrintReader
    detail_reader: DetailReader
    catalog: Catalog
    threshold: int
    top_k: int

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.catalog)

    def read_all(self, picture: Pyramid, outlines: list[Outline], watch: Stopwatch) -> list[Detection]:
        """`outlines` come best first. Those that lie on a card already read for certain are passed over."""
        corners, looks = [outline.corners for outline in outlines], dict[int, Look]()
        with watch.stage("refine"):
            refined = self.refiner.refine(picture, corners)
        for index, (rough, first, near) in enumerate(zip(outlines, refined, quads.neighbours(corners), strict=True)):
            is_explained = any(_explains(looks[other], rough) for other in near if other in looks)
            if first and not is_explained and (look := self._best_look(picture, rough, first, watch)):
                looks[index] = look
        return [self._judged_with_care(look, watch) for look in looks.values()]

    def look(self, picture: Pyramid, rough: Outline, watch: Stopwatch) -> Look | None:
        """None if there is no card."""
        with watch.stage("refine"):
            (first,) = self.refiner.refine(picture, [rough.corners])
        return self._best_look(picture, rough, first, watch) if first else None

    def _best_look(self, picture: Pyramid, rough: Outline, first: Refined, watch: Stopwatch) -> Look | None:
        """The likeliest reading of the outline, or a less likely one that the catalogue bears out."""
        looks: list[Look] = []
        for guess in guesses(self.refiner, picture, rough, first, watch, lambda: any(one.is_certain for one in looks)):
            looks.append(self._hashed(picture, guess.corners, guess.score, watch))
            is_weak = looks[0].score < _MIN_UNNAMED_SCORE and rough.score < _PROMISING_SCORE
            is_snug = min(one.nearest for one in looks) <= (_SNUG_DISTANCE if looks[1:] else _SNUG_AT_ONCE)
            if is_snug or (is_weak and looks[0].nearest > _CHANCE_DISTANCE):
                break
        best = min(looks, key=_rank)
        return self._with_print(best, watch) if best.is_card else None

    def shortlist(self, prints: Iterable[Print | None], distances: Array) -> tuple[Shortlist, Transcript]:
        transcript = Transcript(list(filter(None, prints)))
        return shortlist(self.lexicon, self.catalog, distances, transcript, self.top_k), transcript

    def judge(
        self, looks: Sequence[Look], distances: Array, watch: Stopwatch, earlier: Iterable[Print] = ()
    ) -> Detection:
        """From looks at one card, best first, and their joint distances. `earlier` has print that they lack."""
        look = looks[0]
        with watch.stage("read"):
            listed, transcript = self.shortlist([*(one.print for one in looks), *earlier], distances)
        with watch.stage("verdict"):
            identity = identify(self.catalog, listed, MarkReader(look.picture, look.corners), self.top_k)
            hint = hints.hint(look.crop, look.corners, look.picture.outline)
        with watch.stage("read"):
            likely = [(self.catalog.card(row), self.lexicon.spellings(row)) for row in identity.rows]
            details = self.detail_reader.read(likely, transcript, looks)
        return Detection(
            *(look.corners, look.score, look.crop, identity.candidates, identity.doubt, hint, self.threshold),
            stands_out=look.is_named or identity.is_read,
            confidence=identity.confidence,
            language=details.language,
            edition=details.edition,
            finish=details.finish,
            strips=np.concatenate(look.print.strips[: Line.MOVE]) if look.print and identity.is_read else None,
        )

    def _judged_with_care(self, look: Look, watch: Stopwatch) -> Detection:
        """Printings differ in small print, so a doubt is worth closer corners. A stream gets those from more frames."""
        detection = self.judge([look], look.distances, watch)
        if not (detection.doubt and detection.stands_out):
            return detection
        with watch.stage("refine"):
            corners = self.refiner.polish(look.picture, look.corners)
        polished = self._hashed(look.picture, corners, look.score, watch)
        if look.is_named and polished.nearest > look.nearest + _POLISHING_SLACK:
            return detection
        return self.judge([self._with_print(polished, watch), look], polished.distances, watch)

    def _with_print(self, look: Look, watch: Stopwatch) -> Look:
        if not self.lexicon.has_print or quads.size_wh(look.corners)[1] < _MIN_READ_PX:
            return look
        with watch.stage("read"):
            return replace(look, print=self.print_reader.read(look.picture, look.corners, look.crop))

    def _hashed(self, picture: Pyramid, corners: Quad, score: float, watch: Stopwatch) -> Look:
        with watch.stage("warp"):
            crop = rectify(picture, corners)
        with watch.stage("hash"):
            card_hash = self.hasher.hash(crop)
        with watch.stage("search"):
            distances = search.distances(card_hash, self.catalog.hashes_by_word)
            nearest = int(distances.min(initial=search.MAX_DISTANCE))
        return Look(corners, score, picture, crop, card_hash, distances, nearest)


def _explains(look: Look, rough: Outline) -> bool:
    """Whether the outline is just another sight of this card. A clear one may fit better, unless none could."""
    is_settled = look.is_certain or (rough.score < _RIVAL_SCORE and look.score > rough.score)
    return is_settled and quads.nesting(rough.corners, look.corners) > _COVERED


def _rank(look: Look) -> int:
    """A mirror image is believed only when the catalogue bears it out."""
    return look.nearest if look.is_named else search.MAX_DISTANCE + quads.is_mirrored(look.corners)

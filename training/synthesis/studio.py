"""Random backgrounds, card faces and poses to make scenes from."""

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels, Quad
from training.pictures import Pictures
from training.synthesis import effects
from training.synthesis.canvas import Canvas
from training.synthesis.textures import any_colour, grain, grey, log_uniform, stretched

CARD = quads.box(-0.358, -0.5, 0.358, 0.5)
"""A 63 x 88 mm card on the table, in card heights."""


def turned(points_xy: Array, angle: float) -> Array:
    turn: Array = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]], np.float32)
    return np.asarray(points_xy @ turn)


def shrunk(card: Pixels, height: float) -> Pixels:
    """Halved until a warp to that height won't alias."""
    while card.shape[0] > 1.6 * height and card.shape[0] > 30:
        card = cv2.resize(card[: card.shape[0] & ~1, : card.shape[1] & ~1], None, None, 0.5, 0.5, cv2.INTER_AREA)
    return card


class Studio:
    def __init__(self, pictures: Pictures, rng: Generator, card_indices: Array | None = None) -> None:
        self.pictures = pictures
        self.rng = rng
        self._card_indices = card_indices

    def canvas(self, size_wh: tuple[int, int]) -> Canvas:
        rng = self.rng
        kind = rng.random()
        if kind < 0.55:
            return Canvas(rng, self._photo(size_wh))
        if kind < 0.62:  # a play mat
            return Canvas(rng, self.cut(self._pokemon()[55:195, 35:265], size_wh))
        plain = np.empty((size_wh[1], size_wh[0], 3), np.uint8)
        plain = stretched(np.array(any_colour(rng)) + rng.normal(0, 12, (3, 3, 1)), plain)
        weave = grey(grain(rng, plain, blur=0.7))
        if rng.random() < 0.5:  # wood
            weave = cv2.resize(weave[:, :6] if rng.random() < 0.5 else weave[:6], size_wh)
        depth = rng.uniform(0, 0.35)
        return Canvas(rng, cv2.addWeighted(plain, 1, weave, depth, -128 * depth))

    def any_card(self, set_share: float = 0.05) -> Pixels:
        kind = self.rng.random()
        if kind < set_share + 0.16:
            stack = self.pictures.set_cards if kind < set_share else self.pictures.other_games
            return np.asarray(stack[self.rng.integers(len(stack))])
        return self._pokemon()

    def face(self, card: Pixels, height: float, foil_share: float = 0.3) -> Pixels:
        """The card as a copy of it looks under some light, at about that height in pixels."""
        rng = self.rng
        card = shrunk(card, height)
        if rng.random() < foil_share:
            card = effects.foil(rng, card)
        if rng.random() < 0.25:
            card = effects.recolour(rng, card, 0.6)
        return effects.glare(rng, card) if rng.random() < 0.3 else card

    def decoy(self, height: float) -> Pixels:
        """The face of something flat that is no card: a book, a note, a screen, a framed picture."""
        rng = self.rng
        size_wh = max(8, int(0.72 * height)), max(8, int(height))
        face = self._photo(size_wh) if rng.random() < 0.55 else np.full((*size_wh[::-1], 3), any_colour(rng), np.uint8)
        if rng.random() < 0.3:
            for y in range(int(height / 6), int(height), max(3, int(height / rng.integers(4, 14)))):
                text = "".join(map(chr, rng.integers(48, 122, 12)))
                cv2.putText(face, text, (int(height / 12), y), cv2.FONT_HERSHEY_SIMPLEX, height / 350, (30, 30, 30))
        return face

    def view(self, centre_xy: Array, card_height: float, reach: float, angle: float | None = None) -> Array:
        """A homography from the table to the picture. `reach`, in card heights, is how far out it must stay sane."""
        rng = self.rng
        if angle is None:
            square_on = rng.choice([0, 0, 0, 0, 1, 2, 3]) * np.pi / 2 + rng.normal(0, 0.07)
            angle = square_on if rng.random() < 0.5 else rng.uniform(0, 2 * np.pi)
        tilt = min(abs(rng.normal(0, 0.2 if rng.random() < 0.65 else 0.6)), 1.0)
        axis = rng.uniform(0, 2 * np.pi)
        table = quads.box(-reach, -reach, reach, reach)
        x, y = turned(table, angle - axis).T
        depth = 1 + y * np.sin(tilt) / (reach * rng.uniform(3, 7))
        seen = turned(np.stack([x / depth, y * np.cos(tilt) / depth], 1), axis)
        return quads.homography(table, seen * card_height + centre_xy)

    def cut(self, picture: Pixels, size_wh: tuple[int, int]) -> Pixels:
        rng = self.rng
        height, width = (np.array(picture.shape[:2]) * log_uniform(rng, 0.3, 1) * rng.uniform(0.7, 1, 2)).astype(int)
        top, left = rng.integers(picture.shape[0] - height + 1), rng.integers(picture.shape[1] - width + 1)
        return cv2.resize(picture[top : top + height, left : left + width], size_wh)

    def _pokemon(self) -> Pixels:
        pool = self.pictures.unusual if self.rng.random() < 0.3 else self.pictures.trainable
        return np.asarray(
            self.pictures.cards[self.rng.choice(pool if self._card_indices is None else self._card_indices)]
        )

    def _photo(self, size_wh: tuple[int, int]) -> Pixels:
        rng = self.rng
        photo = self.pictures.backgrounds[rng.integers(len(self.pictures.backgrounds))]
        part = cv2.transpose(self.cut(photo, size_wh[::-1])) if rng.random() < 0.5 else self.cut(photo, size_wh)
        return cv2.flip(part, int(rng.integers(-1, 2))) if rng.random() < 0.6 else part

    def lay(self, canvas: Canvas, quad: Quad, holder: str, card: Pixels | None = None) -> None:
        """Put a card on the canvas, unless it would lie wholly outside."""
        if quads.is_convex(quad) and quads.shared_area(quad, canvas.outline):
            height = quads.size_wh(quad)[1]
            canvas.add_card(self.face(self.any_card() if card is None else card, height), quad, holder)

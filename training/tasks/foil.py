"""The foil net: whether a card looks normal, holo or reverse holo."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from scanner.cards.finding import Finder
from scanner.cards.refiner import Refiner
from scanner.catalog.card import Card
from scanner.catalog.hashing import NET_WH
from scanner.catalog.variants import FINISHES
from scanner.vision import quads
from scanner.vision.arrays import Array, Pixels
from scanner.vision.pyramid import Pyramid
from training.layers import Stem, conv, stage
from training.ocr.crops import cropped
from training.ocr.real import labelled_cards
from training.pictures import Pictures
from training.synthesis import effects
from training.synthesis.studio import Studio
from training.synthesis.textures import grain, grey, log_uniform, multiply, screen, stretched
from training.task import Task, batched

_BATCH, _REAL_SHARE = 64, 0.3
_FACE_WH = (150, 210)
_NORMAL, _HOLO, _REVERSE = range(len(FINISHES))
_PICTURED_AS_REVERSE = "lc"
_V, _U = np.mgrid[0:1:16j, 0:1:16j].astype(np.float32)


class FoilNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            Stem(24, False),
            stage(24, 40),
            stage(40, 64),
            conv(64, 64, stride=2),
            nn.Flatten(),
            nn.Dropout(0.3),
            nn.Linear(64 * 12, len(FINISHES)),
        )

    def forward(self, cards: Tensor) -> Tensor:
        logits: Tensor = self.body(cards)
        return logits


@cache
def _real(pictures: Pictures) -> list[list[Pixels]]:
    """The upright faces of real cards, for each finish."""
    faces: list[list[Pixels]] = [[] for _ in FINISHES]
    finder, refiner = Finder(), Refiner()
    for photo, cards in labelled_cards(pictures.data):
        picture = Pyramid(photo)
        found = list(filter(None, refiner.refine(picture, [one.corners for one in finder.in_photo(picture)])))
        for outline, label in cards:
            near = [one for one in found if quads.nesting(one.corners, outline) > 0.8]
            if near and label["finish"]:
                best = max(near, key=lambda one: one.score * quads.iou(one.corners, outline))
                corners = best.corners[quads.ORIENTATIONS[best.orientation_chances[:4].argmax()]]
                faces[FINISHES.index(label["finish"].replace("full", "holo"))].append(picture.warp(corners, _FACE_WH))
    return faces


@cache
def _pools(pictures: Pictures) -> list[Array]:
    """Indices of the pictures that can stand for each finish. Most sets' pictures show no foil on a reverse holo."""
    plain = np.setdiff1d(pictures.trainable, pictures.unusual).tolist()
    cards = {index: pictures.pictured[index][0] for index in pictures.trainable.tolist()}
    cards = {index: card for index, card in cards.items() if card.set_id != _PICTURED_AS_REVERSE}
    # Older reverse holos look otherwise, and both kinds must span the same years, or the layout would tell them apart.
    plain = [index for index in plain if index in cards and cards[index].release_date > "2007"]
    plain += [index for index in plain if cards[index].release_date > "2023"] * 2
    normal = [index for index in plain if cards[index].rarity in ("Common", "Uncommon")]
    holo = [index for index, card in cards.items() if "holo" in card.finishes and "normal" not in card.finishes]
    return [np.array(pool) for pool in (normal, holo, plain)]


def _mask(rng: Generator, *box: float) -> Array:
    left, top, right, bottom = (rng.normal(box, 0.006) * np.tile(_FACE_WH, 2)).round().clip(0).astype(int)
    mask = np.zeros(_FACE_WH[::-1], np.float32)
    mask[top:bottom, left:right] = 1
    return cv2.blur(mask, (3, 3))


def _art(rng: Generator, card: Card | None) -> Array:
    if card and card.category == "Trainer":
        return _mask(rng, 0.075, 0.145, 0.925, 0.525)
    return _mask(rng, 0.075, 0.1, 0.925, 0.505 if card and card.release_date < "2017" else 0.48)


def _mirrored(rng: Generator, face: Pixels) -> Pixels:
    """Ink over foil, which mostly mirrors a dim room, and sometimes a lamp."""
    phase = rng.normal(0, 5) * _U + rng.normal(0, 5) * _V + rng.uniform(0, 7)
    rainbow = np.sin(phase[..., None] + [0, 2.1, 4.2]) * rng.uniform(0, 30) * rng.integers(2)
    bands = np.sin(phase * rng.uniform(0.3, 1.5))[..., None] * rng.uniform(0, 25) * rng.integers(2)
    if rng.random() < 0.85:
        face = multiply(face, stretched(rng.uniform(52, 98) + rainbow + bands, face))
    else:
        face = screen(multiply(face, stretched(110 + 2 * rainbow, face)), stretched(60 + 2 * (rainbow + bands), face))
    if rng.random() < 0.5:
        pattern = cv2.threshold(grey(grain(rng, face, blur=rng.choice([1.5, 3]))), 135, 255, cv2.THRESH_BINARY)[1]
        depth = log_uniform(rng, 0.02, 0.15)
        face = multiply(face, cv2.convertScaleAbs(pattern, alpha=depth, beta=128 - 100 * depth))
    saturation = rng.uniform(0.65, 1.25)
    return cv2.addWeighted(face, saturation, grey(face), 1 - saturation, 0)


def _blended(over: Pixels, face: Pixels, mask: Array) -> Pixels:
    return cv2.blendLinear(over, face, mask, 1 - mask)


def _paper(rng: Generator, face: Pixels, card: Card | None) -> Array:
    """The body, where it has its own colour. Frames and symbols are printed over opaque white, and don't shine."""
    body = face[115:175:3, 15:135:3].reshape(-1, 3)
    colour = np.percentile(body, 60, axis=0)
    apart = cv2.blur(cv2.transform(cv2.absdiff(face, np.full_like(face, colour)), np.full((1, 3), 1 / 3)), (2, 2))
    is_paper = np.clip((rng.uniform(45, 80) - apart.astype(np.float32)) / 20, 0, 1)
    inside = _mask(rng, 0.04, 0.105 if card and card.category == "Trainer" else 0.03, 0.96, 0.97)
    return np.asarray(is_paper * inside * (1 - _art(rng, card)), np.float32)


def _sample(studio: Studio) -> tuple[Pixels, Array]:
    rng, pictures = studio.rng, studio.pictures
    finish, card = int(rng.choice(len(FINISHES), p=[0.42, 0.22, 0.36])), None
    is_drawn_on = True
    if is_real := rng.random() < _REAL_SHARE:
        is_drawn_on = finish == _REVERSE and rng.random() < 0.3
        faces = _real(pictures)[_NORMAL if is_drawn_on else finish]
        face = faces[rng.integers(len(faces))]
    else:
        card, picture = pictures.pictured[rng.choice(_pools(pictures)[finish])]
        face = cv2.resize(picture, _FACE_WH, interpolation=cv2.INTER_AREA)
        # Print is darker than the publisher's pictures, and its art needn't match its paper as theirs does.
        face = cv2.LUT(face, (255 * np.linspace(0, 1, 256) ** log_uniform(rng, 0.9, 1.7)).astype(np.uint8))
        face = _blended(effects.recolour(rng, face, 0.35), face, _art(rng, card))
    paper = _paper(rng, face, card)
    if is_drawn_on and finish == _REVERSE:
        face = _blended(_mirrored(rng, face), face, paper)
    elif is_drawn_on and finish == _HOLO and rng.random() < 0.6:
        face = _blended(effects.foil(rng, face), face, _art(rng, card))
    if finish != _REVERSE and rng.random() < 0.6:  # so that the mask's own edges give nothing away
        face = _blended(cv2.convertScaleAbs(face, alpha=rng.uniform(0.85, 1.15)), face, paper)
    if rng.random() < (0.1 if is_real else 0.3):
        face = effects.glare(rng, face)
    return cropped(studio, face, NET_WH, grey_share=0.04, is_gentle=rng.random() < 0.5)[0], np.array(finish)


class Foil(Task):
    name = "foil"
    steps = 4500
    input_wh = NET_WH
    int8 = True
    outputs = ("finishes",)

    def __init__(self) -> None:
        self.net = FoilNet()

    def losses(self, studio: Studio) -> dict[str, Tensor]:
        crops, finishes = batched([_sample(studio) for _ in range(_BATCH)])
        return {"finish": functional.cross_entropy(self.net(crops), finishes, label_smoothing=0.03)}

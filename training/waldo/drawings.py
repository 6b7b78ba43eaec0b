"""Drawn characters, and drawn strangers who differ from them in one telling way. Units are head sizes."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Array, Pixels
from training.demo_deck.canvas import curve
from training.synthesis.textures import Colour

SIDE = 128
HEAD = np.array([60, 50, 36], np.float32)
"""Where the head is on every cut-out, drawn or real."""
_RED, _WHITE, _YELLOW, _BLUE, _BLACK = (205, 35, 45), (245, 242, 238), (235, 215, 70), (35, 105, 190), (25, 20, 22)
_SKIN, _BROWN, _GREY = (235, 180, 155), (70, 42, 30), (120, 135, 150)
_OTHER_COLOURS = [_BLUE, _GREY, _BROWN, (60, 150, 70), (150, 80, 160), (70, 170, 190), (200, 160, 110)]
_LONG_FACE = "-.22,-.2 .25,-.25 .27,.1 .22,.38 .12,.5 -.05,.46 -.2,.22"
_ROUND_FACE = "-.22,-.2 .25,-.22 .29,.1 .22,.36 .08,.47 -.1,.38 -.22,.2"
_QUIFF = "-.2,.1! -.3,-.05 -.2,-.25 .1,-.42 .3,-.4 .42,-.44! .39,-.27 .25,-.16 -.1,-.14!"
_FRINGE = "-.24,.05! -.3,-.15 -.1,-.35 .2,-.38 .35,-.25 .3,-.1! .1,-.16 -.12,-.1"
_BOB = "-.3,-.2 .3,-.25 .29,.1 .35,.28! .15,.36 -.2,.37 -.4,.27! -.31,.1"
_TORSO = "-.17,.6! .12,.63! .42,.8 .52,1.3 .45,1.9! -.52,1.9! -.6,1.3 -.48,.78"


@cache
def _outline(path: str) -> Array:
    return np.array(curve(f"{path} {path.split()[0]}"))[::3]


class _Sketch:
    """An RGBA cut-out. No two strokes of the same path come out alike."""

    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.pixels = np.zeros((SIDE, SIDE, 4), np.uint8)
        self._ink = (*self.shade(_BLACK), 255)
        self._passes = int(rng.integers(1, 4))
        self.pose(0)

    def pose(self, looseness: float, shift: complex = 0) -> None:
        """Shift, tilt and stretch the strokes that follow."""
        x, y, tilt, size, squash = self.rng.normal(0, looseness, 5)
        self._shift, self._turn = shift + 0.3 * complex(x, y), np.exp(0.7 * size + 1.3j * tilt)
        self._squash = 0.6 * squash

    def shade(self, colour: Colour) -> Colour:
        return tuple(np.clip(np.array(colour) * self.rng.uniform(0.8, 1.08) + self.rng.normal(0, 7, 3), 0, 255))

    def shape(self, colour: Colour, outline: str | Array, is_inked: bool = True) -> None:
        points = self._placed(_outline(outline) if isinstance(outline, str) else outline)
        cv2.fillPoly(self.pixels, [points], (*self.shade(colour), 255), cv2.LINE_AA, 4)
        if is_inked:
            self._stroke(points, is_closed=True)

    def oval(self, colour: Colour, centre: complex, radius: float, height: float = 1, is_inked: bool = True) -> None:
        angles = np.linspace(0, 2 * np.pi, 14)
        self.shape(colour, centre + radius * (np.cos(angles) + 1j * height * np.sin(angles)), is_inked)

    def line(self, *points: complex) -> None:
        self._stroke(self._placed(np.array(points)), is_closed=False)

    def striped(self, colours: list[Colour], outline: str, width: float, slope: float = 0) -> None:
        points = self._placed(_outline(outline))
        mask = cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), [points], (1,), shift=4)
        rows, columns = np.nonzero(mask)
        across = (rows + slope * columns - ((columns - HEAD[0]) / 14) ** 2 * self.rng.uniform(-1.5, 0.3)) / HEAD[2]
        bands = ((across.max() - across) / width).astype(int) % len(colours)
        self.pixels[rows, columns] = np.array([(*self.shade(colour), 255) for colour in colours])[bands]
        self._stroke(points, is_closed=True)

    def _stroke(self, points: Array, is_closed: bool) -> None:
        # Going over a line again makes it a little bolder; a thickness of 2 would fill the face.
        cv2.polylines(self.pixels, [points] * self._passes, is_closed, self._ink, 1, cv2.LINE_AA, 4)

    def _placed(self, points: Array) -> Array:
        waves = self.rng.normal(0, 4, 4)
        wobble = 0.015 * np.exp(1j * (waves[0] * points.real + waves[1] * points.imag + waves[2]))
        placed = ((points + self._squash * points.conj() + wobble) * self._turn + self._shift) * HEAD[2]
        return np.asarray(np.rint(16 * (np.stack([placed.real, placed.imag], 1) + HEAD[:2] - 0.5)), np.int32)


def _hiker(
    rng: Generator,
    hat: list[Colour],
    shirt: list[Colour],
    hair: Colour = _BLACK,
    styles: tuple[str, ...] = (_QUIFF,),
    lenses: Colour | None = _WHITE,
    has_moustache: bool = False,
) -> Pixels:
    sketch = _Sketch(rng)
    has_bob = _BOB in styles
    skin = _WHITE if rng.random() < 0.06 else _SKIN
    sketch.shape(skin, "-.15,.2! .1,.3! .1,.75! -.17,.75!")
    sketch.pose(0.06, rng.uniform(-0.1, 0.06) * 1j)
    if rng.random() < 0.8:
        sketch.striped(shirt, _TORSO, rng.uniform(0.1, 0.16), rng.normal(0, 0.15))
    sketch.pose(0.05)
    if has_bob:
        sketch.shape(hair, _BOB)
    sketch.shape(skin, _ROUND_FACE if has_bob or (lenses is None and rng.random() < 0.6) else _LONG_FACE)
    if not has_bob:
        sketch.oval(skin, -0.25 + 0.12j, 0.055, 1.5)
    sketch.shape(hair, styles[0])
    sketch.pose(0.05, rng.uniform(-0.05, 0.04))
    for eye in (-0.02 + 0.03j, 0.2 + 0.01j):
        if lenses:
            sketch.oval(lenses, eye, rng.uniform(0.1, 0.125), 0.72 if has_bob else 1)
        sketch.oval(_BLACK, eye + 0.01, 0.018, is_inked=False)
    if lenses:
        sketch.line(-0.13 + 0.02j, -0.24 + 0.03j)
    sketch.line(0.1 + 0.1j, rng.uniform(0.15, 0.26) + 0.2j, 0.1 + 0.22j)
    if has_moustache:
        sketch.shape(_BLACK, "-.1,.3! .1,.21 .28,.27! .1,.28")
    if has_bob and rng.random() < 0.7:
        sketch.shape(_WHITE, "-.06,.26! .2,.26! .08,.35")
    else:
        sketch.line(-0.07 + 0.25j, 0.03 + 0.32j, 0.17 + 0.31j)
    sketch.pose(0.07)
    if hat:
        cap = "-.34,-.06! -.4,-.28 -.25,-.47 0,-.52 .17,-.43! -.12,-.27"
        sketch.striped(hat, cap, rng.uniform(0.1, 0.15), rng.uniform(0.5, 0.8))
        sketch.oval(hat[0], complex(rng.uniform(-0.42, -0.22), rng.uniform(-0.58, -0.47)), rng.uniform(0.07, 0.12))
    return sketch.pixels


def _elder(rng: Generator, hat: Colour | None, robe: Colour, beard: Colour | None, has_staff: bool) -> Pixels:
    sketch = _Sketch(rng)
    sketch.pose(0.06)
    if rng.random() < 0.75:
        sketch.shape(robe, "-.25,.35! .2,.45 .5,.9 .9,1! .85,1.3! .45,1.3! .5,1.9! -.55,1.9! -.52,.8")
    if has_staff:
        sketch.pose(0.04, complex(rng.uniform(0.6, 1.25), rng.uniform(-0.3, 0.3)))
        sketch.striped([_RED, _WHITE, _BLUE, _WHITE], "-.06,-.7! .06,-.7! .06,1.7! -.06,1.7!", rng.uniform(0.13, 0.2))
    sketch.pose(0.06)
    sketch.shape(_SKIN, "-.15,-.05! .2,-.05! .24,.08 .4,.22! .22,.26 .15,.45 -.15,.35")
    sketch.oval(_BLACK, 0.15 + 0.1j, 0.02, is_inked=False)
    if beard:
        if rng.random() < 0.7:
            sketch.shape(beard, "0,.4! .25,.4 .28,.9 .2,1.4 0,1.55! .1,1")
        sketch.shape(beard, "-.22,0! 0,.03! .05,.22 .27,.28 .28,.55 .15,.7! -.02,.46 -.32,.45!")
    if hat:
        sketch.pose(0.06)
        sketch.shape(hat, "-.26,.06! -.17,-.3 -.17,-.4! -.3,-.33! -.15,-.5 .08,-.48 .17,-.25 .26,0!")
    return sketch.pixels


def character(rng: Generator, name: str) -> Pixels | None:
    """None for a character that we have no drawing of."""
    hair = _BROWN if rng.random() < 0.35 else _BLACK
    match name:
        case "waldo":
            return _hiker(rng, [_RED, _WHITE], [_RED, _WHITE], hair, lenses=_SKIN if rng.random() < 0.2 else _WHITE)
        case "wenda":
            lenses = (190, 205, 225) if rng.random() < 0.5 else _SKIN
            return _hiker(rng, [_RED, _WHITE], [_RED, _WHITE], hair, (_FRINGE, _BOB), lenses)
        case "odlaw":
            return _hiker(rng, [_BLACK, _YELLOW], [_BLACK, _YELLOW], lenses=_GREY, has_moustache=True)
        case "wizard":
            return _elder(rng, _BLUE, _RED, _WHITE, rng.random() < 0.85)
    return None


def stranger(rng: Generator) -> Pixels:
    def one_of(*colours: Colour) -> Colour:
        return colours[rng.integers(len(colours))]

    other, hair = one_of(*_OTHER_COLOURS), one_of(_BLACK, _BLACK, _BROWN, _YELLOW, (200, 100, 40))
    styles = [(_FRINGE,), (_FRINGE, _BOB), (_QUIFF,)][rng.choice(3, p=[0.5, 0.3, 0.2])]
    plain = [one_of(other, _RED, _YELLOW, _WHITE, _BLACK)]
    match rng.integers(6):
        case 0 | 1:  # a Waldo-watcher has the clothes but no glasses
            return _hiker(rng, [_RED, _WHITE], [_RED, _WHITE], hair, styles, lenses=None)
        case 2:
            hat = [] if rng.random() < 0.5 else [one_of(*_OTHER_COLOURS)]
            return _hiker(rng, hat, plain if rng.random() < 0.6 else [other, _WHITE], hair, styles)
        case 3:
            hat = [one_of(_RED, _YELLOW, _BLACK, other)]
            return _hiker(rng, hat, plain, hair, styles, lenses=None, has_moustache=rng.random() < 0.5)
        case 4:
            return _elder(
                rng, one_of(_RED, _YELLOW, _BROWN, _WHITE) if rng.random() < 0.8 else None, plain[0], _WHITE, False
            )
    return _elder(rng, _BLUE, other, hair if rng.random() < 0.5 else None, False)

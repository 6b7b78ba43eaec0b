"""The measured share of right and wrong matches against the threshold."""

from functools import cache

import numpy as np

from scanner import paths
from scanner.ui import pictures
from scanner.ui.markup import Html, tag
from scanner.ui.panels.scale import MAX_BITS, marker
from scanner.vision.arrays import Array

_COLOURS = {"right": "#4ade80", "wrong": "#fb7185"}
_SOURCE = "Measured on synthetic photos, some of cards that aren't in the catalogue"


def chart(threshold: int) -> Html:
    measured = _measurements()
    right, wrong = (np.interp(threshold, measured["threshold"], measured[share]) for share in _COLOURS)
    legend = tag(
        "figcaption",
        tag("span", tag("b", f"{right:.1%}", style=f"color:{_COLOURS['right']}"), " of cards matched rightly"),
        tag("span", tag("b", f"{wrong:.1%}", style=f"color:{_COLOURS['wrong']}"), " of matches wrong"),
    )
    plot = tag("div.plot", tag("img", src=_curves(), alt="Both shares, from 0 to 100%"), marker(threshold))
    axis = tag("div.axis", tag("span", "0"), tag("span", "measured on synthetic photos"), tag("span", f"{MAX_BITS}"))
    return tag("figure.calibration", legend, plot, axis, title=_SOURCE)


@cache
def _measurements() -> Array:
    return np.genfromtxt(paths.CALIBRATION, delimiter=",", names=True)


@cache
def _curves() -> str:
    shapes = []
    for share, colour in _COLOURS.items():
        points = " ".join(f"{row['threshold']:g},{100 - 100 * row[share]:.1f}" for row in _measurements())
        shapes += [
            f'<polygon points="0,100 {points} {MAX_BITS},100" fill="{colour}" opacity=".14"/>',
            f'<polyline points="{points}" fill="none" stroke="{colour}" vector-effect="non-scaling-stroke"/>',
        ]
    return pictures.svg_uri((MAX_BITS, 106), f'<g transform="translate(0 3)" stroke-width="2">{"".join(shapes)}</g>')

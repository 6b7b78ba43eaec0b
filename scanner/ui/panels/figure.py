"""A picture with marks laid over it by the browser, so that their captions stay legible on a small screen."""

from collections.abc import Sequence

from scanner.ui import pictures
from scanner.ui.markup import Html, tag
from scanner.vision import quads
from scanner.vision.arrays import Quad
from scanner.vision.drawing import Marking

_DARK = "#0e1320"


def marked(
    uri: str, size_wh: tuple[int, int], alt: str, markings: Sequence[Marking] = (), spotlit: Sequence[Quad] = ()
) -> Html:
    """Corners are in pixels of `size_wh`. If any place is `spotlit`, the rest is dimmed."""
    width, height = size_wh
    # A dark edge keeps an outline visible on a ground of its own colour.
    shapes = [_line(one.corners, _DARK, 5) for one in markings]
    shapes += [_line(one.corners, f"rgb{one.colour_rgb}", 2.5) for one in markings]
    if spotlit:
        holes = " ".join(map(_path, [quads.box(0, 0, width, height), *spotlit]))
        shapes.insert(0, f'<path d="{holes}" fill-rule="evenodd" fill="{_DARK}" opacity=".62"/>')
    overlay = pictures.svg_uri(size_wh, f'<g fill="none" stroke-linejoin="round">{"".join(shapes)}</g>')
    return tag(
        "figure.marked",
        tag("img", src=uri, alt=alt),
        tag("img", src=overlay, alt=""),
        *(_caption(one, size_wh) for one in markings if one.caption),
        style=f"--aspect:{width / height:.5f}",
    )


def _line(corners: Quad, colour: str, width: float) -> str:
    return f'<path d="{_path(corners)}" stroke="{colour}" stroke-width="{width}" vector-effect="non-scaling-stroke"/>'


def _path(corners: Quad) -> str:
    return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in corners.tolist()) + "Z"


def _caption(marking: Marking, size_wh: tuple[int, int]) -> Html:
    shares = (marking.corners / size_wh).clip(0, 1)
    x, y = shares[:, 0].mean(), sum(sorted(shares[:, 1])[:2]) / 2
    return tag("span.tag", marking.caption, style=f"--x:{x:.4f};--y:{y:.2%};--verdict:rgb{marking.colour_rgb}")

"""The scale of bits that the slider, its chart and the candidates' bars share."""

from scanner.ui.markup import Html, tag

MAX_BITS = 400


def along(bits: int) -> str:
    """As a CSS length."""
    return f"{min(bits / MAX_BITS, 1):.2%}"


def marker(threshold: int) -> Html:
    return tag("span.marker", style=f"left:{along(threshold)}", title=f"Threshold: {threshold} bits")

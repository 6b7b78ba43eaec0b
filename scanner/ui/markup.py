"""HTML in which text stays text. Streamlit's own labels and alerts read Markdown, so names never go into them."""

from collections.abc import Sequence
from html import escape


class Html(str):
    """Markup that is safe as it stands."""


def tag(opening: str, *children: str | None, **attributes: str) -> Html:
    """`tag("p.note", text)` is a paragraph of the class `note`. Anything that isn't Html is escaped."""
    name, *classes = opening.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    start = " ".join([name, *(f'{key}="{escape(value)}"' for key, value in attributes.items())])
    content = "".join(child if isinstance(child, Html) else escape(child) for child in children if child)
    return Html(f"<{start}>" if name == "img" else f"<{start}>{content}</{name}>")


def problem(text: str) -> Html:
    return tag("p.problem", text, role="alert")


def summary(title: str, *chips: Html | None) -> Html:
    return tag("div.summary", tag("h2", title), *chips)


def chip(text: str, colour_rgb: tuple[int, int, int]) -> Html:
    return tag("span.chip", text, style=f"--verdict:rgb{colour_rgb}")


def remarks(title: str, lines: Sequence[str]) -> Html:
    """However many there are, in a box that scrolls. Nothing if there are none."""
    items = (tag("li", line) for line in lines)
    return tag("div.remarks", tag("strong", title), tag("ul", *items)) if lines else Html()


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def empty_state(title: str, *steps: str) -> Html:
    return tag("div.empty", tag("strong", title), tag("ul", *(tag("li", step) for step in steps)))

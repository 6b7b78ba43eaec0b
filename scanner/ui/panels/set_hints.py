"""Hints at the sets on a table, a step at a time."""

import streamlit as st

from scanner.ui import pictures
from scanner.ui.finders.set import Hint, Step, Table
from scanner.ui.markup import Html, counted, tag
from scanner.ui.panels import paging

_SETS_A_PAGE = 12


def show(table: Table, key: str) -> Hint:
    """Returns the one that the visitor has asked for. Beside the camera, it belongs in a fragment."""
    step = st.segmented_control(
        "Hint", list(Step), default=Step.NONE, required=True, key=f"hint-{key}", width="stretch"
    )
    answer, pager = st.container(), st.container()
    hint, sets = Hint(Step(step)), table.sets
    with pager:
        if sets and hint.step in (Step.CARD, Step.SET):
            hint = Hint(hint.step, *paging.one_page(range(len(sets)), 1, f"set-{key}"))
            rows = [table.given_away(hint)]
        else:
            rows = list(paging.one_page(sets, _SETS_A_PAGE, f"sets-{key}")) if hint.step is Step.ALL else []
    title, text = _words(table, hint)
    doubt = "Check the cards marked ?: a wrong reading makes or hides sets."
    answer.html(
        tag(
            "div.hint",
            tag("strong", title),
            tag("p.facts", text) if text else None,
            tag("div.trios", *(_trio(table, row) for row in rows)) if rows else None,
            None if all(one.is_sure for one in table.readings) else tag("p.note", doubt),
            role="status",
        )
    )
    return hint


def _words(table: Table, hint: Hint) -> tuple[str, str]:
    labels, which = (
        list(map(table.label, sorted(table.given_away(hint)))),
        f"Set {hint.set_index + 1} of {len(table.sets)}",
    )
    if hint.step is Step.NONE:
        return (
            "Can you see a set?",
            "Three cards whose number, colour, shading and shape are each all alike or all different.",
        )
    if not table.sets:
        return "There is no set", "Deal three more cards."
    if hint.step is Step.CARD:
        return f"Card {labels[0]} is in a set", which
    if hint.step is Step.SET:
        return "Cards {}, {} and {} are a set".format(*labels), which
    return f"There {'is' if len(table.sets) == 1 else 'are'} {counted(len(table.sets), 'set')}", ""


def _trio(table: Table, indices: tuple[int, ...]) -> Html:
    """A card that the hint holds back is a blank."""
    cards = [
        tag("span", tag("img", src=pictures.jpeg_uri(one.crop), alt=one.id), tag("b", table.label(index)))
        for index in sorted(indices)
        for one in [table.readings[index]]
    ]
    return tag("div.trio", *cards, *[tag("span.blank")] * (3 - len(cards)))

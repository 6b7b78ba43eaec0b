"""The threshold slider, its chart and the set picker.

A change reruns only this fragment and those that `redraw` names.
"""

from contextlib import suppress
from functools import partial

import streamlit as st
from streamlit.errors import StreamlitAPIException

from scanner.cards.results import DEFAULT_THRESHOLD
from scanner.ui.panels import calibration, keeper, set_choice
from scanner.ui.panels.scale import MAX_BITS
from scanner.ui.visitor import Visitor

RESULTS = "results"
"""A page with these controls must have a fragment with this key."""
_CONTROLS = "controls"


def show(visitor: Visitor, is_scanning: bool = False) -> None:
    """During a scan they aren't a fragment, since a change in one would wait for the scan to end."""
    if is_scanning:
        with st.container():  # as a fragment has
            _widgets(visitor)
    else:
        st.fragment(_widgets, key=_CONTROLS)(visitor)


def _widgets(visitor: Visitor) -> None:
    set_names = visitor.full_scanner.catalog.sets
    _follow(visitor)
    with st.container(border=True, key="settings"):
        slider, chart, picker = st.columns([4, 4, 3], gap="medium", vertical_alignment="center")
        slider.slider(
            "Match threshold, in bits",
            0,
            MAX_BITS,
            DEFAULT_THRESHOLD,
            key="threshold",
            help="How far a card's hash may be from the catalogue's. Lower is stricter; higher names more cards.",
            on_change=_apply,
            args=(visitor,),
            persist_state="session",
        )
        chart.html(calibration.chart(visitor.threshold))
        picker.multiselect(
            "Sets to search",
            set_choice.japanese_last(reversed(set_names)),
            format_func=partial(set_choice.label, set_names),
            placeholder="All sets",
            key="set_ids",
            help="If you know the set, choosing it rules out reprints from other sets.",
            select_all=False,
            on_change=_apply,
            args=(visitor,),
            persist_state="session",
        )


def redraw(*first: str) -> None:
    """Ends a callback beside the results: shows them again and stores what has changed.

    Just after a move to another page, the browser still reports the last page's widgets, and their callbacks run.
    Drawing that page's fragments then, or raising because they have gone, would leave the browser's page blank.
    """
    if not _is_whole_page_running():
        with suppress(StreamlitAPIException):
            st.rerun([*first, RESULTS, keeper.KEY])


def _is_whole_page_running() -> bool:
    """Only for a callback, where a rerun that is caught has no effect. Streamlit has no direct way to ask."""
    try:
        st.rerun(scope="fragment")
    except BaseException as outcome:  # a rerun isn't an Exception
        return isinstance(outcome, StreamlitAPIException)


def _apply(visitor: Visitor) -> None:
    _follow(visitor)
    redraw(_CONTROLS)


def _follow(visitor: Visitor) -> None:
    """A chosen set may be gone with its catalogue."""
    chosen = st.session_state.get("set_ids", [])
    visitor.threshold = st.session_state.get("threshold", visitor.threshold)
    visitor.choose_sets(chosen)
    if list(visitor.set_ids) != chosen:
        st.session_state.set_ids = list(visitor.set_ids)

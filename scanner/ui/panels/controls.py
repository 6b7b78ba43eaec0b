"""The threshold slider, its chart and the set picker.

A change reruns only this fragment and those that `redraw` names.
"""

import streamlit as st

from scanner.cards.results import DEFAULT_THRESHOLD
from scanner.ui.panels import calibration, keeper
from scanner.ui.panels.scale import MAX_BITS
from scanner.ui.visitor import Visitor

RESULTS = "results"
"""A page with these controls must have a fragment with this key."""
_CONTROLS = "controls"


@st.fragment(key=_CONTROLS)
def show(visitor: Visitor) -> None:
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
            list(reversed(set_names)),
            format_func=lambda set_id: f"{set_names[set_id]} ({set_id})",
            placeholder="All sets",
            key="set_ids",
            help="If you know the set, choosing it rules out reprints from other sets.",
            select_all=False,
            on_change=_apply,
            args=(visitor,),
            persist_state="session",
        )


def redraw(*first: str) -> None:
    """Ends a callback beside the results: shows them again and stores what has changed."""
    st.rerun([*first, RESULTS, keeper.KEY])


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

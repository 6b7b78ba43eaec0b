"""Long lists, a page at a time."""

import math
from collections.abc import Sequence

import streamlit as st


def one_page[Item](items: Sequence[Item], size: int, key: str) -> Sequence[Item]:
    """Shows a pager if one is needed."""
    pages = math.ceil(len(items) / size)
    if st.session_state.get(f"page-{key}", 1) > pages > 1:  # the list has shrunk
        st.session_state[f"page-{key}"] = pages
    number = st.pagination(pages, key=f"page-{key}") if pages > 1 else 1
    return items[(number - 1) * size : number * size]

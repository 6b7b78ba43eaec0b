"""Dialogs that start afresh each time they open.

Closing a dialog leaves its widgets' values in the browser, and a widget with the same key would get them back.
"""

from collections.abc import Callable
from functools import wraps
from typing import Literal

import streamlit as st

_OPENINGS = "dialog-openings"


def dialog[**Arguments](
    title: str, width: Literal["small", "medium"] = "small", on_dismiss: Literal["ignore", "rerun"] = "ignore"
) -> Callable[[Callable[Arguments, None]], Callable[Arguments, None]]:
    """In place of `st.dialog`. Each widget in it that holds a value must take its key from `key`."""

    def decorate(content: Callable[Arguments, None]) -> Callable[Arguments, None]:
        show = st.dialog(title, width=width, on_dismiss=on_dismiss)(content)

        @wraps(content)
        def open_afresh(*arguments: Arguments.args, **named: Arguments.kwargs) -> None:
            st.session_state[_OPENINGS] = st.session_state.get(_OPENINGS, 0) + 1
            show(*arguments, **named)

        return open_afresh

    return decorate


def key(name: str) -> str:
    """Holds until the next dialog opens."""
    return f"{name}-in-dialog-{st.session_state[_OPENINGS]}"

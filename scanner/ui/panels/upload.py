"""Taking files from the visitor."""

from collections.abc import Callable

import streamlit as st
from streamlit.typing import UploadedFile

from scanner.ui import patches
from scanner.ui.album import Upload


def show(
    label: str, key: str, receive: Callable[[list[Upload]], None], megabytes: int | None = None, many: bool = True
) -> None:
    """A drop zone that hands its files over and is empty again. Any ending goes: the content decides."""
    # A new key is the only way to empty an uploader.
    widget_key = f"{key}-{st.session_state.setdefault(f'{key}-round', 0)}"

    def hand_over() -> None:
        chosen = st.session_state.get(widget_key)
        # Until the run ends, the browser reports a used zone with every click, and its files are gone by then.
        files = [one for one in (chosen if isinstance(chosen, list) else [chosen]) if isinstance(one, UploadedFile)]
        if not files:
            return
        st.session_state[f"{key}-round"] += 1
        uploads = [Upload(file.name, file.getvalue()) for file in files]
        for file in files:
            patches.release(file)
        receive(uploads)  # last, since it may rerun the page

    st.file_uploader(label, accept_multiple_files=many, key=widget_key, on_change=hand_over, max_upload_size=megabytes)

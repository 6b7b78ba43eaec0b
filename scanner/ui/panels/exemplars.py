"""The logos to look for, and the threshold."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from scanner import InputError
from scanner.ui import markup
from scanner.ui.album import Photo
from scanner.ui.finders.logos import MAX_NAME_LENGTH, MIN_THRESHOLD, Exemplar, LogoSearch
from scanner.ui.markup import tag
from scanner.ui.panels import cropper, dialogs, upload

_MAX_MEGABYTES = 20
_THRESHOLD = "logo-threshold"


@st.fragment
def show(search: LogoSearch) -> None:
    def change(action: Callable[..., None], *arguments: object) -> None:
        action(*arguments)
        if not search.camera.is_live:  # a running camera's panel redraws itself
            st.rerun()

    with st.container(border=True, key="settings"):
        drop_zone, tiles, side = st.columns([4, 5, 3], gap="medium", vertical_alignment="center")
        with drop_zone:
            label = "Logos to look for, each named after its brand"
            upload.show(label, "exemplars", partial(change, search.add_files), _MAX_MEGABYTES)
        with tiles, st.container(horizontal=True, gap="xsmall"):
            for one in search.exemplars:
                _tile(one, partial(change, search.remove, one))
        st.session_state.setdefault(_THRESHOLD, search.threshold)
        side.slider(
            "Threshold",
            MIN_THRESHOLD,
            1.0,
            step=0.01,
            key=_THRESHOLD,
            help="The score that a logo must reach. Lower finds more logos, and more that aren't there.",
            on_change=lambda: change(setattr, search, "threshold", st.session_state.get(_THRESHOLD, search.threshold)),
        )
        if search.problems:
            st.html(tag("div", *map(markup.problem, search.problems)))


def _tile(exemplar: Exemplar, remove: Callable[[], None]) -> None:
    key = f"exemplar-{id(exemplar)}"
    with st.container(key=key, horizontal=True, width="content", vertical_alignment="center", gap="xsmall"):
        st.html(caption(exemplar.brand, exemplar.uri), width="content")
        st.button("Remove", icon=":material/close:", type="tertiary", key=f"drop-{key}", on_click=remove)


def caption(brand: str, uri: str | None) -> markup.Html:
    return tag("div.exemplar", tag("img", src=uri, alt="") if uri else None, tag("b", brand))


@dialogs.dialog("Crop a logo", width="medium", on_dismiss="rerun")
def crop_from(photo: Photo, search: LogoSearch) -> None:
    st.html(tag("p.facts", "Drag a box close around the logo."))
    box = cropper.show(photo, dialogs.key("cropper"))
    with st.form(dialogs.key("form"), border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        brand = st.text_input("Its brand", max_chars=MAX_NAME_LENGTH, key=dialogs.key("brand"))
        is_done = st.form_submit_button("Look for it", type="primary", disabled=not box)
    if is_done and box:
        try:
            search.add_crop(brand, cropper.cut(photo, box))
        except InputError as error:
            st.html(markup.problem(str(error)))
        else:
            st.rerun()

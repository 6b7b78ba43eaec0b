"""Choosing a part of a photo by dragging a box over it."""

from pathlib import Path

import streamlit as st

from scanner.ui.album import Photo
from scanner.vision.arrays import Pixels

_cropper = st.components.v2.component(
    "cropper",
    html='<div><img alt="The photo. Drag a box over it." draggable="false"><span class="box" hidden></span></div>',
    css=Path(__file__).with_suffix(".css").read_text("utf-8"),
    js=Path(__file__).with_suffix(".js").read_text("utf-8"),
)
Box = list[float]
"""Left, top, right and bottom, as shares of the photo."""


def show(photo: Photo, key: str) -> Box | None:
    box: Box | None = _cropper(key=key, data={"uri": photo.uri}, on_box_change=lambda: None).get("box")
    return box


def cut(photo: Photo, box: Box) -> Pixels:
    """At the photo's full size."""
    left, top, right, bottom = (round(share * side) for share, side in zip(box, photo.size_wh * 2, strict=True))
    return photo.upload.pixels()[top:bottom, left:right].copy()

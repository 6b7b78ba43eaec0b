"""Icon sets in Iconify's JSON format."""

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from training.logos.split import is_reserved

_SIDE = 128
_NEAR_COPIES = re.compile("skin-tone|^flag-|^(wo)?man-|^family|^person|face|clock|thirty|button$|^keycap")
"""Emoji that differ from others only in a detail."""


def read_icons(folder: Path) -> Iterator[Image.Image]:
    """Each icon once, in RGBA. Those with no colours of their own are black."""
    import resvg_py  # only needed until the brands are in the cache

    seen = set()
    for file in sorted(folder.glob("*.json")):
        icons = json.loads(file.read_text("utf-8"))
        for name, icon in icons["icons"].items():
            key = name.replace("-", "")
            if key in seen or icon.get("hidden") or is_reserved(name) or _NEAR_COPIES.search(name):
                continue
            seen.add(key)
            width, height = (icon.get(side, icons.get(side, 16)) for side in ("width", "height"))
            scale = _SIDE / max(min(width, height), max(width, height) / 2)
            svg = (
                f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
                f'width="{width * scale:.0f}" height="{height * scale:.0f}">{icon["body"]}</svg>'
            )
            picture = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg, skip_system_fonts=True))).convert("RGBA")
            if picture.getbbox():
                yield picture.crop(picture.getbbox())

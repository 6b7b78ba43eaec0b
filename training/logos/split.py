"""Which of Flickr Logos 27's brands and photos training may see."""

import re
from pathlib import Path

from training.labels import Label, read_labels

TRAINING_BRANDS = ("adidas", "citroen", "fedex", "google", "intel", "nbc", "porsche", "sprite", "unicef")
HELD_OUT_BRANDS = ("bmw", "dhl", "ford", "hp", "mini", "pepsi", "redbull", "texaco", "yahoo")
"""Every second brand of the data folder, in alphabetical order. No model trains on their photos."""
_ABSENT_BRANDS = ("apple", "coca", "ferrari", "heineken", "mcdonald", "nike", "puma", "starbucks", "vodafone")
_RELATED_MARKS = ("ios", "macos", "itunes", "appstore", "hewlett", "peacock", "unitednations")
_RESERVED = re.compile("|".join(TRAINING_BRANDS + HELD_OUT_BRANDS + _ABSENT_BRANDS + _RELATED_MARKS))


def is_reserved(name: str) -> bool:
    """Whether an icon or word of this name might show one of the 27 brands."""
    return bool(_RESERVED.search(name.lower().replace("-", "")))


def training_labels(data: Path) -> list[Label]:
    labels = read_labels(data / "logos")
    return [one for one in labels if one["objects"] and all(logo["id"] in TRAINING_BRANDS for logo in one["objects"])]

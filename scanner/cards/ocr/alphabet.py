"""The characters that the reader tells apart. A spelling is text with a code point for each of their classes."""

import string
import unicodedata
from functools import lru_cache

KANJI, HANGUL = "字", "한"
"""Each stands for its whole script: how many there are, and where, is enough to choose among known names."""
STAMP, NO_STAMP, SHADOW, NO_SHADOW = "①", "⓪", "▐", "▕"
"""The signs of an edition are read as if they were characters."""
_KATAKANA = "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"
_HIRAGANA = "".join(chr(ord(kana) - 0x60) for kana in _KATAKANA if kana != "ヘ")
_WESTERN = "\0" + string.digits + "/" + string.ascii_lowercase + "♀♂" + STAMP + NO_STAMP + SHADOW + NO_SHADOW
CHARACTERS = _WESTERN + _KATAKANA + _HIRAGANA + "ー" + KANJI + HANGUL
"""The first is CTC's blank."""
FIRST_ASIAN = len(_WESTERN)
SCRIPT_STARTS = (1, FIRST_ASIAN, CHARACTERS.index(KANJI))
"""Where the Western characters start, the kana, and those that Korean and Chinese cards have."""
BREAK = "\xff"
"""No class has this number, so it can separate spellings."""
_LOOK_ALIKES = dict(
    zip("へァィゥェォッャュョぁぃぅぇぉっゃゅょ一", "ヘアイウエオツヤユヨあいうえおつやゆよー", strict=True)
)


class _Spellings(dict[int, str]):
    """A table for `str.translate` that works each character out when it first comes up."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if "가" <= character <= "힣":
            character = HANGUL
        elif "一" < character <= "鿿":
            character = KANJI
        elif character not in CHARACTERS:
            character = unicodedata.normalize("NFKD", character).casefold()
        parts = (_LOOK_ALIKES.get(part, part) for part in character)
        self[code] = "".join(chr(CHARACTERS.index(part)) for part in parts if part in CHARACTERS[1:])
        return self[code]


_SPELLINGS = _Spellings({ord("\n"): BREAK})
_COSTS = {"0": 2.2, "/": 0.5, "a": 2.6, STAMP: 0.7, "ア": 3.4, KANJI: 1.5}
"""From each of these characters on: how surprising one is in a name or a number, in nats."""
_COST_TENTHS = bytes(
    round(10 * next((cost for first, cost in reversed(_COSTS.items()) if CHARACTERS.index(first) <= index), 0))
    for index in range(256)
)


def spelling(text: str) -> str:
    """Without case, accents, voicing marks, spaces and punctuation, which blur takes first. Lines end in `BREAK`."""
    return text.translate(_SPELLINGS)


@lru_cache(1 << 16)
def surprise(spelt: str) -> float:
    """Minus the log of the spelling's chance before anything is seen."""
    return sum(spelt.encode("latin-1").translate(_COST_TENTHS)) / 10

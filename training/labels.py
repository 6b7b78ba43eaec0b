"""A folder's `labels.jsonl`, which has a line for each picture."""

import json
from pathlib import Path
from typing import Any

from scanner.errors import InputError

Label = dict[str, Any]


def read_labels(folder: Path) -> list[Label]:
    """Raises InputError."""
    file = folder / "labels.jsonl"
    try:
        lines = file.read_text("utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise InputError(f"{file}: {getattr(error, 'strerror', 'not UTF-8 text')}") from None
    return [_parsed(line, f"{file}, line {number}") for number, line in enumerate(lines, 1) if line.strip()]


def _parsed(line: str, place: str) -> Label:
    try:
        label = json.loads(line)
    except ValueError as error:
        raise InputError(f"{place}: not JSON ({error})") from None
    match label:
        case {"file": str(), "objects": list()}:
            return dict(label)
    raise InputError(f'{place}: needs a "file" and a list of "objects"')

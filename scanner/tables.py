"""Reading CSV as people and their spreadsheets save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection
from itertools import islice, zip_longest

from scanner.errors import InputError

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_LINES = 50


def read_table(
    content: bytes, name: str, required: Collection[str], on_bad_row: Callable[[str], None] | None = None
) -> list[tuple[int, dict[str, str]]]:
    """Each row's line number and its stripped cells, by column name in lower_snake_case. Empty rows are left out.

    The header is the first line with all the `required` columns. A row that doesn't fit it raises InputError like
    any other fault, unless `on_bad_row` is given: that gets the message, and reading goes on.
    """
    try:
        lines = io.StringIO(content.decode("utf-8-sig"), newline=None).readlines()
    except UnicodeDecodeError:
        raise InputError(f'{name}: not UTF-8 text; save it as "CSV UTF-8"') from None
    header_line, separator, columns = _find_header(lines, name, required)
    reader = csv.reader(islice(lines, header_line, None), delimiter=separator, skipinitialspace=True, strict=True)
    rows = []
    while (line := header_line + reader.line_num + 1) <= len(lines):
        try:
            cells = [cell.replace("\N{NO-BREAK SPACE}", " ").strip() for cell in next(reader)]
        except csv.Error:
            last = header_line + reader.line_num
            fault = "a quotation mark is unclosed or out of place" + (f" (read as far as line {last})" * (last > line))
        else:
            if not any(cells[len(columns) :]):
                if any(cells):
                    pairs = zip_longest(columns, cells, fillvalue="")
                    rows.append((line, {column: cell for column, cell in pairs if column}))
                continue
            fault = f"more cells than the header has; put a value that contains {separator!r} in quotation marks"
        if on_bad_row is None:
            raise InputError(f"{name}, line {line}: {fault}")
        on_bad_row(f"{name}, line {line}: {fault}")
    return rows


def _find_header(lines: list[str], name: str, required: Collection[str]) -> tuple[int, str, list[str]]:
    """The header's line number, its separator and its columns."""
    separators, lacking = _SEPARATORS, list(required)
    for number, line in enumerate(lines[:_HEADER_WITHIN_LINES], 1):
        if declared := re.match(r'"?sep=(.)', line, re.IGNORECASE):  # Excel's way to name the separator
            separators = declared[1]
            continue
        separator = max(separators, key=line.count)
        cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True), [])
        columns = [_snake_case(cell) for cell in cells]
        lacking = min(lacking, [column for column in required if column not in columns], key=len)
        if any(columns) and not lacking:
            if repeated := [column for column, count in Counter(columns).items() if column and count > 1]:
                raise InputError(f"{name}, line {number}: more than one column is called {repeated[0]}")
            return number, separator, columns
    if not any(map(str.strip, lines)):
        raise InputError(f"{name}: empty")
    raise InputError(f"{name}: no header with the column{'s' * (len(lacking) > 1)} {', '.join(lacking)}")


def _snake_case(heading: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", heading))).lower()

"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable

# Apostrophes that were there already get one more, so that taking one off always gives the text back.
_FORMULA = re.compile(r"['\s]*[=+\-@]")


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    csv.writer(file).writerows((f"'{cell}" if _FORMULA.match(str(cell)) else cell for cell in row) for row in rows)
    return file.getvalue()


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell

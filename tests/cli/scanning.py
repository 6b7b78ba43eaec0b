"""Running `scan` on the demo deck, and reading what it gives."""

import csv
import sys

from scanner import paths

COMMAND = [sys.executable, "-m", "scanner", "scan", "--catalog", paths.DEMO_CATALOG]


def listed(file="list.csv"):
    with open(file, encoding="utf-8-sig", newline="") as rows:  # noqa: PTH123
        return {row["id"]: int(row["quantity"]) for row in csv.DictReader(rows)}


def ids(line):
    return [one["id"] for one in line["detections"]]

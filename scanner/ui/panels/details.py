"""A copy's details, as fields and in words."""

from dataclasses import asdict, astuple, replace
from functools import partial

import streamlit as st

from scanner.collection.entry import CONDITIONS, EDITIONS, FINISHES, LANGUAGES, UNLIMITED, Details, Entry
from scanner.collection.readout import WORDS, printed_in
from scanner.ui.markup import Html, tag
from scanner.ui.panels import dialogs

_CHOICES = {"finish": FINISHES, "edition": EDITIONS, "language": LANGUAGES, "condition": CONDITIONS}
NOTHING = Details(condition="")


def fields(details: Details, blank: str = "Not stated", entry: Entry | None = None) -> dict[str, str]:
    """For a dialog. Returns the values by name. An empty field says what the entry then has, or else `blank`."""
    values, columns = asdict(details), [*st.columns(2), *st.columns(2)]
    for column, (name, choices) in zip(columns, _CHOICES.items(), strict=True):
        is_fixed = name == "language" and entry is not None and entry.card.is_japanese
        options = [values[name]] if is_fixed else list(dict.fromkeys(["", *choices, values[name]]))
        unstated = (_unstated(entry, name) if entry and name in WORDS else "") or blank
        labels = {values[name] if is_fixed else "": unstated}
        values[name] = column.selectbox(
            name.capitalize(),
            options,
            options.index(values[name]),
            partial(_label, labels),
            key=dialogs.key(name),
            disabled=is_fixed,
            accept_new_options=name == "language",
        )
    values["grade"] = st.text_input("Grade", details.grade, key=dialogs.key("grade"), placeholder="Such as PSA 9")
    return {name: text or "" for name, text in values.items()}


def words(details: Details) -> str:
    return " · ".join(filter(None, astuple(details)))


def described(entry: Entry) -> Html:
    """Marks what is assumed, and what the scanner read otherwise than the owner states."""
    parts = [_marked(entry, detail) for detail in WORDS if _is_worth_saying(entry, detail)]
    parts += [tag("span", text) for text in (entry.details.condition, entry.details.grade) if text]
    return tag("span", Html(" · ".join(parts)))


def _is_worth_saying(entry: Entry, detail: str) -> bool:
    """Most cards had only an Unlimited printing."""
    if entry.value(detail) == UNLIMITED:
        return bool(entry.details.edition) or len(printed_in(entry.card, detail)) > 1
    return bool(entry.value(detail))


def _marked(entry: Entry, detail: str) -> Html:
    value, read = entry.value(detail), entry.as_read(detail)
    if entry.is_assumed(detail):
        return tag("i", f"{value} (assumed)")
    return tag("span.known", value if read in ("", value) else f"{value} (read as {read})")


def _unstated(entry: Entry, detail: str) -> str:
    bare = replace(entry, details=NOTHING)
    origin = "assumed" if bare.is_assumed(detail) else "as read" if bare.as_read(detail) else "as printed"
    return f"{bare.value(detail)} ({origin})" if bare.value(detail) else ""


def _label(labels: dict[str, str], option: str) -> str:
    return labels.get(option, option)

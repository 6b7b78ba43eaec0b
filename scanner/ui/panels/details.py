"""The fields for what only the owner can tell about a copy."""

from dataclasses import asdict, astuple

import streamlit as st

from scanner.collection.entry import CONDITIONS, EDITIONS, FINISHES, LANGUAGES, Details
from scanner.ui.panels import dialogs

_CHOICES = {"finish": FINISHES, "edition": EDITIONS, "language": LANGUAGES, "condition": CONDITIONS}
NOTHING = Details(language="", condition="")


def fields(details: Details, blank: str = "Not stated") -> dict[str, str]:
    """For a dialog. Returns the values by name. `blank` says what an empty field means."""
    values, columns = asdict(details), [*st.columns(2), *st.columns(2)]
    for column, (name, choices) in zip(columns, _CHOICES.items(), strict=True):
        options = list(dict.fromkeys(["", *choices, values[name]]))
        values[name] = column.selectbox(
            name.capitalize(),
            options,
            options.index(values[name]),
            lambda option: option or blank,
            key=dialogs.key(name),
            accept_new_options=name == "language",
        )
    values["grade"] = st.text_input("Grade", details.grade, key=dialogs.key("grade"), placeholder="Such as PSA 9")
    return {name: text or "" for name, text in values.items()}


def words(details: Details) -> str:
    return " · ".join(filter(None, astuple(details)))

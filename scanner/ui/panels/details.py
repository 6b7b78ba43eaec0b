"""The fields for what only the owner can tell about a copy."""

from dataclasses import asdict, astuple

import streamlit as st

from scanner.collection.entry import CONDITIONS, EDITIONS, FINISHES, LANGUAGES, Details

_CHOICES = {"finish": FINISHES, "edition": EDITIONS, "language": LANGUAGES, "condition": CONDITIONS}
NOTHING = Details(language="", condition="")


def fields(details: Details, key: str, blank: str = "Not stated") -> dict[str, str]:
    """The values by name. `blank` says what an empty field means."""
    values, columns = asdict(details), [*st.columns(2), *st.columns(2)]
    for column, (name, choices) in zip(columns, _CHOICES.items(), strict=True):
        options = list(dict.fromkeys(["", *choices, values[name]]))
        values[name] = column.selectbox(
            name.capitalize(),
            options,
            options.index(values[name]),
            lambda option: option or blank,
            key=f"{key}-{name}",
            accept_new_options=name == "language",
        )
    values["grade"] = st.text_input("Grade", details.grade, key=f"{key}-grade", placeholder="Such as PSA 9")
    return {name: text or "" for name, text in values.items()}


def words(details: Details) -> str:
    return " · ".join(filter(None, astuple(details)))

"""Taking the collection elsewhere, and bringing it back."""

from functools import partial

import streamlit as st

from scanner import InputError
from scanner.collection.entry import Entry
from scanner.collection.export import FORMATS, Remark
from scanner.collection.importing import read_csv
from scanner.ui import markup
from scanner.ui.album import Upload
from scanner.ui.markup import Html, counted, tag
from scanner.ui.panels import cards, upload
from scanner.ui.visitor import Visitor

_REPORT = "import-report"
_MAX_MEGABYTES = 5


def export(entries: list[Entry]) -> None:
    st.html(tag("div.summary", tag("h2", "Export")))
    made = FORMATS[st.radio("Format", list(FORMATS), label_visibility="collapsed")](entries)
    held = sum(entry.quantity for entry in entries) - _copies(made.left_out)
    st.download_button(
        f"Download {counted(held, 'card')}",
        made.content,
        made.file_name,
        key=f"download-{made.file_name}",
        type="primary",
        icon=":material/download:",
        on_click="ignore",
        disabled=not held,
    )
    for title, remarks in [("Left out", made.left_out), ("Not exact", made.inexact)]:
        if remarks:
            st.html(markup.remarks(f"{title}: {counted(_copies(remarks), 'card')}", list(map(_line, remarks))))


def import_csv(visitor: Visitor) -> None:
    st.html(tag("div.summary", tag("h2", "Import")))
    upload.show("Add the rows of a Card Scanner CSV", "import", partial(_import, visitor), _MAX_MEGABYTES)
    for report in st.session_state.pop(_REPORT, []):
        st.html(report)


def _import(visitor: Visitor, uploads: list[Upload]) -> None:
    st.session_state[_REPORT] = [_import_one(visitor, one) for one in uploads]


def _import_one(visitor: Visitor, file: Upload) -> Html:
    try:
        read = read_csv(file.content, file.name, visitor.full_scanner.catalog)
    except InputError as error:
        return markup.problem(str(error))
    visitor.collection.add(read.entries)
    return tag(
        "div",
        tag("p.done", f"{file.name}: added {counted(sum(entry.quantity for entry in read.entries), 'card')}."),
        markup.remarks("Rows that couldn't be read", read.problems),
        markup.remarks("Added as written", read.unknown),
    )


def _copies(remarks: list[Remark]) -> int:
    return sum(remark.entry.quantity for remark in remarks)


def _line(remark: Remark) -> str:
    return f"{cards.line(remark.entry)}: {remark.reason}"

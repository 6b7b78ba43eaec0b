"""How many Pokémon cards can't be recognised yet, and the update that fetches them."""

import streamlit as st

from scanner.catalog.update import Update
from scanner.ui import hosting, markup
from scanner.ui.markup import counted, tag
from scanner.ui.updater import Updater
from scanner.ui.visitor import Visitor

_UPDATER = Updater()


def show(visitor: Visitor, in_full: bool = False) -> None:
    """`in_full` shows it even with no card missing, since new sets come out, and lists the cards that were skipped."""
    updater, shelf = _UPDATER, visitor.shelf
    was_running = updater.is_running

    @st.fragment(run_every=1 if was_running else None)
    def notice() -> None:
        if updater.is_running != was_running:
            st.rerun()  # to start or stop refreshing, and to load the new catalogue
        with st.container(key="update", border=in_full):
            if was_running:
                _progress(*updater.progress)
            else:
                _offer(visitor, updater, in_full)

    with st.container():
        if in_full or was_running or (shelf.default.catalog.missing and not (shelf.other.is_used or visitor.is_live)):
            notice()


def _progress(done: int, total: int) -> None:
    doing = f"Fetching card {done + 1:,} of {total:,}" if done < total else "Saving" if total else "Asking TCGdex"
    st.progress(done / total if total else 0, f"{doing}… You can go on scanning.")


def _offer(visitor: Visitor, updater: Updater, in_full: bool) -> None:
    default, is_public = visitor.shelf.default, hosting.is_public()
    missing = default.catalog.missing
    state = f"{counted(missing, 'card')} can't be recognised yet." if missing else "Every listed card has a picture."
    cure = "Only this site's owner can update the catalogue." if is_public else "An update fetches cards from TCGdex."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(tag("p.facts", tag("b", state), f" {cure}"))
        if not is_public:
            st.button("Update catalogue", icon=":material/download:", on_click=updater.start, args=(default.hasher,))
    if updater.problem:
        st.html(markup.problem(updater.problem))
    if update := updater.result:
        st.html(tag("p.done", _outcome(update)))
        if in_full and (passed := update.skipped | update.failed):
            st.html(markup.remarks("Skipped", [f"{card_id}: {why}" for card_id, why in sorted(passed.items())]))


def _outcome(update: Update) -> str:
    skipped = f" {len(update.skipped):,} had no usable picture." if update.skipped else ""
    failed = f" {len(update.failed):,} failed to arrive: update again to retry." if update.failed else ""
    return f"The update added {counted(update.hashed, 'card')}.{skipped}{failed}"

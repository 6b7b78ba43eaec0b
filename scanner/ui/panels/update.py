"""The update that fetches Pokémon cards and their pictures."""

import streamlit as st

from scanner import files, paths
from scanner.catalog.update import Update
from scanner.ui import hosting, markup
from scanner.ui.markup import counted, tag
from scanner.ui.updater import Updater
from scanner.ui.visitor import Visitor

_UPDATER = Updater()


def show(visitor: Visitor, in_full: bool = False) -> None:
    """`in_full` always shows it, with the number of cards that have no picture and those that were skipped."""
    updater = _UPDATER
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
        if in_full or was_running or _is_worth_offering(visitor, updater):
            notice()


def _is_worth_offering(visitor: Visitor, updater: Updater) -> bool:
    """Only until the first update, since TCGdex has no picture of the cards that are left without one."""
    if hosting.is_public() or visitor.shelf.other.is_used or visitor.is_live:
        return False
    return bool(updater.problem) or not (updater.result or files.exists(paths.user_additions()))


def _progress(done: int, total: int) -> None:
    doing = f"Fetching card {done + 1:,} of {total:,}" if done < total else "Saving" if total else "Asking TCGdex"
    st.progress(done / total if total else 0, f"{doing}… You can go on scanning.")


def _offer(visitor: Visitor, updater: Updater, in_full: bool) -> None:
    default, is_public = visitor.shelf.default, hosting.is_public()
    state = _state(default.catalog.missing) if in_full else "Cards are easier to name with their pictures."
    cure = "An update fetches pictures and new cards from TCGdex."
    if is_public:
        cure = "Only this site's owner can update the catalogue."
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


def _state(missing: int) -> str:
    if not missing:
        return "Every listed card has a picture."
    return f"No picture of {counted(missing, 'card')}. Such a card is named by its print, which needs a clearer photo."


def _outcome(update: Update) -> str:
    skipped = f" {len(update.skipped):,} had no usable picture." if update.skipped else ""
    failed = f" {len(update.failed):,} failed to arrive: update again to retry." if update.failed else ""
    if update.failed_lists:
        failed += f" The lists in {', '.join(update.failed_lists)} failed to arrive: update again to retry."
    completed = f" {counted(update.completed, 'listed card')} gained facts." if update.completed else ""
    hashed = f" It fetched {counted(update.hashed, 'picture')}." if update.hashed else ""
    return f"The update added {counted(update.new, 'card')}.{hashed}{completed}{skipped}{failed}"

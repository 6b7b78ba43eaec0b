"""Uploaded videos."""

import streamlit as st

from scanner import Scan
from scanner.collection.collection import Collection
from scanner.collection.entry import Entry
from scanner.ui import markup, session
from scanner.ui.cards.reel import MAX_MINUTES, CardVideo
from scanner.ui.markup import counted, tag
from scanner.ui.pages import catalog
from scanner.ui.panels import cards, controls, heading, progress, tray, update, upload
from scanner.ui.visitor import Visitor


def page() -> st.Page:
    return st.Page(_show, title="Video", icon=":material/movie:", url_path="video")


def _show() -> None:
    visitor = session.visitor()
    heading.show("Scan a video", "Film yourself going through a stack, and each card counts once.")
    controls.show(visitor, is_scanning=bool(visitor.reel.current))
    upload.show(
        f"Add a video of up to {MAX_MINUTES} minutes",
        "videos",
        lambda uploads: visitor.reel.add(uploads, visitor.scanner, visitor.threshold),
    )
    progress.scan_waiting(visitor.reel, lambda video: counted(len(video.counted), "card"))
    _results(visitor)
    update.show(visitor)


@st.fragment(key=controls.RESULTS)
def _results(visitor: Visitor) -> None:
    with st.container():
        tray.show(visitor)
    if not visitor.reel.videos:
        st.html(
            markup.empty_state(
                "No video yet",
                "Add one above: MP4, MOV, WebM, MKV, AVI or GIF. Set the threshold and the sets first.",
                "Hold each card still for a moment, or lay one on another.",
                "Leave a second's gap before another copy of the same card.",
            )
        )
    for place, video in enumerate(visitor.reel.videos):
        _video(video, f"video-{place}", visitor)


def _video(video: CardVideo, key: str, visitor: Visitor) -> None:
    scan = Scan(tuple(video.counted.values()), (0, 0), 0, {})
    st.html(cards.summary(video.name, scan))
    if video.problem:
        st.html(markup.problem(video.problem))
    if video.counted or not video.problem:
        unread = f" {counted(video.counter.unread, 'card')} got no match." if video.counter.unread else None
        verb = "Found" if video.is_repeat else "Counted"
        st.html(tag("p.facts", f"{verb} {counted(len(video.counted), 'card')}.", unread))
    if video.is_repeat:
        _offer_to_replace(video, key, visitor.collection)
    catalog.link_for_unread(video.counter.unread_sights.values())
    cards.show(scan, key, visitor.shelf.picture_uri)


def _offer_to_replace(video: CardVideo, key: str, collection: Collection) -> None:
    def replace() -> None:
        collection.replace_count(video.id, video.counted.values())
        controls.redraw()

    plan = collection.planned_recount(video.id, video.counted.values())
    if not (video.counted and (plan.added or plan.removed or plan.settled)):
        outcome = "The collection has these cards, each once." if video.counted else "That count stays."
        st.html(tag("p.facts", f"This video was counted before. {outcome}"))
        return
    added = [Entry(one.candidates[0].card) for one in plan.added]
    settles = f"It settles {counted(len(plan.settled), 'card')} that waited for review." if plan.settled else None
    st.html(
        tag(
            "div",
            tag(
                "p.facts",
                "This video was counted before, so it added nothing. This count can replace that one. ",
                settles,
            ),
            cards.remarks("It adds", added),
            cards.remarks("It removes", plan.removed),
        )
    )
    st.button("Replace the earlier count", key=f"replace-{key}", icon=":material/swap_horiz:", on_click=replace)

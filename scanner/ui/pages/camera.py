"""The first screen: the live camera."""

import streamlit as st

from scanner.ui import markup, session
from scanner.ui.pages import catalog, photos
from scanner.ui.panels import cards, controls, heading, speed, tray, update, webcam
from scanner.ui.visitor import Visitor

TITLE = "Camera"
_REFRESH_SECONDS = 0.5


def page() -> st.Page:
    return st.Page(_show, title=TITLE, icon=":material/videocam:", url_path="camera", default=True)


def _show() -> None:
    visitor = session.visitor()
    with heading.show("Show a card, get its name", "Start the camera and hold up your Pokémon cards."):
        # Links, because a late refresh of the live panel that lands after `st.switch_page` blanks the browser's page.
        photos.sample_link()
        st.page_link(photos.page(), label="Scan photos", icon=":material/upload:")
    controls.show(visitor)

    video, side = st.columns([6, 5], gap="medium")
    with video:
        webcam.show(visitor)
        under_video = st.empty()
        update.show(visitor)

    @st.fragment(key=controls.RESULTS, run_every=_REFRESH_SECONDS if visitor.is_live else None)
    def results() -> None:
        under_video.html(_status(visitor))
        with st.container():  # always one element, so that the cards keep their place
            tray.show(visitor)
        _cards(visitor)

    with side:
        results()


def _status(visitor: Visitor) -> markup.Html:
    feed = visitor.feed
    if feed and (problem := feed.problem):
        return markup.problem(problem)
    if feed and feed.is_running and (reading := feed.reading):
        return speed.panel(reading.scan.size_wh, reading.ms, reading.stage_ms, reading.fps)
    searched = markup.counted(len(visitor.scanner.catalog.hashed_rows), "card")
    return markup.tag("p.facts", f"Searching {searched}. The video isn't saved.")


def _cards(visitor: Visitor) -> None:
    reading = visitor.feed.reading if visitor.feed else None
    if reading and reading.last_sight and reading.scanner is visitor.scanner:
        scan = reading.last_sight.at(visitor.threshold)
        st.html(cards.summary("In view" if visitor.is_live and reading.scan.detections else "Last seen", scan))
        cards.show(scan, "live", visitor.shelf.picture_uri)
        catalog.link_for_unread(scan.detections)
    elif visitor.is_live:
        st.html(
            markup.empty_state(
                "Looking for cards…" if reading else "Connecting to the camera…",
                "Any way up will do, in a sleeve or out.",
                "Keep the whole card in the picture, and out of glare.",
            )
        )
    else:
        st.html(
            markup.empty_state(
                "Your cards will appear here",
                "Press Start camera, and let the browser use it.",
                "Each card gets its name and its set, and goes into your collection.",
                "No cards at hand? Try a sample, or print the demo deck.",
            )
        )

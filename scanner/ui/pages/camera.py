"""The first screen: the live camera."""

import streamlit as st

from scanner.ui import markup, pictures, session
from scanner.ui.pages import catalog, photos
from scanner.ui.panels import cards, controls, heading, searched, tray, update, webcam
from scanner.ui.visitor import Visitor


def page() -> st.Page:
    return st.Page(_show, title="Camera", icon=":material/videocam:", url_path="camera", default=True)


def _show() -> None:
    visitor = session.visitor()
    with heading.show("Show a card, get its name", "Start the camera and hold up your Pokémon cards."):
        # Links, because a late refresh of the live panel that lands after `st.switch_page` blanks the browser's page.
        photos.sample_link()
        st.page_link(photos.page(), label="Scan photos", icon=":material/upload:")
    controls.show(visitor)

    def results() -> None:
        with st.container():  # always one element, so that the cards keep their place
            tray.show(visitor)
        _cards(visitor)

    def about() -> str:
        return searched.sentence(visitor.scanner.catalog)

    hand = [pictures.demo_thumbnail(card_id) for card_id in ("demo-2", "demo-1", "demo-3")]
    with webcam.show(visitor.camera, results, hand, about):
        update.show(visitor)


def _cards(visitor: Visitor) -> None:
    reading = visitor.camera.feed.reading if visitor.camera.feed else None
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

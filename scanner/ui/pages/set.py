"""The game SET: reading a table, and hints at its sets."""

import streamlit as st

from scanner.finders.set import SAMPLE, SetCard
from scanner.ui import markup, pictures, session
from scanner.ui.album import Upload
from scanner.ui.finders.set import TITLE, Hint, SetGame, SetPhoto
from scanner.ui.markup import counted, tag
from scanner.ui.panels import figure, gallery, heading, paging, set_cards, set_hints, source, speed, upload, webcam
from scanner.ui.panels.source import Source
from scanner.vision.arrays import Pixels
from scanner.vision.drawing import PLAIN_RGB

_A_SET = ("1-red-solid-diamond", "2-green-striped-squiggle", "3-purple-open-oval")
_ADVICE = "Show the table from above, with each card whole and out of glare."


def page() -> st.Page:
    return st.Page(_show, title=TITLE, icon=":material/category:", url_path="set")


def _show() -> None:
    game = session.visitor().set_game
    actions = heading.show("See every set", "Photograph a game of SET, and get a hint or the whole answer.")
    with actions:
        st.button("Try a sample", icon=":material/auto_awesome:", on_click=_add_sample, args=(game,))
    if source.choose(game.camera, Source.PHOTO, Source.CAMERA) is Source.CAMERA:
        _live(game)
        return
    album = game.album
    upload.show("Add a photo of the table", "tables", album.add)
    gallery.scan_waiting(album, lambda: album.open_next(SetPhoto))
    with actions:
        gallery.offer_to_clear(album)
    if not album.photos:
        steps = f"Add a photo above: {gallery.FORMATS}.", _ADVICE, "No cards at hand? Try a sample."
        st.html(markup.empty_state("No table yet", *steps))
    for photo in paging.one_page(album.photos, 1, f"tables-{album.batches}"):
        _photo(photo)


def _add_sample(game: SetGame) -> None:
    _add(game, [Upload("Sample: a game of SET", SAMPLE.read_bytes())])


def _add(game: SetGame, uploads: list[Upload]) -> None:
    game.album.add(uploads)
    source.turn_to_photos(game.camera)


@st.fragment
def _photo(photo: SetPhoto) -> None:
    table = photo.table
    st.html(markup.summary(photo.upload.name, markup.chip(counted(len(table.readings), "card"), PLAIN_RGB)))
    picture, side = st.columns([6, 5], gap="medium")
    with side:
        if table.readings:
            hint = set_hints.show(table, photo.upload.digest)
        else:
            hint = Hint()
            st.html(markup.empty_state("No SET cards found", _ADVICE))
    hinted = [table.readings[index].corners for index in table.given_away(hint)]
    picture.html(figure.marked(photo.uri, photo.size_wh, "The table", table.markings(hint), hinted))
    picture.html(speed.panel(photo.size_wh, photo.ms, {}))
    if table.readings:
        st.html(markup.summary("How each card was read"))
        set_cards.correctable(photo)


def _live(game: SetGame) -> None:
    camera = game.camera

    def results() -> None:
        if not (camera.feed and camera.feed.last_sight):
            st.html(markup.empty_state("Looking for SET cards…" if camera.is_live else "Start the camera", _ADVICE))
            return
        table, frame_rgb = camera.feed.last_sight
        title = "In view" if camera.is_live and camera.feed.is_in_view else "Last seen"
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(markup.summary(title, markup.chip(counted(len(table.readings), "card"), PLAIN_RGB)))
            st.button("Freeze to correct", icon=":material/pause:", on_click=_freeze, args=(game, frame_rgb))
        game.live_hint = set_hints.show(table, "live")
        st.html(tag("div.readings", *(set_cards.tile(table, index) for index in range(len(table.readings)))))

    webcam.show(camera, results, [set_cards.drawing_uri(SetCard.from_id(card_id)) for card_id in _A_SET])


def _freeze(game: SetGame, frame_rgb: Pixels) -> None:
    _add(game, [Upload("From the camera", pictures.jpeg(frame_rgb, quality=97))])

"""Where's Waldo, with hints that don't spoil the game."""

from dataclasses import replace
from enum import StrEnum

import numpy as np
import streamlit as st

from scanner.finders.results import Finding
from scanner.finders.waldo import DEFAULT_MIN_SCORE, SURE_SCORE, hints
from scanner.ui import markup, pictures, session
from scanner.ui.finders.waldo import Puzzle, characters
from scanner.ui.markup import Html, tag
from scanner.ui.panels import figure, gallery, heading, paging, speed, upload
from scanner.vision import quads
from scanner.vision.drawing import PLAIN_RGB, SURE_RGB, UNSURE_RGB, Marking

_CLOSE_UP_SIDE = 1400
_MARGIN = 0.25
"""Of a figure's size, between it and its outline."""


class _Step(StrEnum):
    NONE = "No hint"
    TILE = "Which tile"
    CLOSER = "Closer"
    REVEAL = "Reveal"


def page() -> st.Page:
    return st.Page(_show, title="Waldo", icon=":material/person_search:", url_path="waldo")


def _show() -> None:
    album = session.visitor().puzzles
    actions = heading.show("Where's Waldo?", "Photograph the page, and ask for as little help as you like.")
    upload.show("Add a photo of the puzzle", "puzzles", album.add)
    gallery.scan_waiting(album, lambda: album.open_next(Puzzle))
    with actions:
        gallery.offer_to_clear(album)
    if not album.photos:
        st.html(
            markup.empty_state(
                "No puzzle yet",
                f"Add a photo above: {gallery.FORMATS}.",
                "Fill the picture with the page, as flat and as sharp as you can.",
                "Nothing is given away until you ask.",
            )
        )
    for puzzle in paging.one_page(album.photos, 1, f"puzzles-{album.batches}"):
        _puzzle(puzzle)


@st.fragment
def _puzzle(puzzle: Puzzle) -> None:
    st.html(markup.summary(puzzle.upload.name))
    side, picture = st.columns([4, 7], gap="medium")
    with side:
        names, digest = characters(), puzzle.upload.digest
        character = st.segmented_control(
            "Look for", names, default=names[0], required=True, format_func=str.title, key="character", width="stretch"
        )
        guesses, key = puzzle.guesses(character), f"guess-{digest}-{character}"
        turn = st.session_state.setdefault(key, 0)
        if not guesses:
            st.html(markup.empty_state(f"No sign of {character.title()}", "Try a sharper or closer photo."))
            picture.html(figure.marked(puzzle.uri, puzzle.size_wh, "The puzzle"))
            return
        guess = guesses[turn % len(guesses)]
        first = _Step.TILE if turn else _Step.NONE  # so that the next guess isn't revealed at once
        step = st.segmented_control(
            "Hint", list(_Step), default=first, required=True, key=f"{key}-{turn}", width="stretch"
        )
        st.html(_words(puzzle, guess, _Step(step), f"Guess {turn % len(guesses) + 1} of {len(guesses)}"))
        if len(guesses) > 1:
            st.button(
                "Next guess", icon=":material/skip_next:", on_click=st.session_state.update, args=({key: turn + 1},)
            )
    picture.html(_view(puzzle, guess, _Step(step)))
    picture.html(speed.panel(puzzle.size_wh, puzzle.found.ms, {}))


def _words(puzzle: Puzzle, guess: Finding, step: _Step, which: str) -> Html:
    name, hint = guess.id.title(), hints(guess, puzzle.size_wh)
    is_ = "is" if guess.score >= SURE_SCORE else "may be"
    title = {
        _Step.NONE: f"{name} {is_} on this page",
        _Step.TILE: f"{name} {is_} in tile {hint.tile}",
        _Step.CLOSER: f"{name} {is_} in this close-up of tile {hint.tile}",
        _Step.REVEAL: f"This {is_} {name}",
    }[step]
    parts = [tag("strong", title), tag("p.facts", which), _doubt(guess)]
    if step is _Step.REVEAL:
        zoom = quads.box(*hint.zoom)
        parts.append(figure.marked(puzzle.uri, puzzle.size_wh, "The place on the page", [_outline(guess)], [zoom]))
    return tag("div.hint", *parts, role="status")


def _doubt(guess: Finding) -> Html | None:
    if guess.score >= SURE_SCORE:
        return None
    if guess.score >= DEFAULT_MIN_SCORE:
        return tag("p.note", "Not sure: this could be a look-alike.")
    return tag("p.note", "Not sure at all: this is only a weak guess. A sharper or closer photo may help.")


def _view(puzzle: Puzzle, guess: Finding, step: _Step) -> Html:
    hint = hints(guess, puzzle.size_wh)
    if step is _Step.NONE:
        return figure.marked(puzzle.uri, puzzle.size_wh, "The puzzle")
    if step is _Step.TILE:
        grid = [Marking(quads.box(*box), str(number), PLAIN_RGB) for number, box in enumerate(hint.tiles, 1)]
        return tag(
            "div.grid", figure.marked(puzzle.uri, puzzle.size_wh, "The puzzle", grid, [quads.box(*hint.tile_box)])
        )
    outline = _outline(guess)
    corners = quads.box(*hint.zoom) if step is _Step.REVEAL else np.vstack([quads.box(*hint.tile_box), guess.corners])
    start, end = corners.min(0).clip(0).astype(int), np.ceil(corners.max(0)).astype(int)
    close_up = puzzle.upload.pixels()[start[1] : end[1], start[0] : end[0]]
    height, width = close_up.shape[:2]
    marks = [replace(outline, corners=outline.corners - start)] if step is _Step.REVEAL else []
    uri = pictures.jpeg_uri(pictures.shrunk(close_up.copy(), _CLOSE_UP_SIDE))
    return figure.marked(uri, (width, height), "A close-up", marks, [one.corners for one in marks])


def _outline(guess: Finding) -> Marking:
    around = quads.locate(guess.corners, quads.box(-_MARGIN, -_MARGIN, 1 + _MARGIN, 1 + _MARGIN))
    return Marking(around, "", SURE_RGB if guess.score >= SURE_SCORE else UNSURE_RGB)

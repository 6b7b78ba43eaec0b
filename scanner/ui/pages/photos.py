"""Uploaded photos and the samples."""

import streamlit as st

from scanner import Scan, paths
from scanner.cards.annotation import annotate
from scanner.collection.collection import Collection
from scanner.ui import markup, pictures, session
from scanner.ui.album import Upload
from scanner.ui.cards.album import CardPhoto
from scanner.ui.pages import catalog
from scanner.ui.panels import cards, controls, gallery, heading, paging, speed, tray, update, upload
from scanner.ui.visitor import Visitor

_PHOTOS_A_PAGE = 4
_SAMPLES = {"Sample: cards on a table": "table.jpg", "Sample: a binder page": "binder.jpg"}


def page() -> st.Page:
    return st.Page(_show, title="Photos", icon=":material/photo_library:", url_path="photos")


def sample_link() -> None:
    st.page_link(page(), label="Try a sample", icon=":material/auto_awesome:", query_params={"sample": "1"})


def _show() -> None:
    visitor = session.visitor()
    album = visitor.album
    if "sample" in st.query_params:
        album.add(Upload(name, (paths.DEMO / file).read_bytes(), is_sample=True) for name, file in _SAMPLES.items())
        del st.query_params["sample"]
    with heading.show("Scan photos", "One card, a binder page or a whole table."):
        sample_link()
        clear_place = st.empty()
    controls.show(visitor, is_scanning=bool(album.waiting))
    upload.show("Add one photo or many", "photos", album.add)
    gallery.scan_waiting(album, lambda: album.scan_next(visitor.scanner, visitor.threshold))
    _results(visitor)
    update.show(visitor)
    with clear_place:
        gallery.offer_to_clear(album)


@st.fragment(key=controls.RESULTS)
def _results(visitor: Visitor) -> None:
    album = visitor.album
    with st.container():
        tray.show(visitor)
    if not album.photos:
        st.html(
            markup.empty_state(
                "No photos yet",
                f"Add some above: {gallery.FORMATS}.",
                "Cards may lie at any angle, in sleeves or overlapping.",
                "Nothing to upload? Try a sample.",
            )
        )
    for photo in paging.one_page(album.photos, _PHOTOS_A_PAGE, f"batch-{album.batches}"):
        _photo(photo, visitor)


def _photo(photo: CardPhoto, visitor: Visitor) -> None:
    with st.container(key=f"photo-{photo.upload.digest}"):
        with st.spinner("Searching the chosen sets…"):
            scan = photo.scan(visitor.scanner).at(visitor.threshold)
        st.html(cards.summary(photo.upload.name, scan))
        picture, side = st.columns([6, 5], gap="medium")
        marked = pictures.jpeg_uri(annotate(photo.display_copy(), scan))
        picture.html(markup.tag("img.photo", src=marked, alt="The photo, with each card outlined and named"))
        picture.html(speed.panel(scan.size_wh, scan.ms, scan.stage_ms))
        with side:
            if scan.detections:
                _offer_uncounted(photo, scan, visitor.collection)
                cards.show(scan, photo.upload.digest, visitor.shelf.picture_uri)
                catalog.link_for_unread(scan.detections)
            else:
                st.html(markup.empty_state("No cards found", "Show each card whole, in focus and in good light."))


def _offer_uncounted(photo: CardPhoto, scan: Scan, collection: Collection) -> None:
    """A sample's cards, and those that got their name after the upload."""

    def add() -> None:
        collection.add_missing(photo.id, scan.detections)
        controls.redraw()

    if photo.is_repeat:
        st.html(markup.tag("p.facts", "This photo was counted before, so it added nothing."))
    if missing := collection.missing(photo.id, scan.detections):
        label = f"Add {markup.counted(len(missing), 'card')} to the collection"
        st.button(label, key=f"add-{photo.upload.digest}", icon=":material/add:", on_click=add)

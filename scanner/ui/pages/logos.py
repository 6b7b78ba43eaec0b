"""Finding logos from one example of each."""

from collections.abc import Iterable, Mapping
from functools import partial

import streamlit as st

from scanner.finders.logos import SAMPLE, SAMPLE_EXEMPLARS
from scanner.finders.results import Finding
from scanner.ui import markup, session
from scanner.ui.album import Upload
from scanner.ui.finders.logos import MAX_MINUTES, TITLE, LogoPhoto, LogoSearch, markings
from scanner.ui.markup import Html, counted, tag
from scanner.ui.panels import exemplars, figure, gallery, heading, paging, progress, source, speed, upload, webcam
from scanner.ui.panels.source import Source
from scanner.vision.drawing import SURE_RGB

_PHOTOS_A_PAGE = 4
_NO_EXEMPLARS = markup.empty_state(
    "No logo to look for yet",
    "Add a picture of one above, such as acme.png. A transparent background works.",
    "Or add a photo, and crop the logo from it.",
    "Nothing to upload? Try a sample.",
)


def page() -> st.Page:
    return st.Page(_show, title=TITLE, icon=":material/verified:", url_path="logos")


def _show() -> None:
    search = session.visitor().logos
    actions = heading.show("Find a logo", "Give one picture of it, and see wherever it appears.")
    with actions:
        st.button("Try a sample", icon=":material/auto_awesome:", on_click=_add_sample, args=(search,))
    exemplars.show(search)
    match source.choose(search.camera, *Source):
        case Source.PHOTO:
            _photos(search)
            with actions:
                gallery.offer_to_clear(search.album)
        case Source.VIDEO:
            _video(search)
        case Source.CAMERA:
            _live(search)


def _add_sample(search: LogoSearch) -> None:
    search.add_files(Upload(file.name, file.read_bytes()) for file in sorted(SAMPLE_EXEMPLARS.glob("*.png")))
    search.album.add([Upload("Sample: a street", SAMPLE.read_bytes())])
    source.turn_to_photos(search.camera)


def _photos(search: LogoSearch) -> None:
    album = search.album
    upload.show("Add one photo or many", "logo-photos", album.add)
    gallery.scan_waiting(album, lambda: album.open_next(partial(LogoPhoto, finder=search.finder)))
    if not album.photos:
        no_photos = markup.empty_state("No photos yet", f"Add some above: {gallery.FORMATS}.")
        st.html(no_photos if search.finder else _NO_EXEMPLARS)
    for photo in paging.one_page(album.photos, _PHOTOS_A_PAGE, f"logo-photos-{album.batches}"):
        with st.container(key=f"photo-{photo.upload.digest}"):
            _photo(photo, search)


def _photo(photo: LogoPhoto, search: LogoSearch) -> None:
    found = photo.find(search.finder, search.threshold) if search.finder else None
    logos = found.detections if found else ()
    chip = markup.chip(counted(len(logos), "logo"), SURE_RGB) if logos else None
    st.html(markup.summary(photo.upload.name, chip))
    picture, side = st.columns([6, 5], gap="medium")
    picture.html(figure.marked(photo.uri, photo.size_wh, "The photo", markings(logos)))
    if found:
        picture.html(speed.panel(photo.size_wh, found.ms, {}))
    nothing = markup.empty_state(
        "None of these logos found", "Lower the threshold, or add an exemplar that is more like it."
    )
    side.html(_scores(logos, search) if logos else nothing if found else _NO_EXEMPLARS)
    if side.button("Crop a logo from this photo", icon=":material/crop:", key=f"crop-{photo.upload.digest}"):
        exemplars.crop_from(photo, search)


def _video(search: LogoSearch) -> None:
    reel = search.reel
    if search.finder:
        label = f"Add a video of up to {MAX_MINUTES} minutes. Set the threshold first."
        upload.show(label, "logo-video", lambda uploads: search.scan_video(*uploads), many=False)
    progress.scan_waiting(reel, lambda video: counted(len(video.seconds_on_screen), "brand"))
    if not reel.videos:
        steps = (
            "Add one above: MP4, MOV, WebM, MKV or AVI.",
            "You get it back marked, with each brand's time on screen.",
        )
        st.html(markup.empty_state("No video yet", *steps) if search.finder else _NO_EXEMPLARS)
    for video in reel.videos:
        st.html(markup.summary(video.name))
        if video.problem:
            st.html(markup.problem(video.problem))
        if video.marked_mp4:
            player, side = st.columns([6, 5], gap="medium")
            player.video(video.marked_mp4)
            side.html(_times(video.seconds_on_screen, search, video.seconds))
            side.download_button(
                "Download marked video",
                video.marked_mp4,
                "logos.mp4",
                "video/mp4",
                icon=":material/download:",
                on_click="ignore",
            )


def _live(search: LogoSearch) -> None:
    camera = search.camera

    def results() -> None:
        if not search.finder:
            st.html(_NO_EXEMPLARS)
        elif feed := camera.feed:
            in_view = feed.in_view if camera.is_live else ()
            st.html(_times(feed.seconds_on_screen, search))
            st.html(tag("div", markup.summary("In view"), _scores(in_view, search)) if in_view else tag("div"))
        else:
            st.html(markup.empty_state("Start the camera", "Each logo is outlined, and its time on screen adds up."))

    webcam.show(camera, results)


def _scores(logos: Iterable[Finding], search: LogoSearch) -> Html:
    return tag("ul.brands", *(_row(one.id, one.score, f"{one.score:.2f}", search) for one in logos))


def _times(seconds_on_screen: Mapping[str, float], search: LogoSearch, whole: float = 0) -> Html:
    """The bars are shares of `whole`, or else of the longest time."""
    whole = max([whole, *seconds_on_screen.values()]) or 1
    longest_first = sorted(seconds_on_screen.items(), key=lambda pair: -pair[1])
    rows = [_row(brand, seconds / whole, f"{seconds:.1f} s", search) for brand, seconds in longest_first]
    listing = tag("ul.brands", *rows) if rows else tag("p.facts", "None of these logos has been seen.")
    return tag("div.times", markup.summary("Time on screen"), listing)


def _row(brand: str, share: float, value: str, search: LogoSearch) -> Html:
    uri = next((one.uri for one in search.exemplars if one.brand == brand), None)
    return tag(
        "li",
        exemplars.caption(brand, uri),
        tag("span.bar", tag("span.fill", style=f"width:{share:.1%}")),
        tag("span.bits", value),
    )

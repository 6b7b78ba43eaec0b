from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from scanner.finders.logos import RECOGNISERS, SAMPLE, SAMPLE_EXEMPLARS, LogoFinder, read_exemplars
from scanner.vision.photos import read_photo
from scanner.vision.video import VideoWriter
from tests.filming import film, save_video


@pytest.fixture
def logos(command):
    return lambda *arguments, **status: command("logos", "--exemplars", SAMPLE_EXEMPLARS, *arguments, **status)


def test_the_table_and_the_json_list_what_the_library_finds(logos):
    found = LogoFinder(read_exemplars(SAMPLE_EXEMPLARS)).find(SAMPLE).detections
    [line] = logos(SAMPLE, "--json")
    assert found and line["detections"] == [one.to_json() for one in found]
    assert [row.split()[1] for row in logos(SAMPLE).out.splitlines()[2:]] == [one.id for one in found]


def test_it_says_when_there_is_none(logos):
    assert logos(SAMPLE, "--min-score", "1").out == f"{SAMPLE}: none of these logos\n"


@pytest.mark.parametrize("recogniser", RECOGNISERS)
def test_a_whole_image_is_one_logo(logos, recogniser):
    [line] = logos(
        SAMPLE_EXEMPLARS / "zuvo.png", "--whole-image", "--recogniser", recogniser, "--json", "--min-score", 0
    )
    best, (height, width, _) = line["detections"][0], read_photo(SAMPLE_EXEMPLARS / "zuvo.png").shape
    assert (best["id"], best["corners"][2]) == ("zuvo", [width, height])


def test_the_options_change_the_scores(logos):
    def scores(*options):
        return tuple(one["score"] for one in logos(SAMPLE, "--json", "--min-score", 0, *options)[0]["detections"])

    outcomes = [scores("--no-augment"), *(scores("--recogniser", name) for name in RECOGNISERS)]
    assert len(set(outcomes)) == len(outcomes)


def test_a_video_gives_each_brands_time_on_screen(logos):
    street = read_photo(SAMPLE)
    save_video("clip.mp4", film((0.1, np.zeros_like(street)), (0.3, street), (0.1, np.zeros_like(street))))
    *_, middle, last = logos("clip.mp4", "--json")
    brands = {one["id"] for one in middle["detections"]}
    assert len(brands) > 1 and "track" in middle["detections"][0]
    assert last["seconds_on_screen"] == dict.fromkeys(brands, 0.3)
    arrivals, times = logos("clip.mp4").out.split("Time on screen:\n")
    assert {tuple(row.split()[:3]) for row in arrivals.splitlines()[2:]} == {("0.1", "s", name) for name in brands}
    assert {tuple(row.split()) for row in times.splitlines()} == {("0.3", "s", name) for name in brands}


def test_a_held_frame_counts_for_as_long_as_it_is_shown(logos, tmp_path):
    street = read_photo(SAMPLE)
    with closing(VideoWriter(tmp_path / "slides.mp4")) as writer:
        for seconds, frame_rgb in ((0, street), (8, np.zeros_like(street)), (8.1, np.zeros_like(street))):
            writer.write(frame_rgb, seconds)
    assert logos("slides.mp4", "--json")[-1]["seconds_on_screen"]["zuvo"] == 8


@pytest.mark.parametrize("ink", ["black", "white"])
def test_a_logo_on_a_transparent_ground_is_found(command, tmp_path, ink):
    shape = Image.open(SAMPLE_EXEMPLARS / "kestrel.png").getchannel("A")
    logo = Image.new("RGBA", shape.size, ink)
    logo.putalpha(shape)
    logo.save(tmp_path / "acme.png")
    [line] = command("logos", "acme.png", "--exemplars", tmp_path, "--whole-image", "--json")
    assert [one["id"] for one in line["detections"]] == ["acme"]


@pytest.mark.parametrize(
    ("folder", "cause"), [("missing", "No such"), ("empty", "no pictures"), ("bad", "acme.png: damaged")]
)
def test_bad_exemplars_get_one_line(command, tmp_path, folder, cause):
    for name in ("empty", "bad"):
        (tmp_path / name).mkdir()
    (tmp_path / "bad/acme.png").write_text("hello")
    output = command("logos", SAMPLE, "--exemplars", folder, status=1)
    assert (output.out, output.err.count("\n"), cause in output.err) == ("", 1, True)

"""What `set`, `waldo` and `logos` do alike."""

import pickle

import numpy as np
import pytest
from PIL import Image

from scanner.cli import batch, main
from scanner.cli.findings import Arrivals
from scanner.finders import logos
from scanner.finders.results import Finding
from scanner.finders.set import SAMPLE
from scanner.vision import quads
from scanner.vision.photos import read_photo
from scanner.vision.video import read_video
from tests.filming import save_video

each_command = pytest.mark.parametrize(
    "name", [["set"], ["waldo"], ["logos", "--exemplars", logos.SAMPLE_EXEMPLARS]], ids=lambda name: name[0]
)


@pytest.fixture(scope="module")
def picture():
    """Something for each finder, if only a weak guess."""
    halves = [Image.open(file).resize((640, 426)) for file in (SAMPLE, logos.SAMPLE)]
    return np.vstack(halves)


@each_command
def test_a_folder_with_bad_files_is_read_to_its_end(command, name, picture, tmp_path, monkeypatch):
    worked_ahead = batch.worked_ahead  # as for a long list, whose work goes to other processes
    monkeypatch.setattr(
        batch, "worked_ahead", lambda work, items: worked_ahead(pickle.loads(pickle.dumps(work)), items)
    )
    (tmp_path / "box").mkdir()
    (tmp_path / "box/1.jpg").write_text("hello")
    Image.new("RGB", (1, 1)).save("box/2.png")
    Image.new("RGB", (20000, 3)).save("box/3.png")
    Image.fromarray(picture).save("box/4.png", compress_level=1)
    bad, dot, strip, good = command(*name, "box", "--json", "--min-score", "0", "--annotate", "out", status=1)
    assert (list(bad), list(good)[:3]) == (["file", "error"], ["file", "ms", "detections"])
    assert all(one["score"] < 0.3 for one in dot["detections"] + strip["detections"])
    assert list(good["detections"][0])[:3] == ["id", "score", "corners"]
    marked = read_photo("out/4.scanned.jpg")
    assert marked.shape == picture.shape and (abs(marked.astype(int) - picture).max(2) > 60).sum() > 500


@each_command
def test_a_video_gets_a_line_a_frame_and_a_marked_up_copy(command, name, picture):
    lines = command(*name, save_video("clip.mp4", [picture] * 2), "--json", "--annotate", "out")
    assert [(line["frame"], line["time"]) for line in lines] == [(0, 0), (1, 0.1)]
    assert len(list(read_video("out/clip.scanned.mp4"))) == 2


@pytest.mark.parametrize("score", ["50", "-0.1", "nan", "0,5"])
def test_a_score_out_of_range_is_refused_at_once(score, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["set", "missing.jpg", "--min-score", score])
    assert "from 0 to 1" in capsys.readouterr().err


def test_a_name_arrives_once_unless_it_has_been_away():
    arrivals = Arrivals()

    def arrived(seconds, **scores):
        found = [Finding(quads.UNIT, score, name[0]) for name, score in scores.items()]
        return [(one.id, one.score) for one in arrivals.among(found, seconds)]

    assert arrived(0, a=0.6, another=0.9) == [("a", 0.9)]
    assert arrived(3, a=0.6) == arrived(3.1) == arrived(3.5, a=0.6) == arrived(3.6) == []
    assert arrived(5, a=0.6, b=0.7) == [("b", 0.7), ("a", 0.6)]

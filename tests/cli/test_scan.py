import itertools
import json
import os
import signal
import subprocess

import pytest

from scanner.cli import main, workers
from scanner.vision.photos import read_photo
from scanner.vision.video import read_video
from tests.cli.scanning import COMMAND, ids, listed
from tests.filming import MIDDLE, film, mjpeg, save_video, serving, shot


def test_json_keeps_to_the_contract(scan, photo):
    [line] = scan(photo("a.png", 1, 2), "--json", "--top-k", "2")
    assert (list(line), line["file"], ids(line)) == (["file", "ms", "detections"], "a.png", ["demo-1", "demo-2"])
    first = line["detections"][0]
    assert list(first) == [
        "id",
        "verdict",
        "score",
        "corners",
        "confidence",
        "language",
        "edition",
        "finish",
        "candidates",
    ]
    assert first["corners"][0] == pytest.approx([78, 80], abs=10)
    assert [list(one) for one in first["candidates"]] == [["id", "name", "set_name", "number", "distance"]] * 2


def test_the_table_names_cards_and_sums_up(scan, photo):
    output = scan(photo("a.png", 1), photo("line\nbreak.png"))
    assert output.out.splitlines()[2].split()[:4] == ["1", "match", "Ember", "Fox"]
    assert output.out.endswith("line\\nbreak.png: no cards\n\n1 card counted\n")
    assert not output.err


def test_cards_past_the_threshold_get_no_row_and_are_summed_up(scan, photo):
    output = scan(photo("a.png", 1, 2), "--threshold", "0", "--csv", "list.csv")
    assert listed() == {}
    assert "2 not recognised" in output.out


def test_sets_narrow_the_search(photo, capsys):
    assert main(["scan", photo("a.png", 1), "--json", "--top-k", "300", "--set", "base1", "--set", "demo"]) == 0
    candidates = json.loads(capsys.readouterr().out)["detections"][0]["candidates"]
    assert {one["id"].split("-")[0] for one in candidates} >= {"base1", "demo"}
    assert not any(one["id"].split("-")[0] not in ("base1", "demo") for one in candidates)


@pytest.mark.parametrize(
    "option", [("--set", "nope"), ("--top-k", "0"), ("--catalog", "a.png"), ("--annotate", "a.png")]
)
def test_a_bad_option_gets_one_line(scan, photo, option):
    output = scan(photo("a.png", 1), *option, status=1)
    assert (output.out, output.err.count("\n")) == ("", 1)


def test_the_rest_go_on_after_a_bad_file(scan, photo, tmp_path):
    (tmp_path / "empty").mkdir()
    for name, content in {"empty.jpg": "", "text.jpg": "hello", "text.mp4": "hello"}.items():
        (tmp_path / name).write_text(content)
    bad = ["missing.jpg", "empty", "empty.jpg", "text.jpg", "text.mp4", "x" * 300]
    *errors, good = scan(*bad, photo("a.png", 1), "--json", status=1)
    assert [(list(line), line["file"]) for line in errors] == [(["file", "error"], name) for name in bad]
    assert ids(good) == ["demo-1"]


def test_a_folder_is_read_in_order_and_a_repeated_photo_counts_once(scan, photo, tmp_path):
    names = [photo("box/2.png", 1), photo("box/10.PNG", 2, 1), photo("box/more é/copy.jpg", 1)]
    photo("box/._2.png", 3)
    (tmp_path / "box/notes.txt").write_text("not a photo")
    for _ in range(2):  # the second run meets the first one's marked-up copies
        lines = scan("box", "--json", "--csv", "list.csv", "--annotate", "box")
        assert [line["file"].replace(os.sep, "/") for line in lines] == names
        assert listed() == {"demo-1": 2, "demo-2": 1}


def test_no_output_lands_on_an_input_or_another_output(scan, photo, tmp_path):
    names = [photo("x/a.png", 1), photo("y/A.png", 2), photo("z/a.jpg", 3), photo("out/a.scanned.jpg", 4)]
    before = (tmp_path / names[-1]).read_bytes()
    scan(*names, "--annotate", "out")
    assert (tmp_path / names[-1]).read_bytes() == before
    assert len({file.read_bytes() for file in (tmp_path / "out").iterdir()}) == 5
    assert {read_photo(file).shape for file in (tmp_path / "out").iterdir()} == {(360, 640, 3)}


@pytest.mark.parametrize("target", ["./no-ending", "link", "other.png"])
def test_the_list_never_replaces_a_photo(scan, photo, tmp_path, target):
    before = (tmp_path / photo("no-ending", 1)).read_bytes()
    (tmp_path / "link").hardlink_to("no-ending")
    photo("other.png", 1)
    assert "a file of its own" in scan("no-ending", "--csv", target, status=1).err
    assert (tmp_path / target).read_bytes() == before


def test_a_mistyped_input_leaves_an_earlier_list(scan, photo):
    scan(photo("a.png", 1), "--csv", "list.csv")
    scan("b.png", "--csv", "list.csv", status=1)
    assert listed() == {"demo-1": 1}


@pytest.mark.parametrize("name", ["phone.MOV", "really a video.jpg"])
def test_a_video_is_tracked_counted_and_marked_up(scan, demo_cards, tmp_path, name):
    fox, owl = (shot((demo_cards[card], MIDDLE)) for card in ("demo-1", "demo-3"))
    save_video(name, film((0.5, fox), (0.5, owl)), rotation=90, format="mov")
    lines = scan(name, "--json", "--csv", "list.csv", "--annotate", "out")
    assert [(line["frame"], line["time"]) for line in lines] == [(n, n / 10) for n in range(10)]
    assert lines[0]["detections"][0]["track"] == lines[4]["detections"][0]["track"]
    assert listed() == {"demo-1": 1, "demo-3": 1}
    [marked] = (tmp_path / "out").iterdir()
    assert [frame.rgb.shape for frame in read_video(marked)] == [(360, 640, 3)] * 10
    assert "2 cards counted, 1 repeated input" in scan(name, name).out


def test_worker_processes_give_what_threads_give(scan, photo, tmp_path, monkeypatch, demo_cards):
    save_video("clip.mp4", film((0.4, shot((demo_cards["demo-3"], MIDDLE)))))
    names = [photo("a.png", 1), "missing.jpg", "clip.mp4", photo("b.png", 2, 1), "a.png"]

    def results(folder):
        lines = scan(*names, "--json", "--csv", f"{folder}/list.csv", "--annotate", folder, status=1)
        return [line | {"ms": 0} for line in lines], {
            one.name: one.read_bytes() for one in (tmp_path / folder).iterdir()
        }

    in_threads = results("threads")
    monkeypatch.setattr(workers, "WORKERS", 2)
    monkeypatch.setattr(workers, "LONG_LIST", 1)
    monkeypatch.setattr("scanner.cli.reading.read_photo", None)  # only another process still has it
    assert results("processes") == in_threads
    assert listed("processes/list.csv") == {"demo-1": 2, "demo-2": 1, "demo-3": 1}


@pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")
class TestAsAProcess:
    def test_ctrl_c_on_a_stream_still_writes_everything(self, demo_cards, tmp_path):
        with serving(mjpeg([shot((demo_cards["demo-1"], MIDDLE))] * 600)) as url:
            arguments = [url.replace("//", "//ash:secret@"), "--csv", "list.csv", "--annotate", "out"]
            with subprocess.Popen(
                [*COMMAND, *arguments],
                stdout=subprocess.PIPE,
                text=True,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job would ignore it
            ) as process:
                heading, _, row = itertools.islice(process.stdout, 3)
                process.send_signal(signal.SIGINT)
                assert (process.stdout.read(), process.wait()) == ("\n1 card counted\n", 0)
        assert (heading.strip(), "Ember Fox" in row, listed()) == (url, True, {"demo-1": 1})
        assert list(read_video(tmp_path / "out/stream.scanned.mp4"))

    @pytest.mark.parametrize(("kill", "number", "status"), [("killpg", "SIGINT", 130), ("kill", "SIGKILL", -9)])
    def test_a_long_list_ends_quietly_and_leaves_no_worker(self, photo, kill, number, status):
        with subprocess.Popen(
            [*COMMAND, *[photo("a.png", 1)] * 5000, "--json", "--csv", "list.csv"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            process.stdout.readline()
            getattr(os, kill)(process.pid, getattr(signal, number))  # a terminal signals the whole group
            _, errors = process.communicate(timeout=120)  # a worker that lived on would keep the pipes open
        assert process.returncode == status and b"Traceback" not in errors, errors.decode()
        assert status < 0 or listed() == {"demo-1": 1}

    @pytest.mark.parametrize(("options", "status"), [([], 141), (["--csv", "list.csv"], 0)])
    def test_a_closed_pipe_is_quiet_and_does_not_cut_the_list_short(self, photo, options, status):
        reading, writing = os.pipe()
        os.close(reading)
        arguments = [*COMMAND, photo("a.png", 1), photo("b.png", 2), *options]
        result = subprocess.run(arguments, stdout=writing, stderr=subprocess.PIPE)
        os.close(writing)
        assert (result.returncode, result.stderr) == (status, b"")
        assert not options or listed() == {"demo-1": 1, "demo-2": 1}

    def test_a_terminal_gets_a_progress_bar_and_the_json_does_not(self, photo):
        import termios

        screen, terminal = os.openpty()
        termios.tcsetwinsize(terminal, (24, 80))
        output = subprocess.check_output([*COMMAND, photo("a.png", 1), "--json"], stderr=terminal)
        os.set_blocking(screen, False)
        assert b"0%|" in os.read(screen, 4096)
        assert ids(json.loads(output)) == ["demo-1"]
        os.close(screen)
        os.close(terminal)

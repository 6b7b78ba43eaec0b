import io
import itertools
import time
from contextlib import closing

import av
import cv2
import numpy as np
import pytest
from PIL import Image

from scanner import InputError
from scanner.vision import video
from tests.filming import FPS, mjpeg, save_video, serving

CORNER = np.zeros((48, 80, 3), np.uint8)
CORNER[:16, :32] = (255, 40, 0)
NOISE = list(np.random.default_rng(0).integers(0, 255, (30, 48, 80, 3), np.uint8))


def looks_like(frame, expected):
    return frame.rgb.shape == expected.shape and cv2.absdiff(frame.rgb, expected).mean() < 6


@pytest.mark.parametrize("rotation", [0, 90, 180, -90])
def test_a_phone_video_comes_upright(tmp_path, rotation):
    frames = list(video.read_video(save_video(tmp_path / "12:30 é.MOV", [CORNER] * 2, rotation, format="mov")))
    assert [looks_like(frame, CORNER) for frame in frames] == [True, True]


@pytest.mark.parametrize("ending", ["mp4", "mkv", "avi", "ts", "flv"])
def test_frames_have_their_numbers_and_times(tmp_path, ending):
    frames = list(video.read_video(io.BytesIO(save_video(tmp_path / f"a.{ending}", NOISE).read_bytes())))
    assert [frame.number for frame in frames] == list(range(30))
    assert [frame.seconds for frame in frames] == pytest.approx([n / FPS for n in range(30)])
    assert frames[-1].progress > 0.9


@pytest.mark.parametrize(("ending", "options"), [("mp4", {}), ("mp4", {"movflags": "faststart"}), ("mkv", {})])
def test_a_cut_off_video_is_reported(tmp_path, ending, options):
    file = save_video(tmp_path / f"a.{ending}", NOISE, options=options)
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    with pytest.raises(InputError, match=f"a.{ending}: .*cut off"):
        list(video.read_video(file))


def with_sound(ending, sound_seconds):
    """Three seconds of noise."""
    codecs = {"webm": ("libvpx", "libopus"), "avi": ("mpeg4", "mp2"), "wmv": ("wmv2", "mp2")}.get(
        ending, ("libx264", "aac")
    )
    file, samples = io.BytesIO(), 48000 // FPS
    file.name = f"a.{ending}"
    with av.open(file, "w") as container:
        picture, sound = container.add_stream(codecs[0], FPS), container.add_stream(codecs[1], 48000)
        picture.codec_context.height, picture.codec_context.width = NOISE[0].shape[:2]
        for frame in NOISE:
            container.mux(picture.encode(av.VideoFrame.from_ndarray(frame, "rgb24")))
        container.mux(picture.encode())
        for number in range(sound_seconds * FPS):
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 2 * samples), np.int16), "s16", "stereo")
            silence.sample_rate, silence.pts = 48000, number * samples
            container.mux(sound.encode(silence))
        container.mux(sound.encode())
    return file.getvalue()


@pytest.mark.parametrize("ending", ["mkv", "webm", "avi", "flv"])
def test_a_cut_off_video_with_sound_is_reported(ending):
    content = with_sound(ending, 3)
    with pytest.raises(InputError, match="cut off"):
        list(video.read_video(io.BytesIO(content[: len(content) * 2 // 5])))


@pytest.mark.parametrize("sound_seconds", [1, 3, 6])
@pytest.mark.parametrize("ending", ["mkv", "webm", "avi", "flv", "mp4", "ts", "wmv"])
def test_a_whole_video_passes_however_long_its_sound(ending, sound_seconds):
    assert len(list(video.read_video(io.BytesIO(with_sound(ending, sound_seconds))))) == len(NOISE)


@pytest.mark.parametrize("kind", ["avi", "matroska"])
def test_a_recording_that_states_no_length_passes(kind):
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

    with av.open(pipe := Pipe(), "w", format=kind) as container:
        stream = container.add_stream("mpeg4", FPS)
        for frame in [*(av.VideoFrame.from_ndarray(one, "rgb24") for one in NOISE), None]:
            container.mux(stream.encode(frame))
    assert len(list(video.read_video(io.BytesIO(pipe.getvalue())))) == len(NOISE)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "AVIF"])
def test_an_animation_keeps_its_times(kind, tmp_path):
    first, *others = map(Image.fromarray, [CORNER, CORNER[::-1], CORNER])
    first.save(tmp_path / "a", kind, save_all=True, append_images=others, duration=[40, 300, 100])
    frames = list(video.read_video(tmp_path / "a"))
    assert [frame.seconds for frame in frames] == pytest.approx([0, 0.04, 0.14, 0.24, 0.34])
    assert [looks_like(frame, CORNER) for frame in frames] == [True, False, False, False, True]


def test_a_title_in_an_old_encoding_does_no_harm(tmp_path):
    file = save_video(tmp_path / "clip.mp4", [CORNER] * 3)
    content = file.read_bytes()
    assert b"VideoHandler" in content
    file.write_bytes(content.replace(b"VideoHandler", "VidéoHandler".encode("latin-1")))
    assert len(list(video.read_video(file))) == 3


def test_a_playlist_cannot_reach_other_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_video(tmp_path / "private.mp4", [CORNER] * 2)
    (tmp_path / "upload.mp4").write_text("ffconcat version 1.0\nfile private.mp4\n")
    with pytest.raises(InputError, match="not a photo or video"):
        next(video.read_video("upload.mp4"))


def test_frames_past_the_limit_are_refused(tmp_path):
    (tmp_path / "a.y4m").write_bytes(b"YUV4MPEG2 W8000 H8000 F10:1 C420\nFRAME\n")
    with pytest.raises(InputError, match="36 megapixels"):
        next(video.read_video(tmp_path / "a.y4m"))


def test_written_frames_keep_their_times_whatever_their_size(tmp_path):
    with closing(video.VideoWriter(tmp_path / "a.mp4")) as writer:
        for pixels, seconds in [(CORNER[:47, :79].copy(), 0), (CORNER, 0.07), (CORNER[::2, ::2].copy(), 1.5)]:
            writer.write(pixels, seconds)
    frames = list(video.read_video(tmp_path / "a.mp4"))
    assert [frame.seconds for frame in frames] == pytest.approx([0, 0.07, 1.5])
    assert all(looks_like(frame, CORNER) for frame in frames)


def test_a_slow_reader_of_a_stream_gets_the_newest_frame():
    sent = []
    source = (sent.append(None) or CORNER for _ in itertools.count())
    with serving(mjpeg(source, fps=50)) as url, closing(video.read_stream(url, "phone")) as frames:
        first, waited_for = next(frames), len(sent) + 40
        while len(sent) < waited_for:
            time.sleep(0.01)
        second = next(frames)
    assert looks_like(first, CORNER)
    assert second.number > first.number + 10
    assert second.seconds > first.seconds


def test_the_address_of_a_video_file_loses_no_frame(tmp_path):
    content = save_video(tmp_path / "a.mp4", NOISE, options={"movflags": "faststart"}).read_bytes()

    def answer(handler, _):
        handler.send_response(200)
        handler.send_header("Content-Length", str(len(content)))
        handler.end_headers()
        handler.wfile.write(content)

    with serving(answer) as url:
        assert [frame.number for frame in video.read_stream(url, "file")] == list(range(30))


def stall_later(handler, closed):
    mjpeg([CORNER] * 30, fps=200)(handler, closed)
    closed.wait()


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda handler, _: handler.send_error(404), "404"),
        (lambda _, closed: closed.wait(), "nothing came"),
        (stall_later, "nothing came"),
    ],
)
def test_a_stream_that_fails_says_why(answer, cause, monkeypatch):
    monkeypatch.setattr(video, "TIMEOUT_SECONDS", 2.0)
    with serving(answer) as url, pytest.raises(InputError, match=f"phone: .*{cause}"):
        list(video.read_stream(url, "phone"))


def test_a_camera_gives_rgb_until_it_is_unplugged(tmp_path, monkeypatch):
    stand_in = cv2.VideoCapture(str(save_video(tmp_path / "a.mp4", [CORNER] * 3)))
    monkeypatch.setattr(cv2, "VideoCapture", {1: stand_in}.get)
    seen = []
    with pytest.raises(InputError, match="camera 1: stopped"):
        for frame in video.read_camera(1):
            seen.append(frame)
    assert seen[-1].number == 2
    assert looks_like(seen[-1], CORNER)
    assert not stand_in.isOpened()


def test_a_camera_that_will_not_open(monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", {0: cv2.VideoCapture()}.get)
    with pytest.raises(InputError, match="camera 0: not found"):
        next(video.read_camera(0))


@pytest.mark.parametrize("times", [[0], [0.9], [0.9, 0.95], [0, 1.5], [0.9, 2.4], [0, 0.1, 2], [0, 2, 2.1]])
def test_a_recording_with_long_gaps_keeps_every_frame(tmp_path, times):
    writer = video.VideoWriter(tmp_path / "slow.mp4")
    for seconds in times:
        writer.write(np.zeros((48, 64, 3), np.uint8), seconds)
    writer.close()
    read = [frame.seconds + times[0] for frame in video.read_video(tmp_path / "slow.mp4")]
    assert read == pytest.approx(times, abs=0.01)

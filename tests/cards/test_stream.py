import cv2
import numpy as np

from scanner import Verdict
from scanner.vision import quads
from tests.staging import card_at, table

RATE = 15
SPOT = card_at(640, 360, 380, 5)


def play(scanner, frames):
    stream = scanner.stream()
    return [stream.scan(frame, index / RATE) for index, frame in enumerate(frames)]


def labels(scan):
    return [(one.track, one.card and one.card.id) for one in scan.detections]


def test_a_moving_card_keeps_its_track_and_its_outline_follows(scanner, demo_cards):
    path = [card_at(300 + 25 * step, 360, 300, 4 * step) for step in range(25)]
    scans = play(scanner, (table((demo_cards["demo-2"], corners)) for corners in path))
    for scan, corners in zip(scans, path, strict=True):
        assert labels(scan) == [(1, "demo-2")]
        assert quads.iou(scan.detections[0].corners, corners) > 0.85


def test_an_identified_card_skips_the_later_stages(scanner, demo_cards):
    scans = play(scanner, [table((demo_cards["demo-2"], SPOT))] * 45)
    assert all(scan.detections[0].verdict is Verdict.MATCH for scan in scans)
    assert sum("hash" in scan.stage_ms for scan in scans[15:]) <= 2


def test_a_different_card_on_the_same_spot_is_noticed_at_once(scanner, demo_cards):
    scans = play(scanner, [table((demo_cards[name], SPOT)) for name in ("demo-2", "demo-4") for _ in range(20)])
    assert [labels(scan) for scan in scans] == [[(1, "demo-2")]] * 20 + [[(2, "demo-4")]] * 20


def test_an_unknown_card_does_not_inherit_a_name(scanner, demo_cards):
    unknown = np.ascontiguousarray(np.vstack([demo_cards["demo-9"][:460, ::-1, ::-1], demo_cards["demo-1"][460:]]))
    scans = play(scanner, [table((picture, SPOT)) for picture in (demo_cards["demo-2"], unknown) for _ in range(15)])
    assert all(card != "demo-2" for _, card in labels(scans[-1]))


def test_a_label_holds_through_a_blurred_moment(scanner, demo_cards):
    sharp = table((demo_cards["demo-5"], SPOT))
    scans = play(scanner, [sharp] * 8 + [cv2.blur(sharp, (31, 5))] * 4 + [sharp] * 4)
    assert [labels(scan) for scan in scans] == [[(1, "demo-5")]] * 16


def test_a_sharp_frame_replaces_a_blurred_first_sight(scanner, demo_cards):
    sharp = table((demo_cards["demo-5"], SPOT))
    scans = play(scanner, [cv2.blur(sharp, (17, 17))] * 3 + [sharp] * 15)
    first, last = scans[0].detections[0], scans[-1].detections[0]
    assert (last.track, last.verdict, last.hint) == (first.track, Verdict.MATCH, None)
    assert last.candidates[0].distance < first.candidates[0].distance


def test_a_track_survives_a_change_of_frame_size(scanner, demo_cards):
    frame = table((demo_cards["demo-3"], SPOT))
    scans = play(scanner, [frame] * 3 + [cv2.resize(frame, (640, 360), interpolation=cv2.INTER_AREA)] * 3)
    assert labels(scans[-1]) == [(1, "demo-3")]
    assert quads.iou(scans[-1].detections[0].corners, SPOT / 2) > 0.9


def test_nine_cards_are_named_within_a_few_frames(scanner, demo_cards):
    places = [card_at(340 + 300 * (place % 3), 125 + 235 * (place // 3), 210) for place in range(9)]
    scans = play(scanner, [table(*zip(demo_cards.values(), places, strict=True))] * 4)
    assert [card for _, card in labels(scans[-1])] == list(demo_cards)


def test_a_card_may_overfill_the_frame(scanner, demo_cards):
    (scan,) = play(scanner, [table((demo_cards["demo-8"], card_at(640, 360, 960, 90)))])
    assert labels(scan) == [(1, "demo-8")]

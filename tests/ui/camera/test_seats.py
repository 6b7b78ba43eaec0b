import pytest

from scanner import InputError
from scanner.ui.camera import seats


class Holder:
    pass


def test_a_seat_is_kept_by_renewing_it_and_freed_by_leaving_or_silence():
    now = 0
    room = seats.Seats(2, lambda: now)
    steady, silent, late, later = (Holder() for _ in range(4))
    assert [room.take(one) for one in (steady, silent, late)] == [True, True, False]

    now += seats.HOLD_SECONDS - 1
    assert [room.take(one) for one in (steady, late)] == [True, False]
    now += 2
    assert [room.take(one) for one in (late, silent, steady)] == [True, False, True]
    room.leave(late)
    assert room.take(later)


@pytest.mark.parametrize(("public", "limit", "admitted"), [("1", "", 4), ("0", "", 9), ("0", "2", 2), ("1", "0", 0)])
def test_the_limit(monkeypatch, public, limit, admitted):
    monkeypatch.setenv("CARD_SCANNER_PUBLIC", public)
    monkeypatch.setenv("CARD_SCANNER_MAX_STREAMS", limit)
    room, holders = seats.shared.__wrapped__(), [Holder() for _ in range(9)]
    assert sum(map(room.take, holders)) == admitted


def test_a_limit_that_is_no_number_is_named(monkeypatch):
    monkeypatch.setenv("CARD_SCANNER_MAX_STREAMS", "many")
    with pytest.raises(InputError, match="CARD_SCANNER_MAX_STREAMS must be a whole number, not 'many'"):
        seats.shared.__wrapped__()

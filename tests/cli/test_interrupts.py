import signal

import pytest

from scanner.cli.interrupts import each_finished


def test_ctrl_c_waits_for_the_item_in_hand():
    finished, before = [], signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        for item in each_finished("abc"):
            signal.raise_signal(signal.SIGINT)
            finished.append(item)
    assert (finished, signal.signal(signal.SIGINT, before)) == (["a"], signal.default_int_handler)

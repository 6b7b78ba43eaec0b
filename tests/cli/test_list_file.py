import os
import subprocess
from pathlib import Path

import pytest

from tests.cli.scanning import COMMAND, listed


@pytest.fixture
def earlier(scan, photo):
    """The content of a list that someone has typed into."""
    scan(photo("a.png", 1), "--csv", "list.csv")
    content = Path("list.csv").read_bytes().replace(b",", b";").replace(b"Ember Fox", b"Ember Fox (signed)")
    Path("list.csv").write_bytes(content)
    return content


def test_each_replaced_list_is_kept_and_named(scan, photo, earlier):
    assert (
        scan(photo("b.png", 2), "--csv", "list.csv").err == "list.csv: the earlier list is kept as list.earlier-1.csv\n"
    )
    assert not scan("b.png", "--csv", "list.csv").err
    assert "list.earlier-2.csv" in scan(photo("c.png", 3), "--csv", "list.csv").err
    assert Path("list.earlier-1.csv").read_bytes() == earlier
    assert (listed("list.earlier-2.csv"), listed()) == ({"demo-2": 1}, {"demo-3": 1})


def test_a_scan_without_cards_leaves_the_list(scan, photo, earlier):
    assert "left as it was" in scan(photo("none.png"), "--csv", "list.csv").err
    assert [file.read_bytes() for file in Path().glob("list*")] == [earlier]


@pytest.mark.parametrize(
    "content", [b"PK\3\4\x14\0\6\0\xff\xfe", b"Dear Ash,\n", b"id,quantity,price\n7,2,9.99\n", b"\0" * 200_000], ids=len
)
def test_another_file_is_refused_before_the_scan(scan, photo, content):
    Path("mine").write_bytes(content)
    output = scan(photo("a.png", 1), "--csv", "mine", status=1)
    assert (output.out, Path("mine").read_bytes()) == ("", content)
    assert output.err.startswith("mine: exists and is not a Card Scanner list")


@pytest.mark.parametrize("target", [".", "a.png/list.csv"])
def test_a_place_that_cannot_be_written_is_refused_before_the_scan(scan, photo, target):
    output = scan(photo("a.png", 1), "--csv", target, status=1)
    assert (output.out, "can't be written" in output.err) == ("", True)


@pytest.mark.skipif(os.name != "posix", reason="needs Unix's limits and devices")
class TestOnUnix:
    def test_a_full_disk_leaves_the_list(self, photo, earlier):
        import resource

        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

        command = [*COMMAND, photo("b.png", 2), "--csv", "list.csv"]
        run = subprocess.run(command, preexec_fn=fill_disk, capture_output=True, text=True)
        assert (run.returncode, run.stderr) == (1, "list.csv: can't be written (File too large)\n")
        assert [file.read_bytes() for file in Path().glob("*list*")] == [earlier]

    def test_the_list_can_go_into_a_pipe(self, photo):
        assert b",Ember Fox,demo-1,1," in subprocess.check_output([*COMMAND, photo("a.png", 1), "--csv", "/dev/stdout"])

import errno
import os
import sys

import pytest

from scanner import InputError, files, paths
from scanner.catalog import storage
from scanner.catalog.hashing import Hasher


def test_an_update_that_may_not_be_read_is_not_passed_over(home, monkeypatch):
    real_stat = os.stat

    def stat(path, **options):
        if str(path) == str(paths.user_additions()):  # No permission stops root, who may be running the tests.
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_stat(path, **options)

    monkeypatch.setattr(os, "stat", stat)
    with pytest.raises(InputError, match=r"pokemon\.parquet: Permission denied"):
        storage.load_pokemon(Hasher())


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path):
    (file := tmp_path / "list").write_text("old")
    with pytest.raises(InputError, match=r"list: can't be written \(No space"), files.replacing(file) as partial:
        partial.write_text("ne")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [one.read_text() for one in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(sys.platform == "win32", reason="uses Unix's links and permissions")
def test_a_replaced_file_keeps_its_link_and_its_permissions(tmp_path):
    (file := tmp_path / ("long" * 60)).touch(0o600)
    (link := tmp_path / "link").symlink_to(file)
    with files.replacing(link) as partial:
        partial.write_text("new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "new", 0o600)

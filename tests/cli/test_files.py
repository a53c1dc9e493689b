import os
import subprocess
import sys

import pytest

from sapper.cli import files
from sapper.engine import InputError

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and named pipes")


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    files.replace("a.txt", "old é")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"a\.txt: no space left"):
        files.replace("a.txt", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a.txt", "old é".encode())]


@pytest.mark.parametrize(("name", "cause"), [("", "empty"), (".", "a folder"), ("a/", "a folder"), ("a/b", "no such")])
def test_a_name_that_cannot_be_a_file(name, cause):
    with pytest.raises(InputError, match=cause):
        files.replace(name, "")


def test_a_name_that_the_system_forbids_is_refused_before_any_work():
    with pytest.raises(InputError):
        files.check_writable("a*b" if os.name == "nt" else "a" * 300)


@posix
def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to("target")
    files.replace(link, "new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o600)


@posix
def test_a_pipe_is_written_to():
    os.mkfifo("pipe")
    reading = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    files.replace("pipe", "through")
    assert os.read(reading, 99) == b"through"
    os.close(reading)


@posix
def test_standard_output_keeps_what_else_is_printed(tmp_path):
    script = "from sapper.cli import files; print(1); files.replace('/dev/stdout', '2'); print(3)"
    with open("out", "w") as out:
        subprocess.run([sys.executable, "-c", script], stdout=out, check=True)
    assert (tmp_path / "out").read_text() == "1\n23\n"

import os
import subprocess
import sys

import pytest

from sapper.cli import files
from sapper.engine import InputError

from conftest import SAPPER, run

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


@pytest.mark.parametrize("way", ["same", "dotted", "symlink", "hardlink"])
@pytest.mark.parametrize(
    "command", ["convert {0} --output {1}", "check {0} --picture {1}", "play --board {0} --record {1}"]
)
def test_no_command_writes_over_its_input(command, way, tmp_path):
    source, content = tmp_path / "input.svg", "2x2/1\n??\n11\n"
    source.write_text(content)
    target = {"same": "input.svg", "dotted": "./input.svg"}.get(way, "link.svg")
    if target == "link.svg":
        try:
            (os.symlink if way == "symlink" else os.link)(source, target)
            os.stat(target)  # Wine claims to make symbolic links, and makes none
        except OSError:
            pytest.skip("this system has no such links")
    result = run(*command.format("input.svg", target).split())
    assert (result.exit_code, "is the input" in result.stderr, source.read_text()) == (2, True, content)


def test_the_input_may_be_standard_input_or_a_bot(tmp_path):
    (tmp_path / "board").write_text("Mines: 1\n??\n11\n")
    with open("board") as board:
        assert subprocess.run([*SAPPER, "convert", "--output", "board"], stdin=board).returncode == 2
    (tmp_path / "bot.py").write_text("def guess(position): return 0\n")
    assert "is the input" in run("bench", "--games", 1, "--bot", "bot:guess", "--log", "bot.py").stderr

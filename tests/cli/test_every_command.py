"""What holds across commands: exit codes, and users' text."""

import errno
import itertools
import os

import pytest

from conftest import example, run

HOSTILE = "[bold]\x1b[2J<b>&'; DROP TABLE games;--\n"


def test_users_text_stays_text(tmp_path):
    if os.name != "nt":  # where no file can have this name
        (tmp_path / HOSTILE).write_text(f"{HOSTILE}??\n11")
    for result in (
        run("check", HOSTILE, HOSTILE + "x"),
        run("solve", "--seed", HOSTILE),
        run("generate", "--seed", HOSTILE),
        run("train", "--seed", HOSTILE, input=HOSTILE),
        run("bench", "--seed", HOSTILE, "--games", 1),
        run("play", "--seed", HOSTILE, input=f"c3\n{HOSTILE}"),
        run("play", "--resume"),
        run("history"),
        run("review", "--game", 1),
        run("review", HOSTILE, HOSTILE + "x"),
    ):
        assert "\x1b" not in result.output
        assert "[bold]\\x1b[2J<b>&'; DROP TABLE games;--\\n" in result.output
    assert run("play", "--resume", "--json", input="\n").objects[0]["seed"] == HOSTILE


def test_out_of_time_is_exit_4(monkeypatch):
    monkeypatch.setattr("sapper.solver.core.clock.monotonic", itertools.count().__next__)  # Windows' own is coarse
    assert run("check", example("chain.txt"), "--time-limit", 1e-9).exit_code == 4
    assert run("solve", "expert", "--seed", 2, "--time-limit", 1e-9, "--json").objects[0]["result"] == "undecided"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Usage:"),
        ("nope", "No such command"),
        ("solve 9x9/80", "at most 72 mines"),
        ("solve --first Z9", "off the board"),
        ("solve expert --board x", "--board cannot be used with LEVEL"),
        ("check --time-limit nan", "seconds above 0"),
        ("train 2-2", "is not one of 'basic', '1-1'"),
        ("train --count 0", "--count"),
        ("play --tui", "needs a terminal"),
    ],
)
def test_wrong_usage_is_exit_2(arguments, cause):
    result = run(*arguments.split())
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_bug_is_never_exit_1(monkeypatch):
    monkeypatch.setattr("sapper.cli.commands.check.answers", None)
    with pytest.raises(AssertionError, match="a bug in sapper"):
        run("check", example("basic.txt"))


@pytest.mark.parametrize("arguments", [["stats", "{}"], ["play", "--{}"], ["{}"], ["play", "--time-limit", "{}"]])
def test_a_usage_error_spells_out_escape_codes(arguments):
    result = run(*(each.format("\x1b]0;title\x07") for each in arguments))
    assert (result.exit_code, "\x1b" in result.stderr, "\\x1b]0;title" in result.stderr) == (2, False, True)


def test_windows_calls_a_closed_pipe_an_invalid_argument(monkeypatch):
    def closed(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("sapper.cli.terminal.WINDOWS", True)
    monkeypatch.setattr("sapper.cli.terminal.show", closed)
    result = run("stats")
    assert (result.exit_code, result.stderr) == (141, "")

"""Getting the board that was meant at the command line: --set, --paste, and questions at a terminal."""

import os

import pytest

import painter
from conftest import at_a_terminal, run

AMBIGUOUS = ".1-"
PICTURE = painter.saved(painter.window(["01??????", "02F?????", "01??????"], 1))


def test_set_puts_symbols_in_cells():
    answer = run("check", "--json", "--set", "b2=2", "--set", "A1=f", input="???\n131").objects[0]
    assert (answer["position"], answer["verdict"]) == (["F??", "121"], "safe-move")
    assert run("convert", "--set", "C1=*", "--mines", 2, input="???\n121").stdout == "3x2/2\n??*\n121\n"


@pytest.mark.parametrize(
    ("setting", "text", "cause"),
    [
        ("D9=1", "???\n121", "off the board"),
        ("A1=9", "???\n121", "one of 0-8"),
        ("A1", "???\n121", "such as D4=2"),
        ("A1=1", "*.\n..", "a layout"),
        ("A1=1", "1x1/0\n?\n1x1/0\n?", "one position"),
    ],
)
def test_set_names_what_is_wrong(setting, text, cause):
    result = run("convert", "--set", setting, input=text)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_convert_and_check_replace_their_files(tmp_path):
    assert run("convert", "--to", "mbf", "--output", "board.mbf", input="*.\n..").stdout == ""
    assert (tmp_path / "board.mbf").read_bytes() == bytes([2, 2, 0, 1, 0, 0])
    assert run("convert", "--output", "board.mbf", input="no board").exit_code == 2
    assert run("convert", "board.mbf").stdout == "2x2/1\n*.\n..\n"
    assert "no such folder" in run("check", "--picture", "nowhere/board.svg", input="??\n11").stderr


def test_a_pictures_total_follows_the_flags_that_are_set():
    assert run("convert", "--size", "8x3", input=PICTURE).stdout.startswith("8x3/2\n")
    assert run("convert", "--set", "C2=?", "--size", "8x3", input=PICTURE).stdout.startswith("8x3/1\n")


def test_a_reading_can_be_picked_by_its_number():
    assert {run("convert", "--reading", n, input=AMBIGUOUS).stdout for n in (1, 2)} == {"01?\n", "?10\n"}
    assert "only 2" in run("convert", "--reading", 3, input=AMBIGUOUS).stderr


@pytest.mark.parametrize(("typed", "code", "shown"), [("x\n2\n", 0, "?10"), ("\n", 2, "add --closed")])
def test_a_terminal_is_shown_the_readings_to_pick_from(tmp_path, typed, code, shown):
    (tmp_path / "board.txt").write_text(AMBIGUOUS)
    exit_code, printed = at_a_terminal(typed, "convert", "board.txt")
    assert "Reading 2" in printed
    assert (exit_code, shown in printed.partition("Which is your board?")[2]) == (code, True)


def test_paste_takes_text_a_picture_a_link_or_a_copied_file(copy, tmp_path):
    assert "no picture and no text" in run("check", "--paste").stderr
    copy("⬜⬜⬜\n121\n".encode())
    assert run("check", "--paste", "--json").objects[0]["safe"] == ["B1"]
    copy(PICTURE, "image/png")
    assert run("convert", "--paste", "--size", "8x3").stdout == "8x3/2\n01??????\n02F?????\n01??????\n"
    copy(b"b=43&m=g20")
    assert run("convert", "--paste").stdout == "4x3/2\n*...\n....\n*...\n"
    (tmp_path / "a board.txt").write_text("??\n11")
    copy((tmp_path / "a board.txt").as_uri().encode())
    assert run("convert", "--paste").stdout == "??\n11\n"


@pytest.mark.skipif(os.name == "nt", reason="Windows always has a clipboard")
def test_paste_says_what_it_lacks(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    assert "without a desktop" in run("check", "--paste").stderr
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setenv("PATH", "")
    assert "needs xclip" in run("check", "--paste").stderr
    assert "cannot be used with" in run("check", "--paste", "board.txt").stderr

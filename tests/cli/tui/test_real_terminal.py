"""The screens in a pty, sent the bytes that a terminal would send."""

import os
import subprocess
import time
from contextlib import contextmanager

import pytest
from textual.geometry import Size

from sapper.cli.tui.arrangement import arrange, label_space
from sapper.cli.tui.board_view import LONG_PRESS
from sapper.engine.level import PRESETS

from conftest import SAPPER, example, run
from painter import saved, window

pty = pytest.importorskip("pty", reason="Windows has no pty")
select = pytest.importorskip("select")

GRID = PRESETS["beginner"].grid
LEFT, MIDDLE, RIGHT, DRAGGED = 0, 1, 2, 32
CTRL_C = "\x03"


class Terminal:
    def __init__(self, descriptor):
        self.descriptor, self.seen = descriptor, b""

    def send(self, *texts):
        os.write(self.descriptor, "".join(texts).encode())

    def read_until(self, is_done):
        give_up = time.monotonic() + 60
        while not is_done():
            assert time.monotonic() < give_up, self.seen[-2000:]
            if select.select([self.descriptor], [], [], 0.05)[0]:
                self.seen += os.read(self.descriptor, 1 << 16)

    def wait_for(self, text):
        self.read_until(lambda: text.encode() in self.seen)
        self.seen = b""


@contextmanager
def on_a_terminal(*arguments, shell_before="", ready="Q quit", leave="q", code=0):
    """The program is left by the key `leave`, and must end with this code."""
    ours, theirs = pty.openpty()
    # Opening it by name makes the pty the session's own terminal, which is what /dev/tty means.
    command = ["sh", "-c", f': <{os.ttyname(theirs)}; {shell_before} exec "$@"', "sh", *SAPPER, *map(str, arguments)]
    size = os.environ | {"COLUMNS": "80", "LINES": "24"}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=size, start_new_session=True)
    try:
        terminal = Terminal(ours)
        terminal.wait_for(ready)
        yield terminal
        terminal.send(leave)
        terminal.read_until(lambda: process.poll() is not None and not select.select([ours], [], [], 0)[0])
        assert process.returncode == code
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)


def mouse(button, name, letter):
    """An SGR mouse report. With no name, it is off the board."""
    if name is None:
        return f"\x1b[<{button};78;22{letter}"
    tile, _, board, _ = arrange(GRID, Size(80, 24), in_colour=True)
    (x, y), frame = GRID.xy(GRID.cell(name)), label_space(GRID, tile)
    column, line = board.x + frame.left + x * tile.width, board.y + frame.top + y * tile.height
    return f"\x1b[<{button};{column + 2};{line + 1}{letter}"


def down(button, name):
    return mouse(button, name, "M")


def up(button, name):
    return mouse(button, name, "m")


def rows_saved():
    return run("play", "--resume", "--json", input="\n").objects[0]["position"]


@pytest.mark.parametrize("buttons", [(LEFT, RIGHT), (RIGHT, LEFT), (MIDDLE,)])
def test_a_release_opens_and_the_buttons_chord(buttons):
    with on_a_terminal("play", "--seed", 42, "--tui") as terminal:
        terminal.send(down(LEFT, "I9"), down(DRAGGED + LEFT, "C3"), up(LEFT, "C3"), down(RIGHT, "E2"), up(RIGHT, "E2"))
        terminal.send(*(down(button, "D1") for button in buttons), *(up(button, "D1") for button in buttons))
        terminal.send(down(RIGHT, "I9"), up(RIGHT, "I9"))
        terminal.wait_for("Mines 8")
    assert rows_saved()[:2] == ["00012????", "0001F????"]


def test_a_press_that_slides_off_the_board_does_nothing():
    with on_a_terminal("play", "--seed", 42, "--tui") as terminal:
        terminal.send(down(LEFT, "C3"), up(LEFT, "C3"), down(RIGHT, "E1"), up(RIGHT, "E1"))
        terminal.wait_for("Mines 9")
        for name in ("D1", "G5"):  # a chord on the wrong flag would lose the game
            terminal.send(down(LEFT, name), down(DRAGGED + LEFT, None))
            time.sleep(2 * LONG_PRESS)
            terminal.send(up(LEFT, None))
        terminal.send(down(LEFT, "I9"))
        terminal.wait_for("Mines 8")  # by a long press
        terminal.send(up(LEFT, "I9"))
    rows = rows_saved()
    assert (rows[0], rows[4], rows[8]) == ("0001F????", "11101????", "????????F")


@pytest.mark.parametrize(("leave", "code"), [("q", 0), (CTRL_C, 130)])
def test_a_loss_gets_its_ending_if_the_player_leaves_at_once(leave, code):
    with on_a_terminal("play", "--seed", 42, "--tui", leave=f"\rllk\r{leave}", code=code) as terminal:
        pass
    assert b"A mistake" in terminal.seen
    assert "lost: mistake" in run("history").stdout


def test_the_solvers_game_is_printed_on_leaving():
    with on_a_terminal("solve", "expert", "--seed", 1, "--tui", ready="Step 1 of") as terminal:
        pass
    assert b"A true guess remains" in terminal.seen


def test_the_explorer_takes_a_piped_position_and_prints_it_as_edited():
    with on_a_terminal("check", "--tui", shell_before=f"cat '{example('one-two-one.txt')}' |") as terminal:
        terminal.send("2")
        terminal.wait_for("Impossible")
    assert b"5x3/2\r\n2????\r\n11211\r\n00000" in terminal.seen


def test_keys_that_arrive_together_edit_in_their_order():
    with on_a_terminal("check", "--tui", "--size", "9x1") as terminal:
        terminal.send("1f.f*?# 2")
    assert b"1F0F*???2" in terminal.seen


def test_keys_that_arrive_with_the_one_that_opens_a_dialog_are_typed_into_it():
    with on_a_terminal("check", "--tui", "--size", "3x1", leave="t2\r1q345") as terminal:
        pass
    assert b"3x1/2\r\n1??" in terminal.seen


@pytest.mark.parametrize(
    ("arguments", "ready", "keys", "answer"),
    [
        (["play", "--seed", 42, "--tui"], "Q quit", "\rlllf", "Mines 9"),
        (["play", "--seed", 42], "> ", "c3\nmode\n", "flag> "),
        (["review", example("lost-game.txt"), "--tui"], "Q quit", "\r", "practice"),
    ],
)
def test_ctrl_c_says_that_the_game_is_saved(arguments, ready, keys, answer):
    with on_a_terminal(*arguments, ready=ready, leave=CTRL_C, code=130) as terminal:
        terminal.send(keys)
        terminal.wait_for(answer)
    assert b"Saved. To go on: sapper play --resume" in terminal.seen


def test_the_explorer_shows_a_pictures_notes_and_fixes_its_unsure_cells(tmp_path):
    rows = [
        "001??????",
        "012??????",
        "01???????",
        "012??0?0?",
        "001??????",
    ]  # closed F4 and H4 are drawn as blanks
    (tmp_path / "held.png").write_bytes(saved(window(rows, 8), 24))
    with on_a_terminal("check", "held.png", "--size", "9x5", "--tui", ready="Read the board as 9x5") as terminal:
        terminal.send("??")
        terminal.wait_for("No guess needed")
    assert b"9x5/8\r\n001??????\r\n012??????\r\n01???????\r\n012??????" in terminal.seen

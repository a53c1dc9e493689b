"""What only Windows has: its console, its clipboard, cmd.exe, and files that cannot be replaced while open."""

import ctypes
import io
import json
import os
import struct
import subprocess
import sys

import pyperclip
import pytest
from PIL import Image

from sapper.cli import terminal

import painter
from conftest import OWN_TERMINAL, SAPPER, run

pytestmark = pytest.mark.skipif(os.name != "nt", reason="needs Windows")

# Runs a command on a console of its own, types the keys there, and prints the exit code and the console's mode.
AT_A_CONSOLE = """
import ctypes, msvcrt, os, struct, subprocess, sys
kernel = ctypes.windll.kernel32
keyboard, screen = os.open("CONIN$", os.O_RDWR), os.open("CONOUT$", os.O_RDWR)
keys_in, text_out = (ctypes.c_void_p(msvcrt.get_osfhandle(each)) for each in (keyboard, screen))
number = ctypes.c_ulong()
kernel.SetConsoleMode(text_out, 3)
for key in sys.argv[1]:
    event = struct.pack("HiHHHHI", 1, True, 1, ord(key.upper()), 0, ord(key), 0)
    assert kernel.WriteConsoleInputW(keys_in, event, 1, ctypes.byref(number))
code = subprocess.run(sys.argv[2:], stdin=keyboard, stdout=screen, stderr=screen, timeout=60).returncode
kernel.GetConsoleMode(text_out, ctypes.byref(number))
print(code, number.value)
"""


def at_a_console(keys, *arguments):
    command = [sys.executable, "-c", AT_A_CONSOLE, keys, *SAPPER, *arguments]
    code, mode = subprocess.check_output(command, stdin=subprocess.DEVNULL, **OWN_TERMINAL).split()
    return int(code), int(mode)


def test_a_typed_game_at_a_console_turns_on_colour(monkeypatch):
    monkeypatch.delenv("TERM", raising=False)
    code, mode = at_a_console("c3\rquit\r", "play", "--seed", "42")
    assert (code, mode & terminal.VT_MODE) == (0, terminal.VT_MODE)
    assert run("play", "--resume", "--json", input="\n").objects[0]["state"] == "playing"


def test_the_full_screen_game_at_a_console():
    assert at_a_console(" q", "play", "--seed", "42", "--tui")[0] == 0
    assert run("play", "--resume", "--json", input="\n").objects[0]["seed"] == "42"


@pytest.mark.parametrize("seed", ["a b&c", "*", "it's", "^(a|b)<c>", "a,b;c=d", r"a\b"])
def test_cmd_reads_a_quoted_word_back(seed):
    assert terminal.can_quote(seed)
    command = f"{subprocess.list2cmdline(SAPPER)} generate --json --seed {terminal.shell_word(seed)}"
    assert json.loads(subprocess.check_output(command, shell=True))["seed"] == seed


def test_a_file_that_another_program_holds_is_left_whole(tmp_path):
    (tmp_path / "boards").write_text("old")
    with open("boards"):
        result = run("generate", "--output", "boards")
    assert (result.exit_code, "boards: " in result.stderr) == (2, True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("boards", "old")]


def copy(kind, data):
    kernel, user = ctypes.WinDLL("kernel32"), ctypes.WinDLL("user32")
    kernel.GlobalAlloc.restype = kernel.GlobalLock.restype = ctypes.c_void_p
    memory = ctypes.c_void_p(kernel.GlobalAlloc(2, len(data)))  # GMEM_MOVEABLE
    ctypes.memmove(kernel.GlobalLock(memory), data, len(data))
    kernel.GlobalUnlock(memory)
    assert user.OpenClipboard(None) and user.EmptyClipboard() and user.SetClipboardData(kind, memory)
    user.CloseClipboard()


def test_paste_takes_text_a_screenshot_or_a_copied_file(tmp_path):
    bitmap, text, files = 8, 13, 15  # CF_DIB, CF_UNICODETEXT, CF_HDROP
    before = pyperclip.paste()
    try:
        copy(text, "⬜⬜⬜\r\n121\r\n\0".encode("utf-16-le"))
        assert run("check", "--paste", "--json").objects[0]["safe"] == ["B1"]

        picture = io.BytesIO()
        Image.open(io.BytesIO(painter.saved(painter.window(["01??", "02F?", "01??"], 1), 24))).save(picture, "DIB")
        copy(bitmap, picture.getvalue())
        assert run("convert", "--paste").stdout.endswith("01??\n02F?\n01??\n")

        board = tmp_path / "a bóard.txt"
        board.write_text("??\n11")
        copy(files, struct.pack("5I", 20, 0, 0, 0, True) + f"{board}\0\0".encode("utf-16-le"))
        assert run("convert", "--paste").stdout == "??\n11\n"
        copy(text, f"{board.as_uri()}\0".encode("utf-16-le"))
        assert run("convert", "--paste").stdout == "??\n11\n"
    finally:
        pyperclip.copy(before)

"""`check --watch` in a process of its own, and the clipboard through stand-ins for each system's programs."""

import base64
import io
import json
import os
import queue
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image

from sapper.cli.input import watch
from sapper.engine.formats.reading import Options

import painter
from conftest import OWN_TERMINAL, SAPPER, press_ctrl_c, run

ROWS = ["01??????", "02F?????", "01??????"]
PICTURE = painter.saved(painter.window(ROWS, 1))
OTHER = painter.saved(painter.window(["01????", "01????", "01????"], 1))
SECRETS = [
    "hunter2 is my password",
    "4111 1111 1111 1111",
    "1234\n5678",
    "1?1#\n",
    "pin: 8?\ncode: 88",
    "user=x\npw=q!z",
]


def encoded(picture, kind="PNG", **options):
    data = io.BytesIO()
    picture.save(data, kind, **options)
    return data.getvalue()


@contextmanager
def watching(*arguments):
    """Yield a function that returns the next line of output. At the end, press Ctrl-C, and expect no further line."""
    command, lines = [*SAPPER, "check", "--watch", *arguments], queue.Queue()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **OWN_TERMINAL
    ) as process:
        try:
            reader = threading.Thread(target=lambda: [lines.put(line) for line in process.stdout])
            reader.start()
            assert process.stderr.readline().startswith("Watching")
            yield lambda: lines.get(timeout=60)
            press_ctrl_c(process)
            errors = process.stderr.read()
            reader.join()
            assert (process.wait(), "Traceback" in errors, list(lines.queue)) == (130, False, [])
            assert not any(secret[:6] in errors for secret in SECRETS)
        finally:
            process.kill()


@pytest.mark.skipif(os.name == "nt" and "WINEPREFIX" in os.environ, reason="Wine 8 cannot load watchfiles")
def test_each_new_file_is_answered_once_and_no_output_is():
    folder = Path("shots")
    folder.mkdir()
    (folder / "old.png").write_bytes(PICTURE)
    with watching("shots", "--json", "--picture", "shots/out.png") as next_line:
        with open(folder / "slow.png", "wb", buffering=0) as file:
            file.write(PICTURE[: len(PICTURE) // 2])
            time.sleep(1)
            file.write(PICTURE[len(PICTURE) // 2 :])
        assert json.loads(next_line())["position"] == ROWS

        (folder / "sky.png").write_bytes(encoded(Image.new("RGB", (200, 200), "blue")))
        assert "error" in json.loads(next_line())

        shutil.copy(folder / "out.png", folder / "copy of the answer.png")
        (folder / "next.png.part").write_bytes(OTHER)
        time.sleep(0.5)
        (folder / "next.png.part").rename(folder / "next.png")
        assert Path(json.loads(next_line())["file"]) == folder / "next.png"

        with open(folder / "board.txt", "w", buffering=1) as file:
            file.write("???\n121\n")
            time.sleep(0.5)
            file.write("000\n")
        assert json.loads(next_line())["position"] == ["???", "121", "000"]


def test_each_new_picture_or_board_on_the_clipboard_is_answered_and_no_other_text(copy):
    copy(OTHER, "image/png")
    with watching("--json", "--hint") as next_line:
        copy(PICTURE, "image/png")
        assert json.loads(next_line())["clues"]
        copy(SECRETS[0].encode())
        time.sleep(1)
        copy(b"3x2\n???\n121\n")
        assert json.loads(next_line())["pattern"] == "1-2-1"


@pytest.mark.parametrize("secret", SECRETS)
def test_private_text_is_not_taken_for_a_game(secret):
    assert not watch.is_a_game(secret.encode(), Options())


def test_paste_quotes_no_private_text(copy):
    copy(b'{"position": ["1?"], "total_mines": "hunter2"}')
    result = run("check", "--paste")
    assert (result.exit_code, "hunter2" in result.output, "cannot be read as a board" in result.stderr) == (
        2,
        False,
        True,
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "takes a folder"),
        ([".", "--paste"], "cannot be used with"),
        ([".", "--tui"], "cannot be used with"),
    ],
)
def test_what_cannot_be_watched_is_refused(arguments, cause):
    result = run("check", "--watch", *arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_pasted_picture_is_opened_as_a_file_is(copy):
    upright = Image.open(io.BytesIO(PICTURE))
    exif = Image.Exif()
    exif[0x0112] = 6
    copy(encoded(upright.convert("RGB").rotate(90, expand=True), "JPEG", quality=98, exif=exif), "image/jpeg")
    assert run("check", "--paste", "--json").objects[0]["position"] == ROWS


@pytest.fixture
def programs(monkeypatch, tmp_path):
    """Leave only these shell scripts on the path, and no text on the clipboard."""
    if os.name == "nt":
        pytest.skip("needs a POSIX shell")
    monkeypatch.setattr("pyperclip.paste", lambda: "")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    cat = shutil.which("cat")
    monkeypatch.setenv("PATH", str(tmp_path))
    Path("shot.png").write_bytes(PICTURE)

    def install(name, script):
        Path(name).write_text(f"#!/bin/sh\n{script.replace('cat', cat)}\n")
        Path(name).chmod(0o755)

    return install


def test_under_wsl_the_picture_comes_from_powershell(programs, monkeypatch):
    def failing():
        raise Exception("Error pasting from clipboard")

    monkeypatch.setattr("pyperclip.paste", failing)
    programs("powershell.exe", f"printf '%s\\r\\n' {base64.b64encode(PICTURE).decode()}")
    assert run("check", "--paste", "--json").objects[0]["position"] == ROWS
    programs("powershell.exe", "exit 1")
    assert "no picture and no text" in run("check", "--paste").stderr


def test_wayland_names_the_program_that_it_lacks(programs, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    programs("xclip", "exit 1")
    assert "needs wl-clipboard" in run("check", "--paste").stderr
    monkeypatch.setenv("DISPLAY", ":99")
    assert "needs wl-clipboard" in run("check", "--paste").stderr
    programs("wl-paste", 'case "$*" in --list-types) echo image/png;; *image/png) cat shot.png;; esac')
    assert run("check", "--paste", "--json").objects[0]["position"] == ROWS


def test_a_file_that_was_copied_in_finder_is_read_and_not_its_icon(programs, monkeypatch):
    monkeypatch.setattr("sapper.cli.input.clipboard.sys", type("sys", (), {"platform": "darwin"}))
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: Image.open(io.BytesIO(OTHER)))
    programs("osascript", "echo shot.png")
    assert run("check", "--paste", "--json").objects[0]["position"] == ROWS
    programs("osascript", "echo")
    assert run("check", "--paste", "--json").objects[0]["position"] == ["01????"] * 3

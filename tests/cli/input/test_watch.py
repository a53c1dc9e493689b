"""`check --watch` in a process of its own, and the clipboard through stand-ins for each system's programs."""

import base64
import io
import json
import os
import queue
import shutil
import subprocess
import sys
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


@pytest.mark.skipif(sys.platform != "linux", reason="other systems take only names that are Unicode")
def test_a_busy_folder_gets_each_answer_and_no_other():
    folder = Path("shots")
    folder.mkdir()
    (folder / "old.png").write_bytes(OTHER)
    with watching("shots", "--json") as next_line:
        (folder / "old.png").chmod(0o600)
        late = folder / os.fsdecode(b"caf\xe9.png")
        late.touch()
        written = late.stat().st_mtime_ns
        time.sleep(0.5)
        late.write_bytes(PICTURE)
        os.utime(late, ns=(written, written))  # as on a drive that keeps whole seconds
        done = threading.Event()

        def download():
            while not done.wait(0.01):
                (folder / "film.part").write_bytes(os.urandom(9))

        threading.Thread(target=download, daemon=True).start()
        try:
            assert json.loads(next_line())["position"] == ROWS
        finally:
            done.set()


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
    """Leave only these shell scripts on the path."""
    if os.name == "nt":
        pytest.skip("needs a POSIX shell")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    cat, sleep = shutil.which("cat"), shutil.which("sleep")
    monkeypatch.setenv("PATH", str(tmp_path))
    Path("shot.png").write_bytes(PICTURE)

    def install(name, script):
        Path(name).write_text(f"#!/bin/sh\n{script.replace('cat', cat).replace('sleep', sleep)}\n")
        Path(name).chmod(0o755)

    return install


@pytest.mark.parametrize(
    ("call", "data"),
    [("GetImage", PICTURE), ("GetFileDropList", PICTURE), ("GetText", "\r\n".join(ROWS).encode())],
    ids=["picture", "file", "text"],
)
def test_under_wsl_the_content_comes_from_powershell(programs, call, data):
    programs("powershell.exe", f"case \"$*\" in *{call}*) printf '%s\\r\\n' {base64.b64encode(data).decode()};; esac")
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


def test_wayland_is_watched_only_where_that_takes_no_focus(programs, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    programs("wl-paste", 'echo "$1" >> calls; exit 1')
    result = run("check", "--watch")
    assert (result.exit_code, "Watch the folder" in result.stderr, Path("calls").read_text()) == (2, True, "--watch\n")
    programs("wl-paste", 'case "$1" in --watch) exec sleep 60;; --list-types) echo image/png;; *) cat copied;; esac')
    with watching("--json") as next_line:
        Path("shot.png").rename("copied")
        assert json.loads(next_line())["position"] == ROWS


def test_a_file_that_was_copied_in_gtk_is_found_by_its_address(programs, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":99")
    shot = Path("shot.png").rename("a shot.png").resolve()
    Path("TARGETS").write_text("UTF8_STRING\ntext/uri-list\n")
    Path("UTF8_STRING").write_text(str(shot))
    Path("uri-list").write_text(f"{shot.as_uri()}\r\n")
    programs("xclip", 'cat "${5#text/}"')
    assert run("check", "--paste", "--json").objects[0]["position"] == ROWS


def test_paste_gives_up_on_a_program_that_hangs(programs, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":99")
    monkeypatch.setattr("sapper.cli.input.clipboard.SECONDS_TO_ANSWER", 0.5)
    programs("xclip", 'case "$5" in TARGETS) echo UTF8_STRING;; *) exec sleep 60;; esac')
    result = run("check", "--paste")
    assert (result.exit_code, "does not answer" in result.stderr) == (2, True)


def test_a_file_that_was_copied_in_finder_is_read_and_not_its_icon(programs, monkeypatch):
    monkeypatch.setattr("sapper.cli.input.clipboard.sys", type("sys", (), {"platform": "darwin"}))
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: Image.open(io.BytesIO(OTHER)))
    programs("osascript", "echo shot.png")
    assert run("check", "--paste", "--json").objects[0]["position"] == ROWS
    programs("osascript", "echo")
    assert run("check", "--paste", "--json").objects[0]["position"] == ["01????"] * 3

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from hypothesis import settings

from sapper.cli.main import sapper

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already run on every core

# A shell's `&`, or nohup, has these ignored, and every process that the tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

ROOT = Path(__file__).parent.parent
SAPPER = [sys.executable, "-m", "sapper.cli"]
OWN_TERMINAL = {"creationflags": subprocess.CREATE_NO_WINDOW} if os.name == "nt" else {"start_new_session": True}
"""Options for a process that is to get Ctrl-C, so that the tests do not get it too."""
CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own folder for saved games, and works in an empty one."""
    monkeypatch.setenv("SAPPER_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)  # it hides what fails only when a buffer is flushed
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


def run(*arguments, input=None):
    """Run a command. The result has `words`, its output unwrapped, and `objects`, its JSON lines if there are any."""
    result = CliRunner().invoke(sapper, [str(each) for each in arguments], input=input, catch_exceptions=False)
    assert result.exit_code != 70, result.stderr
    result.words = " ".join(result.output.split())
    if "--json" in arguments or "json" in arguments:
        result.objects = [json.loads(line) for line in result.stdout.splitlines()]
    return result


def at_a_terminal(typed, *arguments):
    """Run a command with a terminal of its own. Returns its exit code and all that it printed."""
    ours, theirs = pytest.importorskip("pty").openpty()
    os.write(ours, typed.encode())
    result = subprocess.run([*SAPPER, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, timeout=60)
    return result.returncode, click.unstyle(os.read(ours, 10_000).decode())


def play(lines, *arguments):
    """Type these lines, split at `/`. Seed 42, opened at C3, has its mines at F1 E2 I2 F3 H3 B6 F6 D7 G7 H9."""
    return run("play", *(arguments or ("--seed", 42)), "--json", input=lines.replace("/", "\n") + "\n").objects


def example(name):
    return ROOT / "examples" / name


def press_ctrl_c(process):
    """As a terminal does it: to a process started with OWN_TERMINAL, and to all its children."""
    if os.name == "nt":
        subprocess.run([sys.executable, "-c", CTRL_C, str(process.pid)], check=True)
    else:
        os.killpg(process.pid, signal.SIGINT)


@pytest.fixture
def copy(monkeypatch):
    """Puts bytes on the clipboard of a desktop that only this test has."""
    if not (shutil.which("Xvfb") and shutil.which("xclip")):
        pytest.skip("needs Xvfb and xclip")
    quiet = {"stderr": subprocess.DEVNULL}
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, **quiet) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)

        def put(data, kind="UTF8_STRING"):
            xclip = ["xclip", "-selection", "clipboard", "-t", kind]
            subprocess.run(xclip, input=data, stdout=subprocess.DEVNULL, check=True, **quiet)
            while subprocess.run([*xclip, "-o"], stdout=subprocess.PIPE, **quiet).stdout != data:
                time.sleep(0.02)

        yield put
        server.terminate()

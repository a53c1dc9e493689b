"""What only a real process shows: signals, pipes, locales, imports and a real cluster."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from sapper.cli import exits

import oracle
from conftest import OWN_TERMINAL, SAPPER, example, press_ctrl_c, run

posix = pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGHUP, catchable SIGTERM, pty or rlimit")


def start(*arguments, **options):
    return subprocess.Popen([*SAPPER, *map(str, arguments)], stdin=-1, stdout=-1, stderr=-1, **options)


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("it never happened")


def interrupt(process):
    press_ctrl_c(process)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, b"")
    return out


def test_ctrl_c_inside_sat(tmp_path):
    """The fewest mines that a lattice can hold is a question that SAT does not finish."""
    lattice = oracle.cases("positions")[-1]
    (tmp_path / "hard.json").write_text(json.dumps({"position": lattice["position"], "total_mines": 307}))
    process = start("check", example("basic.txt"), "hard.json", "--time-limit", 1000, "--json", **OWN_TERMINAL)
    process.stdout.readline()
    time.sleep(1.5)
    interrupt(process)


@pytest.mark.parametrize("arguments", ["play", "generate --count 1000000 --json"])
def test_ctrl_c_is_quiet(arguments):
    process = start(*arguments.split(), **OWN_TERMINAL)
    process.stdout.readline()
    interrupt(process)


def test_ctrl_c_in_bench_prints_the_result_so_far(tmp_path):
    process = start("bench", "--games", 10**8, "--log", "log", "--json", **OWN_TERMINAL)
    wait_until(lambda: (tmp_path / "log").exists() and (tmp_path / "log").stat().st_size)
    assert 0 < json.loads(interrupt(process))["games"] < 10**8


@pytest.mark.parametrize("arguments", ["generate --count 1000000", "solve --seed 1", "play", "--help"])
def test_a_closed_pipe_is_quiet(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*SAPPER, *arguments.split()], stdin=subprocess.DEVNULL, stdout=writing, stderr=-1)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.parametrize("command", ["check", "play", "review -"])
def test_an_endless_input_is_refused(command):
    zeros = [sys.executable, "-c", "import os\nwhile True: os.write(1, bytes(1 << 16))"]
    with subprocess.Popen(zeros, stdout=-1, stderr=subprocess.DEVNULL) as endless:
        result = subprocess.run([*SAPPER, *command.split()], stdin=endless.stdout, capture_output=True)
        endless.kill()
    assert result.returncode == 2
    assert b"the limit is" in result.stderr


@pytest.mark.parametrize("seed", ["*", "~", "%PATH%"])
def test_an_argument_is_not_expanded(tmp_path, seed):
    (tmp_path / "a file").touch()
    assert json.loads(start("generate", "--seed", seed, "--json").communicate()[0])["seed"] == seed


def test_the_null_device_is_no_terminal():
    null = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": -1, "timeout": 60}
    assert subprocess.run([*SAPPER, "generate", "--format", "mbf"], **null).returncode == 0
    assert b"needs a terminal" in subprocess.run([*SAPPER, "play", "--tui"], **null).stderr


def test_piped_moves_may_start_with_a_byte_order_mark():
    out, _ = start("play", "--seed", 42, "--json").communicate("c3\r\n".encode("utf-8-sig"))
    assert json.loads(out)["state"] == "playing"


def test_ctrl_c_waits_for_a_held_step():
    steps = []
    with pytest.raises(KeyboardInterrupt), exits.held():
        signal.raise_signal(signal.SIGINT)
        steps.append("whole")
    assert steps == ["whole"]


def test_an_ascii_locale_keeps_the_seeds_board():
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    if os.name == "nt":  # which has no LC_ALL
        ascii_only["PYTHONIOENCODING"] = "ascii"
    result = subprocess.run([*SAPPER, "generate", "--seed", "café"], capture_output=True, env=ascii_only)
    assert (result.returncode, result.stdout.count(b"*")) == (0, 10)
    assert result.stdout.decode("ascii").splitlines()[:10] == run("generate", "--seed", "café").stdout.splitlines()[:10]


@posix
@pytest.mark.parametrize(("ending", "code"), [(b"q", 0), (b"\x03", 130), (signal.SIGTERM, 143)])
def test_the_full_screen_game_restores_the_terminal(ending, code):
    import pty
    import termios

    ours, theirs = pty.openpty()
    before = termios.tcgetattr(theirs)
    game = subprocess.Popen(
        [*SAPPER, "play", "--tui"],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"COLUMNS": "80", "LINES": "24"},
    )
    os.set_blocking(ours, False)
    seen = bytearray()

    def drain():
        with suppress(BlockingIOError):
            while True:
                seen.extend(os.read(ours, 1 << 16))
        return seen

    wait_until(lambda: b"Q quit" in drain())
    os.write(ours, ending) if isinstance(ending, bytes) else game.send_signal(ending)
    wait_until(lambda: drain() and game.poll() is not None)
    assert (game.returncode, termios.tcgetattr(theirs)) == (code, before)
    assert b"\x1b[?1049l" in drain()


@pytest.mark.parametrize("arguments", [["--help"], ["check", example("chain.txt")], ["play"], ["solve"], ["stats"]])
def test_heavy_libraries_are_imported_only_where_needed(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "sapper.cli", *map(str, arguments)]
    result = subprocess.run(command, input="", capture_output=True, text=True)
    assert result.returncode in (0, 1)
    assert result.stdout
    names = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "click" in names
    assert not names & {"textual", "rich", "numpy", "PIL", "distributed"}


@pytest.mark.parametrize(("words", "expected"), [("sapper ch", "check"), ("sapper play exp", "expert")])
def test_shell_completion(words, expected):
    asked = {"_SAPPER_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    assert (
        subprocess.run(SAPPER, env=os.environ | asked, capture_output=True, text=True).stdout == f"plain,{expected}\n"
    )


def test_a_cluster_gives_the_same_games_though_a_worker_is_killed(tmp_path):
    from distributed import LocalCluster

    games = ["bench", "easy", "--games", 1500, "--seed", 1, "--json", "--log"]
    alone = run(*games, "alone.log").objects[0]
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        process = start(*games, "cluster.log", "--scheduler", cluster.scheduler_address)
        for _ in range(100_000):  # until a worker is in the middle of a batch
            if busy := [worker for worker in cluster.scheduler.workers.values() if worker.processing]:
                break
            time.sleep(0.001)
        os.kill(cluster.workers[busy[0].name].pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        out, _ = process.communicate(timeout=120)
    assert json.loads(out)["won_by"] == alone["won_by"]
    assert (tmp_path / "cluster.log").read_text() == (tmp_path / "alone.log").read_text()


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_game_that_is_told_to_stop_writes_its_record(name):
    with start("play", "--seed", 42, "--json", "--record", "game.txt", bufsize=0) as game:
        game.stdin.write(b"c3\n")
        game.stdout.readline()
        game.send_signal(getattr(signal, name))
        assert (game.wait(60), game.stderr.read()) == (128 + getattr(signal, name), b"")
    assert run("review", "game.txt", "--json").objects[0]["moves"][0]["cell"] == "C3"


@posix
def test_a_full_disk_leaves_the_old_record(tmp_path):
    import resource

    run("play", "--seed", 42, "--record", "game.txt", input="c3\ne2\n")
    old = (tmp_path / "game.txt").read_text()
    game = start("play", "--record", "game.txt", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1)))
    assert b"Cannot write the record" in game.communicate(b"c3\n")[1]
    assert game.returncode == 2
    assert (tmp_path / "game.txt").read_text() == old


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["check", "x"], ["check", example("basic.txt")], ["--odd"], [], ["--help"]])
def test_a_failure_that_cannot_be_reported_keeps_its_exit_code(arguments):
    with open("/dev/full", "w") as full:
        assert subprocess.run([*SAPPER, *arguments], stdout=full, stderr=full).returncode == 2

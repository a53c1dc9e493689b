"""`bench --bot` on this machine's cores. Each bot is written into the test's own working folder."""

import json
import pickle
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from sapper.cli.workers import bots
from sapper.engine import Position
from sapper.solver import bench

from conftest import OWN_TERMINAL, SAPPER, example, press_ctrl_c, run

GAMES = ["bench", "easy", "--classic", "--seed", "1", "--games", "12", "--json"]
FIRST_CLOSED = 'def guess(position):\n    return "".join(position.rows).index("?")\n'


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(textwrap.dedent(text))


def first_closed(position):
    return "".join(position.rows).index("?")


def scores(result):
    return {key: result[key] for key in ("won", "won_by", "bot", "difference")}


def expected():
    return scores(bench("easy", 1, games=12, classic=True, bot=first_closed).to_json())


def test_the_log_has_both_players_and_sappers_keys_are_as_without_a_bot():
    shutil.copy(example("guesser.py"), "guesser.py")
    (alone,) = run(*GAMES, "--log", "alone").objects
    (both,) = run(*GAMES, "--log", "both", "--bot", "guesser:guess").objects
    assert all(both[key] == value for key, value in alone.items() if not key.startswith("cpu"))
    plain, lines = ([json.loads(line) for line in Path(name).read_text().splitlines()] for name in ("alone", "both"))
    assert [{key: line[key] for key in ("seed", "result", "guesses")} for line in lines] == plain
    for player in (*lines, *(line["bot"] for line in lines)):
        assert len(player["guesses"]) == len(player["mine_odds"])
        assert all(0 < odds < 1 for odds in player["mine_odds"])
    assert both["bot"]["won"] == sum(line["bot"]["result"] == "won" for line in lines)
    assert both["difference"]["mean"] == pytest.approx(both["bot"]["win_rate"] - both["win_rate"])
    assert "Its rate less sapper" in run(*GAMES[:-1], "--bot", "guesser:guess").stdout


@pytest.mark.parametrize("method", ["spawn", None])
def test_a_bot_of_several_modules_may_print(method):
    write("mine/helper.py", FIRST_CLOSED)
    write("late.py", "")
    write(
        "mine/bot.py",
        """
        import os
        from . import helper
        print("imported")
        def guess(position):
            import late
            print("thinking")
            os.write(1, b"aloud")
            return position.grid.name(helper.guess(position))
        """,
    )
    start = f"import multiprocessing as m; m.set_start_method({method!r}); from sapper.cli.__main__ import main; main()"
    hidden = "import sys; sys.path.remove(''); "  # the installed command has no working folder on its path
    command = [sys.executable, "-c", hidden + start, *GAMES, "--jobs", "2", "--bot", "mine.bot:guess"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert scores(json.loads(done.stdout)) == expected()
    assert all(word in done.stderr for word in ("imported", "thinking", "aloud"))


def test_a_packed_bot_runs_where_its_folder_is_not(monkeypatch, tmp_path):
    write("gone/pack/__init__.py", "from helper import guess")
    write("gone/helper.py", FIRST_CLOSED)
    with monkeypatch.context() as patch:
        patch.chdir("gone")
        sent = pickle.dumps((bots.pack("pack:guess", "--bot"), Position(["1?", "??"], 1)))
    shutil.rmtree("gone")
    call = "import pickle, sys; bot, position = pickle.load(sys.stdin.buffer); print(bot(position))"
    assert subprocess.run([sys.executable, "-c", call], input=sent, capture_output=True).stdout.strip() == b"1"


@pytest.mark.parametrize(
    ("body", "cause", "has_traceback"),
    [
        ("return 1 / 0", "raised ZeroDivisionError: division by zero", True),
        ("raise SystemExit(0)", "raised SystemExit: 0", True),
        ("next(iter(()))", "raised StopIteration", True),
        ("position.grid.cell('?')", "is not a cell", True),
        ("return 'a1'", "named no closed cell: A1 is open", False),
        ("return -1", "named no closed cell: '-1' is off the board", False),
        ("return 1, 2, 3", "not a value of type tuple", False),
        ("pass", "not None", False),
    ],
)
def test_a_failing_bot_ends_the_run_with_its_seed(body, cause, has_traceback):
    write("bot.py", f"def guess(position):\n    {body}\n")
    run(*GAMES, "--log", "log")
    seed = next(game["seed"] for game in map(json.loads, Path("log").read_text().splitlines()) if game["guesses"])
    failed = run(*GAMES, "--bot", "bot:guess")
    *above, last = failed.stderr.splitlines()
    assert failed.exit_code == 2
    assert last.startswith(f"Error: on seed '{seed}', the bot ")
    assert cause in last
    assert bool(above) == has_traceback
    if has_traceback:
        assert above[1].endswith('bot.py", line 2, in guess')
        assert above[2].strip() == body


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("bot", "", "expected MODULE:FUNCTION"),
        ("bot.py:guess", "", "expected MODULE:FUNCTION"),
        (".bot:guess", "", "expected MODULE:FUNCTION"),
        ("nobody.here:guess", "", "there is no module 'nobody.here'"),
        ("bot:guess", "guess = 1", "bot.py has no function 'guess'"),
        ("bot:guess", "import nobody", "No module named 'nobody'"),
        ("bot:guess", "def guess(:", 'bot.py", line 1'),
        ("bot:guess", "raise SystemExit", "importing bot raised SystemExit"),
        ("bot:guess", "def guess(): pass", "takes 0 positional arguments"),
        ("bot:guess", "import os\ndef guess(position): os._exit(0)", "a worker process died"),
    ],
)
def test_a_bot_that_cannot_be_called_is_refused(name, text, cause):
    write("bot.py", text)
    refused = run(*GAMES, "--bot", name)
    assert refused.exit_code == 2
    assert cause in refused.stderr
    assert all('bot.py"' in line and "bench" not in line for line in refused.stderr.splitlines() if "File " in line)


@pytest.mark.parametrize("text", ["{}", "def guess(position): {}"])
def test_ctrl_c_is_quiet_while_a_bot_hangs(text):
    write("bot.py", "import time\n" + text.format("print('stuck'); time.sleep(100)"))
    command = [*SAPPER, *GAMES, "--jobs", "1", "--bot", "bot:guess"]
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True, **OWN_TERMINAL) as process:
        assert process.stderr.readline() == "stuck\n"
        press_ctrl_c(process)
        _, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, "")

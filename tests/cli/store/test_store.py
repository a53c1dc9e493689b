import os
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from datetime import datetime

import pytest

from sapper.cli.session import Session
from sapper.engine.deal import Deal
from sapper.solver import solve

from conftest import ROOT, SAPPER, example, run


def play(lines, *arguments):
    return run("play", *arguments, "--json", input=lines.replace("/", "\n") + "\n")


def started(seed, no_guess=False):
    session = Session(10)
    session.start(Deal.seeded("beginner", seed, no_guess))
    session.act([20])
    return session


def at_the_keyboard(seed, win=True, hint=False):
    session = started(seed, no_guess=True)
    if hint:
        session.adviser()
    layout = session.game.hidden_layout
    session.act([cell for step in solve(layout).steps for cell in step.safe] if win else sorted(layout.mines))
    return session


def test_a_game_survives_a_kill():
    with subprocess.Popen([*SAPPER, "play", "--seed", "42", "--json"], stdin=-1, stdout=-1, text=True) as game:
        for line in ("c3\n", "f e2\n"):
            game.stdin.write(line)
            game.stdin.flush()
            game.stdout.readline()
        game.kill()
    (resumed,) = play("", "--resume").objects
    assert (resumed["position"][1], resumed["mines_left"]) == ("0001F????", 9)


def test_the_clock_goes_on_from_where_it_was():
    session = started("42")
    session.game.seconds = 500
    session.autosave.close()
    assert 500 <= play("", "--resume").objects[0]["seconds"] < 600


def test_flags_before_the_first_move_resume_on_the_same_kind_of_board():
    play("f i9", "--needs", "pair", "--seed", 1)
    resumed = play("c3", "--resume").objects[0]
    assert resumed["position"] == play("f i9/c3", "--needs", "pair", "--seed", 1).objects[-1]["position"]


def test_a_lost_game_stays_lost_and_an_earlier_one_is_still_there():
    play("c3", "--seed", 7)
    play("c3/e2", "--seed", 42)
    assert play("", "--resume").objects[0]["seed"] == "7"


def test_games_saved_in_one_tick_of_the_clock_keep_their_order(home):
    for seed in (7, 8):
        play("c3", "--seed", seed)
    change(home, "UPDATE games SET played_at = 1")
    assert play("", "--resume").objects[0]["seed"] == "8"


def test_nothing_to_resume_or_review_is_exit_2(home):
    assert (run("play", "--resume").exit_code, run("review").exit_code, run("stats").exit_code) == (2, 2, 0)
    for arguments in (["check", example("basic.txt")], ["solve"], ["generate"], ["bench", "--games", 2]):
        assert run(*arguments).exit_code in (0, 1)
    assert not home.exists()


def test_practice_sets_no_records():
    at_the_keyboard("1", hint=True)
    at_the_keyboard("1")  # seen before
    (standing,) = run("stats", "--json").objects[0]["levels"]
    assert (standing["wins"], standing["practice"], standing["best_streak"], standing["best_seconds"]) == (
        2,
        2,
        0,
        None,
    )
    clean = [at_the_keyboard("2"), at_the_keyboard("3")]
    at_the_keyboard("5", win=False)
    play("c3/e2", "--seed", 42)
    plain, standing = run("stats", "--json").objects[0]["levels"]
    assert (plain["games"], plain["practice"], plain["mistakes"]) == (1, 1, 1)
    assert (standing["games"], standing["streak"], standing["best_streak"]) == (5, 0, 2)
    assert standing["best_seconds"] == min(each.game.seconds for each in clean)


def test_one_game_resumed_twice_keeps_both_results_and_the_loss():
    play("c3", "--seed", 42)
    one, other = Session(10), Session(10)
    one.resume()
    other.resume()
    one.act([13])
    other.act([4])
    other.act([5])
    assert run("stats", "--json").objects[0]["games"] == 2
    assert run("play", "--resume").exit_code == 2


def test_a_game_left_open_in_another_window_does_not_undo_a_loss():
    play("c3", "--seed", 42)
    idle = Session(10)
    idle.resume()
    play("e2", "--resume")
    idle.autosave.close()
    assert run("play", "--resume").exit_code == 2


def test_games_at_once_all_keep_their_results():
    games = [subprocess.Popen([*SAPPER, "play", "--seed", "42"], stdin=-1, stdout=-1, stderr=-1) for _ in range(4)]
    for game in games:
        game.stdin.write(b"c3\ne1\ne2\n")
        game.stdin.flush()
    assert [game.communicate()[1] for game in games] == [b""] * 4
    assert run("stats", "--json").objects[0]["games"] == 4


def test_a_version_1_file_opens_whole(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "sapper.db")) as db:
        db.executescript((ROOT / "tests" / "cases" / "store-version-1.sql").read_text())
    (standing,) = run("stats", "--json").objects[0]["levels"]
    assert (standing["games"], standing["mistakes"]) == (1, 1)
    assert run("review", "--json").objects[0]["moves"][-1]["cell"] == "E2"
    assert [(game["id"], game["ending"]) for game in run("history", "--json").objects] == [
        (2, "mistake"),
        (1, "unfinished"),
    ]
    assert play("", "--resume").objects[0]["position"][0] == "F" + "?" * 29


def damage(path, kind):
    if kind in ("newer", "foreign"):
        path.write_bytes(b"")
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version = 2" if kind == "newer" else "CREATE TABLE other (x)")
    else:
        data = path.read_bytes()
        path.write_bytes(
            {"garbage": b"not a database " * 99, "cut": data[:6000], "torn": data[:-4096] + b"\xff" * 4096}[kind]
        )


@pytest.mark.parametrize("kind", ["garbage", "cut", "torn", "newer", "foreign"])
def test_a_file_that_is_not_sound_is_left_alone(home, kind):
    play("c3", "--seed", 42)
    damage(home / "sapper.db", kind)
    before = (home / "sapper.db").read_bytes()
    result = play("c3/e1/e2", "--seed", 42)
    assert (result.objects[-1]["state"], result.stderr.count("Cannot save")) == ("lost", 1)
    assert run("stats").exit_code == 2
    assert (home / "sapper.db").read_bytes() == before


def test_a_folder_that_cannot_be_made(home):
    home.write_text("a file is in the way")
    result = play("c3/e1", "--seed", 42)
    assert (result.exit_code, result.stderr.count("Cannot save")) == (0, 1)


def test_a_full_disk_loses_no_earlier_game():
    resource = pytest.importorskip("resource")
    play("c3/e2", "--seed", 42)
    full = subprocess.run(
        [*SAPPER, "play", "--seed", "42"],
        input=b"c3\ne1\ne2\n",
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (full.returncode, full.stderr.count(b"Cannot save"), b"You lost" in full.stdout) == (0, 1, True)
    assert run("stats", "--json").objects[0]["games"] == 1


def change(home, statement, *values):
    with closing(sqlite3.connect(home / "sapper.db")) as db, db:
        db.execute(statement, values)


@contextmanager
def held_open(home, begin):
    with closing(sqlite3.connect(home / "sapper.db", isolation_level=None)) as other:
        other.execute(begin)
        other.execute("SELECT * FROM games").fetchall()
        yield


LOCKS = pytest.mark.parametrize("begin", ["BEGIN", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])


@LOCKS
def test_games_played_while_the_file_is_locked_are_all_kept(home, begin):
    play("c3", "--seed", 7)
    with held_open(home, begin):
        assert play("c3/e1/e2/new/f a1/f a2", "--seed", 42).stderr == ""
        if begin != "BEGIN EXCLUSIVE":  # which keeps readers out too
            assert "are left out" in run("stats").stderr
    assert run("stats", "--json").objects[0]["levels"][0]["mistakes"] == 1
    assert play("", "--resume").objects[0]["mines_left"] == 8
    assert len(run("review", "--json").objects[0]["moves"]) == 3


@LOCKS
@pytest.mark.parametrize("looked_at", [False, True])
def test_a_game_that_outlasts_a_lock_is_one_game(home, begin, looked_at):
    session = started("42")
    with held_open(home, begin):
        session.act([4])
        session.act([72], "flag")
    if looked_at:
        assert run("stats").exit_code == 0
    session.act([13])
    (standing,) = run("stats", "--json").objects[0]["levels"]
    assert (standing["games"], standing["practice"], run("play", "--resume").exit_code) == (1, 0, 2)


def test_a_very_long_seed_reads_back():
    play("c3", "--seed", "é" * 20_000, "--record", "game.txt")
    assert play("", "--resume").objects[0]["seed"] == "é" * 20_000
    assert run("review", "game.txt").exit_code == 0


def test_a_very_long_game_reads_back(home):
    play("c3", "--seed", 42)
    change(home, "INSERT INTO moves (game, lines) VALUES (1, ?)", "flag A9 1000000.000\n" * 203_401)
    assert play("", "--resume", "--record", "game.txt").objects[0]["mines_left"] == 9
    assert run("review", "game.txt").exit_code == 0


@pytest.mark.parametrize(
    "harm",
    [
        "games SET heading = 'nonsense' WHERE id",
        "games SET heading = x'00ff' WHERE id",
        "games SET heading = CAST(x'ff' AS TEXT) WHERE id",
        "games SET seconds = 'soon' WHERE id",
        "games SET seconds = 9e999 WHERE id",
        "moves SET lines = x'00' WHERE game",
        "moves SET lines = 'open Z99 1' WHERE game",
    ],
)
def test_a_damaged_game_hides_no_older_one(home, harm):
    for lines, seed in (("c3", 7), ("c3/e2", 42), ("c3", 8), ("c3/e1/e2", 42)):
        play(lines, "--seed", seed)
    change(home, f"UPDATE {harm} > 2")
    resumed, reviewed = play("", "--resume"), run("review", "--json")
    assert (resumed.objects[0]["seed"], len(reviewed.objects[0]["moves"])) == ("7", 2)
    assert "saved game 3 is damaged" in resumed.stderr
    assert "saved game 4 is damaged" in reviewed.stderr


@pytest.mark.parametrize("harm", ["seconds = 'soon'", "bbbv = NULL", "level = x'00'", "style = 'odd'", "ending = 3"])
def test_stats_leave_out_a_damaged_game_and_say_so(home, harm):
    at_the_keyboard("1")
    at_the_keyboard("2")
    change(home, f"UPDATE games SET {harm} WHERE id = 2")
    result = run("stats", "--json")
    assert (result.objects[0]["games"], "saved game 2 is damaged" in result.stderr) == (1, True)


@pytest.mark.parametrize("command", ["stats", "history", "review", "play --resume"])
def test_a_folder_that_cannot_be_read_is_not_an_empty_one(home, command):
    home.write_text("a file is in the way")
    result = run(*command.split())
    assert (result.exit_code, str(home) in result.stderr) == (2, True)


@pytest.mark.parametrize("content", ["", "[]", '{"record": 3}'])
def test_a_damaged_waiting_game_is_left_alone_and_stops_no_other(home, content):
    (home / "sapper.db-waiting").mkdir(parents=True)
    (home / "sapper.db-waiting" / "1.json").write_text(content)
    assert play("c3/e2", "--seed", 42).stderr == ""
    result = run("stats", "--json")
    assert (result.objects[0]["games"], "are left out" in result.stderr) == (1, True)


def test_history_lists_every_game_newest_first_and_each_can_be_reviewed():
    assert (run("history", "--json").objects, "No saved games" in run("history").stdout) == ([], True)
    at_the_keyboard("1")
    play("c3/e2", "--seed", 42)
    play("d4", "expert", "--seed", "x")
    play("f a1", "--seed", "y")
    games = run("history", "--json").objects
    assert [(game["id"], game["level"], game["seed"], game["result"], game["ending"]) for game in games] == [
        (4, "9x9/10", "y", "unfinished", "unfinished"),
        (3, "30x16/99", "x", "unfinished", "unfinished"),
        (2, "9x9/10", "42", "lost", "mistake"),
        (1, "9x9/10", "1", "won", "won"),
    ]
    assert abs(datetime.fromisoformat(games[0]["played_at"]).timestamp() - time.time()) < 600
    assert [line.split()[0] for line in run("history").stdout.splitlines()] == ["id", "4", "3", "2", "1"]
    for game in games:
        (review,) = run("review", "--game", game["id"], "--json").objects
        assert (review["seed"], review["ending"]) == (game["seed"], game["ending"])
        assert (review["layout"] is None) == (game["result"] == "unfinished")
        assert ("*" in run("review", "--game", game["id"], "--explain").stdout) == (game["result"] == "lost")


def test_a_stored_game_keeps_its_ending_whatever_a_review_now_says(home):
    play("d4/f3", "expert", "--seed", 15)
    change(home, "UPDATE games SET ending = 'bad-luck'")
    assert run("review", "--game", 1, "--json").objects[0]["ending"] == "mistake"
    assert run("history", "--json").objects[0]["ending"] == "bad-luck"
    assert run("stats", "--json").objects[0]["levels"][0]["bad_luck"] == 1


@pytest.mark.parametrize("harm", ["heading = 'nonsense'", "played_at = 'noon'", "played_at = 1e99", "ending = 3"])
def test_history_leaves_out_a_damaged_game_and_says_so(home, harm):
    play("c3", "--seed", 1)
    play("c3", "--seed", 2)
    change(home, f"UPDATE games SET {harm} WHERE id = 2")
    result = run("history", "--json")
    assert ([game["id"] for game in result.objects], "saved game 2 is damaged" in result.stderr) == ([1], True)

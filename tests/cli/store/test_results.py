"""What a win says, and what `stats` makes of the games."""

import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta, timezone

import pytest

from sapper.cli.session import Session
from sapper.cli.store.entry import Result
from sapper.cli.store.level_stats import daily_streak
from sapper.engine.deal import Deal
from sapper.engine.field import bbbv
from sapper.engine.level import PRESETS

from conftest import ROOT, play, run

BEGINNER = PRESETS["beginner"]


def started(deal):
    session = Session(10)
    session.start(Deal.seeded(BEGINNER, deal) if isinstance(deal, str) else deal)
    if session.game.state == "ready":
        session.act([20])
    return session


def won(session, seconds=10.0):
    game = session.game
    game.seconds = seconds
    session.act(
        [cell for cell in range(game.grid.size) if cell not in game.hidden_layout.mines and not game.is_open(cell)]
    )
    return session


def lost(session):
    session.act([min(session.game.hidden_layout.mines)])
    return session


def stats():
    return run("stats", "--json").objects[0]


def streaks():
    (standing,) = stats()["levels"]
    return standing["streak"], standing["best_streak"]


def test_a_win_says_whether_it_is_a_best_time():
    first, slower, quicker = (won(started(seed), seconds).verdict for seed, seconds in zip("abc", (500, 900, 100)))
    assert "your first best time at beginner" in first
    assert "Your best is 50" in slower
    assert "A new best time at beginner, by " in quicker
    assert quicker.endswith("That is 3 wins in a row.")


def test_a_win_is_timed_as_finely_as_the_best_that_it_is_set_against():
    best = won(started("a"), 500).game.seconds
    slower = won(started("b"), 900)
    time, records = slower.verdict.splitlines()
    assert time.startswith(f"Won in {slower.game.seconds:.2f} s   3BV ")
    assert records.startswith(f"Your best is {best:.2f} s.")


def test_a_win_says_why_it_was_practice():
    helped = started("a")
    helped.adviser(about=80).why(80)
    assert "practice, since the solver helped" in won(helped).verdict
    retried = lost(started("b"))
    retried.retry()
    assert "practice, since you had played this board before" in won(retried).verdict
    assert stats()["levels"][0]["best_seconds"] is None


def test_a_game_that_was_retried_cannot_be_resumed_for_a_record():
    session = started("a")
    session.retry()
    lost(session).resume()
    assert "practice" in won(session).verdict


def test_leaving_a_game_for_a_new_one_ends_a_streak_but_quitting_does_not():
    won(started("a"))
    session = started("b")
    session.autosave.close()
    assert streaks() == (1, 1)
    session.new()
    assert session.autosave.warnings == ["The last game is saved, for sapper play --resume. Leaving it ends a streak."]
    assert (streaks(), stats()["games"]) == ((0, 1), 1)
    session.resume()
    won(session)
    assert streaks() == (1, 1)


def test_starting_another_game_later_ends_a_streak_too():
    won(started("a"))
    started("b").autosave.close()
    won(started("c"))
    assert streaks() == (1, 1)


def test_leaving_practice_or_an_untouched_board_costs_nothing():
    won(started("a")).new()
    assert "saved" in run("play", input="c3\nnew\n").stderr
    started(Deal.daily(BEGINNER, date(2026, 1, 1))).new()
    won(started("b"))
    assert [each["streak"] for each in stats()["levels"]] == [2]


def test_a_version_1_store_takes_a_departure_and_keeps_its_games(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "sapper.db")) as db:
        db.executescript((ROOT / "tests" / "cases" / "store-version-1.sql").read_text())
    before, history = stats(), run("history", "--json").objects
    started("a").new()
    assert stats()["levels"] == [each | {"streak": 0} for each in before["levels"]]
    assert run("history", "--json").objects[1:] == history


def test_stats_have_rates_means_efficiency_and_the_trend():
    lost(started("x"))
    games = [won(started(f"s{number}"), 2000 if number == 0 else 1000).game for number in range(11)]
    (standing,) = stats()["levels"]
    assert (standing["games"], standing["win_rate"]) == (12, pytest.approx(11 / 12))
    assert standing["mean_seconds"] == pytest.approx(12000 / 11, rel=0.01)
    assert standing["efficiency"] == pytest.approx(sum(bbbv(game.layout) / len(game.moves) for game in games) / 11)
    trend = [(standing[when]["win_rate"], round(standing[when]["mean_seconds"], -2)) for when in ("earlier", "recent")]
    assert trend == [(0.5, 2000), (1, 1000)]
    assert "  last 10 " in run("stats").stdout


def test_stats_fit_80_columns_with_the_longest_title():
    won(started(Deal.seeded("intermediate", "1", no_guess=True)), 100)
    lines = run("stats").stdout.splitlines()
    assert lines[1].startswith("intermediate no-guess")
    assert max(map(len, lines)) <= 80


def test_the_daily_board_has_a_streak_and_a_line_to_share():
    today = datetime.now(timezone.utc).date()
    lines = [won(started(Deal.daily(BEGINNER, today - timedelta(days)))).to_share for days in (3, 1, 0)]
    assert lines[-1].startswith(f"sapper daily {today} beginner: won in 1")
    assert [line.partition("streak ")[2] for line in lines] == ["1 day", "1 day", "2 days"]
    assert stats()["daily"] == {"streak": 2, "best_streak": 2}
    assert lost(started(Deal.daily(BEGINNER, today))).to_share.endswith("% cleared, as practice")
    assert "share" not in play("c3/e2")[-1]


def test_a_daily_streak_stands_until_a_whole_day_is_missed():
    results = [Result(Deal.daily(BEGINNER, date(2026, 3, day)), "won") for day in (1, 2, 2)]
    assert [daily_streak(results, date(2026, 3, day)) for day in (2, 3, 4)] == [(2, 2), (2, 2), (0, 2)]


def test_classic_games_have_their_own_times_and_streaks():
    won(started("1"), 10)
    assert "first best time at beginner classic" in won(started(Deal.seeded(BEGINNER, "1", classic=True)), 20).verdict
    started(Deal.seeded(BEGINNER, "2", classic=True)).new()
    rows = [
        (each["classic"], each["no_guess"], each["streak"], each["best_seconds"] // 10) for each in stats()["levels"]
    ]
    assert rows == [(False, False, 1, 1), (True, False, 0, 2)]

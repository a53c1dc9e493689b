import re
import shutil
from pathlib import Path

import pytest

from conftest import example, run


@pytest.fixture(autouse=True)
def games():
    Path("games").mkdir()
    Path("ring.txt").write_text("3x3/1\n...\n.*.\n...\n")
    moves = "b1\nf c3\nf c3\na1\nc1\na2\nc2\na3\nc3\nb3\n"
    run("play", "--board", "ring.txt", "--record", "games/won.txt", input=moves)
    shutil.copy(example("lost-game.txt"), "games/lost.txt")


def test_a_won_game_is_told_where_its_clicks_went():
    result = run("review", "games/won.txt", "--efficiency")
    assert "You made 10 clicks, and the shortest win takes 5. The shortest win assumes that the mines" in result.words
    assert "and taking flags off 2 better chords, or a better order, that were missed 3" in result.words
    assert "At move 2, 1 flag and a chord on B1 instead of 4 clicks would have saved 2." in result.words
    assert len(result.stdout.splitlines()) <= 12


def test_a_lost_game_is_reviewed_as_usual():
    plain, result = run("review", "games/lost.txt"), run("review", "games/lost.txt", "--efficiency")
    assert result.stdout == f"{plain.stdout}Only a won game can be compared with the fewest clicks.\n"


def test_json_has_the_count_for_each_won_game():
    lost, won = run("review", "games", "--efficiency", "--json").objects
    assert (won["fewest_clicks"], won["optimal"], "fewest_clicks" in lost) == (5, True, False)
    assert won["lost_clicks"] == {"idle": 0, "unused_flags": 2, "useless_chords": 0}
    assert won["missed_chords"] == [{"cell": "B1", "move": 2, "saving": 2}]
    assert run("review", won["file"], "--efficiency", "--json").objects == [won]
    assert "fewest_clicks" not in run("review", won["file"], "--json").objects[0]


def test_many_games_get_a_column_and_a_total():
    result = run("review", "games", "--efficiency")
    assert re.search(r"extra game .* - lost.txt .* 5 won.txt", result.words)
    assert "In 1 won game you made 10 clicks, and the shortest wins take 5." in result.words
    assert "extra" not in run("review", "games").words


def test_a_count_that_is_not_proved_says_so(monkeypatch):
    monkeypatch.setattr("sapper.solver.clicks.WIDE_SWEEPS", ())
    assert "the shortest win that was found" in run("review", "games/won.txt", "--efficiency").words
    assert re.search(r"\d\+ won.txt.*\(1 not proved shortest\)", run("review", "games", "--efficiency").words)

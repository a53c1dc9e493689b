import re

import pytest

from conftest import play, run

FAIR = ("--seed", 42, "--fair")


def test_a_needless_guess_loses_and_the_safe_move_is_shown():
    assert play("c3/i9")[-1]["state"] == "playing"
    assert [each["state"] for each in play("c3/i9", *FAIR)] == ["playing", "lost"]
    printed = run("play", *FAIR, input="c3\ni9\n").words
    assert "I9 was a guess, but E1 was provably safe. The 1 at" in printed
    assert "sapper play beginner --seed 42 --fair" in printed
    assert not re.search("luck|%(?! efficient)|surviv", printed + run("review", "--explain").words)


def test_a_forced_guess_is_forgiven_and_said_to_be():
    assert play("d4/f3", "expert", "--seed", 15)[-1]["state"] == "lost"
    printed = run("play", "expert", "--seed", 15, "--fair", input="d4\nhint\nodds\nf3\n").words
    assert ("F3 was a forced guess" in printed, "cannot lose" in printed, "%" in printed) == (True, True, False)
    [resumed] = play("", "--resume")
    assert (resumed["fair"], resumed["position"][2][5].isdigit()) == (True, True)


@pytest.mark.parametrize("board", [[], ["--no-guess"], ["--classic"], ["--daily"], ["--hard-steps", 1]])
def test_fair_games_are_counted_apart(board):
    every_cell = "/".join(f"{column}{row}" for row in range(1, 10) for column in "abcdefghi")
    for fair in ([], ["--fair"]):
        play(every_cell, *board, *fair)
    assert [each["fair"] for each in run("history", "--json").objects] == [True, False]
    assert sorted(each["fair"] for each in run("stats", "--json").objects[0]["levels"]) == [False, True]


def test_auto_gives_one_object_a_line_and_goes_on_after_a_resume():
    answers = play("f e1/c3", "--seed", 42, "--auto")
    assert ([each["state"] for each in answers], answers[1]["position"][0][4]) == (["ready", "playing"], "F")
    assert play("f e1", "--resume")[0]["position"][0][4] == "2"


def test_auto_and_auto_flag_exclude_each_other():
    assert run("play", "--auto", "--auto-flag").exit_code == 2


def test_a_risky_chord_is_said_to_open_one_cell():
    printed = run("play", *FAIR, input="c3\nf f5\ne4\n").words
    assert "The chord at E4 was not provably safe, so it opened only F3." in printed


def test_auto_flag_comes_back_as_itself_and_a_wrong_flag_is_pointed_out():
    assert play("c3/auto/auto", "--seed", 42, "--auto-flag")[-1]["state"] == "playing"
    assert "one of your flags is wrong" in run("play", "--seed", 42, input="c3\nf e1\nauto\n").words


def test_auto_that_was_switched_off_stays_off_after_a_resume():
    play("f e1/c3/auto", "--seed", 42, "--auto")
    assert play("f e1", "--resume")[0]["position"][0][4] == "?"


def test_why_gives_no_odds_in_a_fair_game():
    printed = run("play", "expert", "--seed", 15, "--fair", input="d4\nwhy f3\n").words
    assert "F3 can go either way." in printed

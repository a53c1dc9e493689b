from pathlib import Path

import pytest

from sapper.cli.tui.solve_screen import ClicksScreen
from sapper.engine.formats import read_layout
from sapper.solver.clicks import shortest_win

from conftest import ROOT, example, run
from piloting import piloted


def wins_when_typed(board):
    result = run("solve", "--board", board, "--fewest-clicks", "--json")
    (answer,) = result.objects
    assert (result.exit_code, len(answer["moves"]), answer["optimal"]) == (0, answer["fewest_clicks"], True)
    return run("play", "--board", board, "--json", input="\n".join(answer["moves"])).objects[-1]["state"] == "won"


@pytest.mark.parametrize("level", ["beginner", "7x6/12", "170x2/60"])
@pytest.mark.parametrize("seed", range(2))
def test_the_moves_win_although_play_opens_the_first_cell(level, seed):
    Path("board.json").write_text(run("solve", level, "--seed", seed, "--classic", "--fewest-clicks", "--json").stdout)
    assert wins_when_typed("board.json")


@pytest.mark.parametrize("board", [example("lost-game.txt"), ROOT / "tests/cases/replays/rilian-click.rawvf"])
def test_a_record_or_a_replay_can_be_the_board(board):
    assert wins_when_typed(board)


def test_the_text_claims_only_what_is_proved(monkeypatch):
    arguments = ("solve", "--board", example("layout.txt"), "--fewest-clicks")
    proved = run(*arguments)
    assert ", ".join(run(*arguments, "--json").objects[0]["moves"]) in proved.words
    assert "17 clicks can win" in proved.words
    assert "No shorter win exists" in proved.words
    monkeypatch.setattr("sapper.solver.clicks.WIDE_SWEEPS", ())
    hurried = run(*arguments)
    assert ("A shorter win may exist" in hurried.words, hurried.exit_code) == (True, 0)


def test_a_seeded_board_comes_with_the_command_that_plays_it():
    board = run("solve", "--seed", 1, "--fewest-clicks").stdout.split()[-1]
    moves = run("solve", "--seed", 1, "--fewest-clicks", "--json").objects[0]["moves"]
    assert run("play", "--board", board, "--json", input="\n".join(moves)).objects[-1]["state"] == "won"


@pytest.mark.parametrize("flags", [["--guess"], ["--first", "A2"]])
def test_options_that_would_mean_nothing_are_refused(flags):
    result = run("solve", "--board", example("layout.txt"), "--fewest-clicks", *flags)
    assert (result.exit_code, f"cannot be used with {flags[0]}" in result.stderr) == (2, True)


@pytest.mark.parametrize("flags", [[], ["--fewest-clicks"]])
def test_json_says_whether_the_classic_rule_was_used(flags):
    answers = [run("solve", "--seed", 1, "--json", *flags, *rule).objects[0] for rule in ([], ["--classic"])]
    assert [answer["classic"] for answer in answers] == [False, True]


@piloted(lambda: ClicksScreen(shortest_win(read_layout(example("layout.txt").read_text())), 10), colours=[False])
async def test_the_screen_steps_through_the_clicks(user):
    assert ("Click 1 of 17" in user.text, user.message, user.sees("C3")) == (True, "Open C3.", "o")
    await user.press("down")
    assert user.message.startswith("Chord on G4")
    assert (user.sees("H3"), user.sees("G3")) == ("F", "o")
    await user.press("left")
    assert (user.message, user.sees("H5")) == ("Flag H5, for the chord on G4.", "!")
    await user.press("end")
    assert "17 clicks can win" in user.message

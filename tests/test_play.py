"""The typed game, its hints and its review."""

import re
from datetime import datetime, timezone

import pytest
from hypothesis import given

from sapper.engine import Position
from sapper.solver import generate
from sapper.solver.teaching.hints import hint

import oracle
from conftest import example, run

# Seed 42, opened at C3, has its mines at F1 E2 I2 F3 H3 B6 F6 D7 G7 H9.


def play(lines, *arguments):
    return run("play", *(arguments or ("--seed", 42)), "--json", input=lines.replace("/", "\n") + "\n").objects


def test_each_line_but_quit_is_answered_and_no_mine_shows_early():
    answers = play("/help/mode/mode/c3/quit/e1")
    assert [each["state"] for each in answers] == ["ready"] * 4 + ["playing"]
    assert answers[-1].keys() == {
        "level", "seed", "state", "position", "total_mines", "mines_left", "seconds", "flag_mode", "error",
    }  # fmt: skip
    assert (answers[-1]["level"], answers[-1]["seed"], answers[-1]["position"][0]) == ("9x9/10", "42", "0001?????")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3 5", "C5 or E3"),
        ("f 4", "half a flag command"),
        ("e1 z99", "off the board"),
        ("f", "expected a cell"),
        ("hnit", "not a command"),
        ("d1", "0 flags around it"),
        ("f a1", "is open"),
        ("new 3x3/5", "at most 0 mines"),
    ],
)
def test_a_bad_line_changes_nothing_and_says_why(line, cause):
    before, after = run("play", "--seed", 42, "--json", input=f"c3\n{line}\n").objects
    assert cause in after["error"]
    assert after["position"] == before["position"]


@pytest.mark.parametrize(
    ("line", "cell", "shown"),
    [("f4", 32, "1"), ("f f 4", 32, "F"), ("f 4f", 32, "F"), ("1 e", 4, "2"), ("mode/e1", 4, "F")],
)
def test_ways_to_type_a_move(line, cell, shown):
    assert "".join(play(f"c3/{line}")[-1]["position"])[cell] == shown


def test_only_a_number_that_was_open_before_the_line_chords():
    assert play("f e2/c3 d1")[-1]["position"][0] == "0001?????"
    assert play("f e2/c3/d1")[-1]["position"][0] == "00012????"


def test_a_loss_shows_the_mines_and_how_to_replay():
    result = run("play", "--seed", 42, input="c3\nf e1\ne2\na9\n")
    assert result.exit_code == 0
    assert "1  . . . 1 X * # # #\n2  . . . 1 @ # # # *" in result.stdout
    assert "A mistake: E2 was provably a mine" in result.stdout
    assert "sapper play beginner --seed 42" in result.stdout
    assert "takes no more moves" in result.stderr


def test_expert_fits_80_by_24():
    screen = run("play", "expert", "--no-guess", input="mode").stdout.split("\n\n")[-1].splitlines()
    assert 16 < len(screen) <= 21
    assert max(map(len, screen)) < 80


def test_the_daily_board_is_the_dates_no_guess_board():
    (answer,) = play("", "--daily")
    seed = f"daily-{datetime.now(timezone.utc):%Y-%m-%d}"
    mines = generate("beginner", seed, no_guess=True).layout.mines
    opened = {cell for cell, symbol in enumerate("".join(answer["position"])) if symbol.isdigit()}
    assert (answer["seed"], 20 in opened) == (seed, True)
    assert [row.replace("F", "?") for row in answer["position"]] == oracle.rows_of(9, 9, mines, opened)


def test_a_no_guess_board_that_cannot_be_made_is_exit_4():
    assert run("play", "4x4/1", "--needs", "sat", input="a1").exit_code == 4


def test_a_hint_goes_further_each_time_and_starts_again_after_a_move():
    printed = run("play", "--seed", 42, input="c3\nhint\nhint\nhint\ne1\nhint\n").stdout
    where, reasoning, cell, again = [
        screen.splitlines()[-1] for screen in printed.split("\n\n") if "." in screen.splitlines()[-1]
    ]
    assert where.startswith("There is a safe move. Look around D3.")
    assert "E2 is a mine" in reasoning
    assert "E1" not in where + reasoning
    assert cell.startswith("Open E1.")
    assert again.startswith("There is a safe move.")


def test_a_hint_includes_unflagged_mines_and_skips_flagged_ones():
    assert [(each["hint"]["safe"], each["hint"]["mines"]) for each in play("c3/hint/f e2/hint")[1::2]] == [
        (["E1"], ["E2"]),
        (["E1"], []),
    ]


def test_a_wrong_flag_is_pointed_out_only_when_asked():
    _, flagged, hinted = play("c3/f a6/hint")
    assert flagged["error"] is None
    assert hinted["hint"]["text"].startswith("The flag on A6 is wrong.")


@given(oracle.positions(faults=False))
def test_hints_are_right_and_the_first_stages_keep_the_cell_back(drawn):
    position = Position(*drawn)
    odds = oracle.odds(drawn[0], oracle.fitting(*drawn))
    if position.started and set(odds.values()) - {1}:
        stages, step = hint(position, True, 100)
        if 0 in odds.values():
            assert {odds[position.grid.cell(name)] for name in step["safe"]} == {0}
            assert all(odds[position.grid.cell(name)] == 1 for name in step["mines"])
            assert step["wrong_flags"] or not set(step["safe"]) & set(
                re.findall(r"\w+", stages[0].text + stages[1].text)
            )
        else:
            assert (step["rule"], "true guess" in stages[0].text) == ("guess", True)


def test_odds_add_up_to_the_total():
    assert sum(play("c3/odds")[-1]["odds"].values()) == pytest.approx(10)


@pytest.mark.parametrize(
    ("lines", "ending", "kinds"),
    [
        ("c3/e1/a9", "unfinished", ["first", "safe", "needless-guess"]),
        ("c3/f1", "mistake", ["first", "needless-guess"]),
        ("c3/e2", "mistake", ["first", "blunder"]),
        ("c3/f e1/d1", "mistake", ["first", "blunder"]),
    ],
)
def test_review_judges_each_move(lines, ending, kinds):
    play(lines, "--seed", 42, "--record", "game.txt")
    (review,) = run("review", "game.txt", "--json").objects
    assert (review["ending"], [move["kind"] for move in review["moves"]]) == (ending, kinds)
    assert review["moves"][-1]["wrong_flags"] == (["E1"] if "f e1" in lines else [])
    assert review["moves"][-1]["safe_move"]
    assert review["survival_odds"] == pytest.approx(1 - review["moves"][-1]["mine_odds"])


def test_a_lost_coin_flip_is_bad_luck():
    assert (
        play("a1", "--board", "2x3:0,2,u80")[-1]["text"]
        == "Bad luck: no cell was safe, and A1's chance of a mine was 50%."
    )
    (review,) = run("review", "--json").objects
    assert (review["ending"], review["moves"][-1]["kind"], review["moves"][-1]["mine_odds"]) == (
        "bad-luck",
        "forced-guess",
        0.5,
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_solvers_own_games_have_no_needless_guess(seed):
    solved = run("solve", "hard", "--seed", seed, "--guess", "--json").objects[0]
    moves = [cell for step in solved["steps"] for cell in step.get("safe", [step.get("cell")])]
    play(" ".join(["c3", *moves]), "hard", "--seed", seed)
    (review,) = run("review", "--json").objects
    guesses = [(step["cell"], step["mine_odds"], "forced-guess") for step in solved["steps"] if step["rule"] == "guess"]
    assert [(m["cell"], m["mine_odds"], m["kind"]) for m in review["moves"] if m["mine_odds"]] == guesses


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("sapper-game 1", "sapper-game 2", "newer sapper"),
        ("open E1", "open A1", "line 7: .* does nothing"),
        ("9x9/10", "9x9/11", "line 5"),
    ],
)
def test_a_bad_record_is_refused(old, new, cause):
    result = run("review", "-", input=example("lost-game.txt").read_text().replace(old, new))
    assert result.exit_code == 2
    assert re.search(cause, result.stderr)


def test_record_replaces_no_other_file_and_keeps_every_game(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert run("play", "--record", "notes.txt").exit_code == 2
    assert (tmp_path / "notes.txt").read_text() == "mine"
    play("c3/new/a1", "--record", "game.txt")
    assert [run("review", name, "--json").objects[0]["moves"][0]["cell"] for name in ("game.txt", "game-2.txt")] == [
        "C3",
        "A1",
    ]

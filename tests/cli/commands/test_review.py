import re

import pytest

from conftest import example, play, run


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


@pytest.mark.parametrize(("lines", "cell"), [("c3/e2", "E2"), ("c3/f1", "E1")])
def test_a_loss_explains_the_one_cell_that_it_calls_provable(lines, cell):
    text = play(lines)[-1]["text"]
    assert re.findall(r"(\w+) was provably", text) == [cell]
    assert text.count("provably") == 1
    assert re.search(rf"so {cell} is (safe|a mine)\.$", text)

"""The classic rule, from the deal to the statistics."""

import hashlib
import shlex

import pytest

from sapper.engine import Game, InputError, Layout, Level, read_game
from sapper.solver import generate, review, solve

from conftest import play, run

CLASSIC = ("--classic", "--seed", 42)


def mines_by_the_manual(level, seed, first):
    """The mines' indexes, with nothing of sapper's."""
    size, total = level.split("/")
    width, height = map(int, size.split("x"))
    start = (int(first[1:]) - 1) * width + ord(first[0]) - ord("A")
    cells = [cell for cell in range(width * height) if cell != start]
    stream = hashlib.shake_256(f"sapper1-classic|{level}|{seed}|{first}".encode()).digest(8 * int(total))
    for i in range(int(total)):
        j = i + int.from_bytes(stream[8 * i : 8 * i + 8], "big") % (len(cells) - i)
        cells[i], cells[j] = cells[j], cells[i]
    return set(cells[: int(total)])


def mines_in(rows):
    return {cell for cell, symbol in enumerate("".join(rows)) if symbol == "*"}


def lose(*arguments):
    """Open A1, and then a mine of 9x9/10 seed 42."""
    mine = Level.parse("beginner").grid.name(min(mines_by_the_manual("9x9/10", "42", "A1")))
    return f"a1/{mine}", *CLASSIC, *arguments


@pytest.mark.parametrize("seed", ["1", "042", "tüesday"])
@pytest.mark.parametrize(
    ("level", "first"), [("9x9/10", "A1"), ("30x16/99", "A1"), ("30x16/99", "D4"), ("4x3/11", "D3"), ("1x1/0", "A1")]
)
def test_a_seed_keeps_its_classic_board(level, seed, first):
    mines = mines_by_the_manual(level, seed, first)
    assert generate(level, seed, first=first, classic=True).layout.mines == mines
    game = Game(level, seed, classic=True)
    game.open(first)
    assert game.hidden_layout.mines == mines


def test_one_board_is_written_out():
    layout = generate("beginner", "42", classic=True).layout
    assert " ".join(layout.grid.names(layout.mines)) == "G1 B2 I2 E3 G4 F5 E7 F7 F8 I9"


def test_every_command_deals_the_same_board_from_a1():
    mines = mines_by_the_manual("9x9/10", "42", "A1")
    (generated,) = run("generate", *CLASSIC, "--json").objects
    assert (generated["first"], mines_in(generated["layout"])) == ("A1", mines)
    assert mines_in(play(*lose())[-1]["layout"]) == mines
    assert play("hint", *CLASSIC)[0]["hint"]["cell"] == "A1"
    on_the_layout = solve(Layout.from_rows(generated["layout"], "A1"), "42", guess=True).to_json()
    on_the_layout["classic"] = True
    assert run("solve", *CLASSIC, "--guess", "--json").objects == [on_the_layout]
    assert solve("beginner", "42", classic=True, guess=True).to_json() == on_the_layout


def test_a_generated_board_is_read_back():
    text = run("generate", *CLASSIC).stdout
    assert "classic" in text
    (solved,) = run("solve", "--board", "-", "--json", input=text).objects
    assert solved == run("solve", *CLASSIC, "--json").objects[0] | {"seed": None, "classic": False}


@pytest.mark.parametrize("command", ["play", "solve", "generate"])
def test_all_cells_but_one_may_be_mines(command):
    assert run(command, "3x3/8", "--classic", input="b2\n").exit_code == 0
    assert "the classic rule allows more" in run(command, "3x3/8").stderr
    refused = run(command, "--classic", "3x3/9")
    assert refused.exit_code == 2
    assert "at most 8 mines, to leave the first cell clear\n" in refused.stderr


@pytest.mark.parametrize(
    "line",
    [
        *(f"{command} {flag}" for command in ("play", "solve", "generate") for flag in ("--no-guess", "--needs sat")),
        *("play --daily", "play --resume", "play --board x", "solve --board x"),
    ],
)
def test_it_combines_with_no_other_kind_of_board(line):
    flags = {"--classic", line.split()[1]}
    refused = run(*line.split(), "--classic")
    assert refused.exit_code == 2
    assert set(refused.stderr.splitlines()[-1].removeprefix("Error: ").split(" cannot be used with ")) == flags


@pytest.mark.parametrize(
    "call",
    [
        lambda: generate(classic=True, no_guess=True),
        lambda: generate(classic=True, needs="pair"),
        lambda: solve(Layout.from_rows(["*."]), classic=True),
        lambda: Game(classic="no"),
    ],
)
def test_nor_does_it_in_the_api(call):
    with pytest.raises(InputError, match="classic"):
        call()


def test_a_game_is_resumed_by_its_rule_even_before_its_mines_are_laid():
    play("f e5", "5x5/20", *CLASSIC)
    play("a1", "--resume")
    mines = mines_by_the_manual("5x5/20", "42", "A1")
    last = play(Level.parse("5x5/1").grid.name(min(mines)), "--resume")[-1]
    assert mines_in(last["layout"]) == mines


def test_new_and_retry_keep_to_it():
    answers = run("play", *CLASSIC, "--json", input="a1\nretry\nnew\na1\nnew 3x3/8\nb2\n").objects
    assert answers[1]["position"] == answers[0]["position"]
    assert answers[-1]["state"] == "won"
    assert [game["classic"] for game in run("history", "--json").objects] == [True] * 4
    assert "beginner classic" in run("history").stdout


def test_a_lost_game_is_replayed_by_the_command_that_it_prints():
    moves, *arguments = lose()
    shown = run("play", *arguments, input=moves.replace("/", "\n")).stdout
    assert "beginner  classic  seed 42" in shown
    _, _, *again = shlex.split(shown.partition("Replay it from A1: ")[2])
    assert mines_in(play(moves, *again)[-1]["layout"]) == mines_by_the_manual("9x9/10", "42", "A1")


def test_its_first_click_is_no_guess_in_a_review(tmp_path):
    play(*lose("--record", "game.txt"))
    record = (tmp_path / "game.txt").read_text()
    assert "style classic\n" in record
    for reviewed in (review(read_game(record)).to_json(), *run("review", "--json").objects):
        assert (reviewed["moves"][0]["kind"], reviewed["moves"][0]["mine_odds"]) == ("first", 0)
    assert "classic" in run("review").stdout


def test_evil_is_only_another_way_to_write_its_size():
    for command in ("generate", "solve", "play"):
        assert run(command, "evil", "--seed", 1).stdout == run(command, "30x20/130", "--seed", 1).stdout
    assert Level.parse("Evil").name == "30x20/130"

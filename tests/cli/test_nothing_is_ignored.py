"""Whatever the user gives is used, or is refused with the cause."""

import json
from pathlib import Path

import pytest

from conftest import example, run

BOARD = '"position": ["???", "121"], "total_mines": 2'


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("play --size 20x20", "sapper play 20x20/66"),
        ("solve --size 20x20", "sapper solve 20x20/66"),
        ("play --closed x", "--closed is for reading a file: add --board"),
        ("solve --from mbf", "--from is for reading a file"),
        ("solve --reading 1", "--reading is for reading a file"),
        ("solve --fewest-clicks --explain", "cannot be used with --explain"),
        ("solve --board 4x3:3,0,ma84 --size 9x9", "--size 9x9 was given, but the board is 4x3"),
        ("solve --board 4x3:3,0,ma84 --closed x", "is for a grid of text"),
        ("solve --board 4x3:3,0,ma84 --reading 2", "there is only one reading"),
        ("convert 4x3:ma84 --first D1 --to link", "holds no first cell"),
        ("generate --json --format text", "--json cannot be used with --format"),
        ("review --move 1 --explain", "--explain cannot be used with --move"),
        ("train mistakes --seed 1", "--seed cannot be used with mistakes"),
        ("train chain --time-limit 1", "--time-limit goes with mistakes"),
        ("bench --games 1 --log -", "'-' is not a file to write"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(arguments, advice):
    result = run(*arguments.split(), input="")
    assert (result.exit_code, advice in result.words) == (2, True), result.words


@pytest.mark.parametrize("command", ["play", "solve"])
def test_the_reading_options_are_listed_with_the_board_file(command):
    others, _, reading = run(command, "--help").stdout.partition("Options for reading the --board file:")
    assert ("--size" in others, "--size" in reading, "--json" in reading) == (False, True, False)


def test_a_record_is_read_for_its_mines_and_not_its_seed():
    run("play", "--seed", "4x3:3,0,ma84", "--record", "game.txt", input="c3\n")
    [solved] = run("solve", "--board", "game.txt", "--json").objects
    [seeded] = run("solve", "--seed", "4x3:3,0,ma84", "--json").objects
    assert solved == seeded | {"seed": None}


@pytest.mark.parametrize(
    "text",
    [
        "3x2/2\n???\n121\n3x2/2\n???\n12\n3x2/2\n???\n121\n",
        "3x2/2\n???\n121\n3x2/1\n*..\n...\n3x2/2\n???\n121\n",
        f"{{\n{BOARD}}}\n{{\n oops }}\n{{\n{BOARD}}}\n",
        '[["?", "?"], [1, 1]]\n[["?", "?"], [1]]\n[["?", "?"], [1, 1]]\n',
        "?mines/4/3/g100g200g100\n?mines/4/3/g100\n?mines/4/3/g100g200g100\n",
    ],
)
def test_an_error_in_one_board_hides_no_other(text):
    result = run("check", "--json", input=text)
    assert (result.exit_code, ["error" in each for each in result.objects]) == (2, [False, True, False])


def test_each_layout_is_solved_in_spite_of_a_bad_one():
    Path("boards").write_text("4x3:3,0,ma84\n4x3:3,0,ma8\n4x3:3,0,ma84\n")
    assert ["error" in each for each in run("solve", "--board", "boards", "--json").objects] == [False, True, False]


@pytest.mark.parametrize("before", ["# a comment\n", "// one\n\n// two\n", "My positions\n"])
@pytest.mark.parametrize("is_piped", [True, False])
def test_a_comment_loses_no_id_and_no_move(before, is_piped):
    text = "".join(f'{before}{{"id": {n}, {BOARD}, "move": "A1"}}\n' for n in range(2))
    Path("lines").write_text(text)
    answers = run("check", "--json", "-" if is_piped else "lines", input=text).objects
    assert [(each["id"], each["move"]["kind"]) for each in answers] == [(0, "blunder"), (1, "blunder")]
    assert run("check", "lines").words.count("Opening A1 is a blunder") == 2


@pytest.mark.parametrize("written", ["1E+999", "0.12345678901234567890123", '[1.50, {"a": 2.0}]'])
def test_an_id_comes_back_with_its_digits(written):
    assert f'"id": {written}' in run("check", "--json", input=f'{{"id": {written}, {BOARD}}}\n').stdout


@pytest.mark.parametrize("to", ["text", "json", "mine"])
@pytest.mark.parametrize(
    "text",
    [
        "???\n11?",
        "3x2\n???\n11?",
        "3x2/2\n*??\n121",
        "3x2 cropped left\n???\n11?",
        "Mines: 1\nF1??\n11??",
        json.dumps([{"position": ["???", "11?"]}] * 2),
        json.dumps({"position": ["1", "?", "?"]}),
    ],
)
def test_converting_changes_no_answer(text, to):
    converted = run("convert", "--to", to, input=text)
    if converted.exit_code:
        assert to != "json"
        assert "json" in converted.stderr
    else:
        assert run("check", "--json", input=converted.stdout).objects == run("check", "--json", input=text).objects


def test_a_bench_that_plays_no_game_leaves_the_old_log():
    Path("log").write_text("old")
    Path("bot.py").write_text("def move(position):\n    raise ValueError\n")
    assert run("bench", "--games", 1, "--player", "bot:move", "--log", "log").exit_code == 2
    assert Path("log").read_text() == "old"


def test_the_mine_that_a_chord_blew_is_named_and_marked():
    played = run("play", "intermediate", "--seed", "lose1", input="h8\nf f7 f8\ng7\n")
    assert "on F7, and H6 blew up. The riskiest cell that it opened was G6." in played.words
    assert " 6  # # # # # + > @ #" in run("review").stdout


def test_no_counter_below_zero_is_advised():
    words = run("check", "--whole", input="FFFF\nFFFF\n1???\n").words
    assert "Some cell is safe if the board has 1 mine in all" in words


def test_a_record_is_no_position():
    assert "not a position" in run("check", example("lost-game.txt")).stderr

import pytest

from sapper.solver import NoBoardError, generate

from conftest import run


def test_a_request_that_cannot_be_met():
    result = run("generate", "4x4/1", "--needs", "sat")
    assert (result.exit_code, result.stdout) == (4, "")
    assert "there is no no-guess 4x4/1 board that needs sat" in result.stderr
    with pytest.raises(NoBoardError, match="was made in"):
        generate("2x40/21", no_guess=True, time_limit=0.05)


@pytest.mark.parametrize("form", ["text", "json", "tatham"])
def test_a_stream_of_boards_reads_back(form):
    made = run("generate", "--needs", "pair", "--count", 3, "--seed", "9 mines", "--format", form).stdout
    answers = run("solve", "--board", "-", "--json", input=made).objects
    assert [(each["result"], each["hardest"], each["first"]) for each in answers] == [("won", "pair", "C3")] * 3


def test_play_solve_and_generate_share_the_board():
    board = run("generate", "hard", "--no-guess", "--seed", 4, "--first", "L1", "--json").objects[0]
    solved = run("solve", "hard", "--no-guess", "--seed", 4, "--first", "L1", "--json").objects[0]
    assert [[symbol == "F" for symbol in row] for row in solved["position"]] == [
        [s == "*" for s in row] for row in board["layout"]
    ]
    moves = " ".join(["L1", *(cell for step in solved["steps"] for cell in step["safe"])])
    played = run("play", "hard", "--no-guess", "--seed", 4, "--json", input=moves).objects[0]
    assert (played["state"], played["layout"]) == ("won", board["layout"])


@pytest.mark.parametrize("arguments", ["--count 2", "--count 2 --json", "--count 2 --format tatham", "--format mbf"])
def test_output_holds_what_would_be_printed(tmp_path, arguments):
    command = ["generate", "--seed", 1, *arguments.split()]
    assert run(*command, "--output", "boards").stdout == ""
    printed = run(*command).stdout_bytes
    assert (tmp_path / "boards").read_bytes().splitlines() == printed.splitlines()


def test_output_is_left_alone_if_no_board_is_made(tmp_path):
    (tmp_path / "boards").write_text("old")
    assert run("generate", "4x4/1", "--needs", "sat", "--output", "boards").exit_code == 4
    assert (tmp_path / "boards").read_text() == "old"

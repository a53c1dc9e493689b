"""`check --move`, and the stream of JSON lines that programs send."""

import json
import re
import subprocess

import pytest

from sapper.cli.input import json_lines

from conftest import SAPPER, run

BOARD = {"position": ["???", "121"], "total_mines": 2}
KEYS = {"cell", "kind", "mine_odds", "grade", "best_guess", "unavoidable", "safe_move", "missed_pattern", "text"}


def lines(*values):
    return "".join(f"{value if isinstance(value, str) else json.dumps(value)}\n" for value in values)


def test_a_move_is_added_to_the_answer_and_leaves_the_exit_code():
    result = run("check", "--move", "a1", "--json", input="3x2/2\n???\n121\n")
    (answer,) = result.objects
    assert (result.exit_code, answer["safe"], set(answer["move"])) == (0, ["B1"], {*KEYS, "assumes_whole"})
    assert [answer["move"][key] for key in ("cell", "kind", "safe_move")] == ["A1", "blunder", "B1"]
    assert "move" not in run("check", "--json", input="3x2/2\n???\n121\n").objects[0]


def test_the_printed_judgement_is_true_either_way():
    words = run("check", "--move", "C1", input="???\n11?\n").words
    assert "If the board goes on, opening C1 is a forced guess." in words
    assert "If this is the whole board, opening C1 is provably safe." in words
    assert run("check", "--move", "C1", "--whole", input="???\n11?\n").words.endswith(" Opening C1 is provably safe.")


def test_a_move_that_names_no_cell_is_bad_input():
    result = run("check", "--move", "banana", input="3x2/2\n???\n121\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "'banana' is not a cell" in result.stderr


def test_each_line_is_answered_before_the_next_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*SAPPER, "check", "--json"], text=True, **pipes) as sapper:
        for sent, key in ((BOARD | {"id": 1}, "verdict"), ("{nonsense", "error"), (BOARD | {"move": [0, 1]}, "move")):
            print(lines(sent), end="", file=sapper.stdin, flush=True)
            assert key in json.loads(sapper.stdout.readline())
        sapper.stdin.close()
        assert sapper.wait() == 2


SENT = [
    BOARD | {"id": "a", "move": "B1"},
    {"id": [7], "position": ["??", "1"]},
    BOARD | {"id": None, "move": [0, 0]},
    BOARD | {"id": 4, "move": "banana"},
    BOARD | {"move": {"cell": "A1"}},
]


@pytest.mark.parametrize("as_file", [False, True])
@pytest.mark.parametrize(
    "data",
    [
        lines(*SENT).encode(),
        lines(*SENT).replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lines(*SENT).encode("utf-16"),
        json.dumps(SENT).encode(),
        json.dumps(SENT, indent=2).encode(),
    ],
    ids=["lines", "from Windows", "from PowerShell", "array", "indented array"],
)
def test_ids_and_moves_go_with_their_lines_and_a_bad_line_loses_no_other(data, as_file, tmp_path):
    (tmp_path / "sent").write_bytes(data)
    result = run("check", "--json", "sent") if as_file else run("check", "--json", input=data)
    assert [answer.get("id", "none") for answer in result.objects] == ["a", [7], None, 4, "none"]
    assert ["error" in answer for answer in result.objects] == [False, True, False, True, False]
    assert [answer.get("move", {}).get("kind") for answer in result.objects] == ["safe", None, "blunder", None, None]
    assert result.exit_code == 2


def test_the_size_limit_is_for_each_line(monkeypatch):
    monkeypatch.setattr(json_lines, "MAX_FILE_BYTES", 100)
    answers = run("check", "--json", input=lines(BOARD, BOARD, BOARD | {"id": "x" * 500}, BOARD, "[[[")).objects
    assert [answer.get("verdict") for answer in answers] == ["safe-move", "safe-move", None, "safe-move", None]
    assert "line 3: this line is too long" in answers[2]["error"]
    assert "line 5: bad JSON" in answers[4]["error"]


def test_a_note_is_given_once_however_many_lines_need_it():
    result = run("check", "--json", input=lines(*[{"position": [[-1, -1, -1], [1, 2, 1]], "total_mines": 2}] * 3))
    assert (len(result.objects), result.stderr.count("as closed")) == (3, 1)


def test_a_move_that_is_safe_only_on_a_whole_board_says_so():
    rows = "?10\n121\n???\n"
    move = run("check", "--move", "A3", "--json", input=rows).objects[0]["move"]
    assert (move["kind"], move["assumes_whole"]) == ("safe", True)
    assert (
        "If this is the whole board, opening A3 is provably safe. If the"
        in run("check", "--move", "A3", input=rows).words
    )
    assert not run("check", "--move", "A3", "--json", "--whole", input=rows).objects[0]["move"]["assumes_whole"]


def test_a_quiet_judgement_names_no_other_cell():
    for cell in ("A1", "B1"):
        words = run("check", "--quiet", "--move", cell, input="3x2/2\n???\n121\n").words
        assert re.findall("[A-C][12]", words) == [cell]

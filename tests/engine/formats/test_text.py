"""The text reader answers about the board that was meant, or asks. benchmarks/reading.py runs the scribe for longer."""

import json
from collections import Counter

import numpy as np
import pytest
from hypothesis import given

from sapper.engine import InputError, Position, read_layout, read_position
from sapper.engine.formats import FORMATS, Options, plain, read
from sapper.engine.formats import text as passes
from sapper.engine.formats.decoding import Source
from sapper.engine.formats.text.dialects import DIALECTS, EMOJI
from sapper.engine.legality import counts_fit

import marking
import oracle
from conftest import run


@pytest.mark.parametrize("case", oracle.cases("forms"), ids=lambda case: case["name"])
def test_forms_that_real_files_have(case):
    result = run("convert", "--to", "json", *case.get("args", []), input=case["text"])
    (answer,) = result.objects
    kind = "layout" if "layout" in case else "position"
    if "error" in answer:
        assert case["may_ask"] or case[kind] is None
        assert result.exit_code == 2
    else:
        marked = str.maketrans("*", "F") if kind == "position" else {}
        assert [row.translate(marked) for row in answer[kind]] == [row.translate(marked) for row in case[kind]]
        assert answer["total_mines"] == case["total_mines"]


@pytest.mark.parametrize("first", range(0, 2000, 500))
def test_random_styles_are_never_misread_and_nearly_always_read(first):
    marks = Counter(marking.mark(seed) for seed in range(first, first + 500))
    assert marks["misread"] == 0
    assert marks["read"] >= 0.95 * 500


RARE_STYLES = """
    1619 2982 7880 12276 25535 29963 33528 61824 75451 200653 224680 226338 313521 313603 314894 315516 325977
    331390 332507 348188 403286 416181 418898 453926 1001425 1011118 1024485 1033847 1045513 1062169 1064755 1067463
    2003972 2038613 2040845 2046727 2054602 2070229
    3011873 3039387 3040445 3040622 3059349 3068828 3077435
"""
"""Seeds on which the scribe writes something that is easily misread."""


@pytest.mark.parametrize("seed", [int(seed) for seed in RARE_STYLES.split()])
def test_rare_styles(seed):
    assert marking.mark(seed) != "misread"


def test_each_flag_that_a_question_names_works():
    questions = settled = 0
    for truth in map(marking.written, range(2000, 3000)):
        try:
            read_position(truth.text)
        except InputError:
            error = run("check", "--json", "--quiet", input=truth.text).objects[0].get("error", "")
            if "could be" in error or "not clear" in error:
                flags = marking.offered_flags(error)
                answers = [run("check", "--json", *flag, input=truth.text).objects[0] for flag in flags]
                assert answers, error
                assert all("position" in answer for answer in answers), error
                questions += 1
                settled += any(marking.is_right(each["position"], marking.totals_in(each), truth) for each in answers)
    # The rest have lost more blank cells than any reading that is offered, and need their true size.
    assert questions >= 10
    assert settled >= 0.7 * questions


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("\t\t\t\n\t1\t\t\n\t\t\t\n\t\t\t", "????/?1??/????/????"),
        ("- 1 - -\n1 - - 2\n- - - -\n-------", "?1??/1??2/????"),
        ("A -  1  --\nB -  2  --\nC -  2  --\nD 1  3  --\nE -- -- --", "01?/02?/02?/13?/???"),
        ("3x3 2\n   A B C\n1  * * *\n2  1 2 1\n3  . . .", "???/121/000"),
        ("3x2\n   A B C\n1  . . .\n2  1 2 1", "???/121"),
        ("3 2 2\n???\n121", "???/121"),
        ("// ? ? ?\n// 1 2 1  <- stuck here", "???/121"),
        ("Key: 0 = closed\n000\n121", "???/121"),
        ("[[18, 10, 12], [1, 2, 1]]", "???/121"),
        ("[[14, 15, 16], [1, 2, 2], [0, 0, 0]]", "F??/122/000"),
        ("[[11, 1, 0], [1, 1, 0]]", "F10/110"),
        ("[0 1 -1; 0 1 -1]", "01?/01?"),
        (
            "_____________\n|     |     |\n|  1  |  *  |\n|_____|_____|\n|     |     |\n|  *  |  *  |\n|_____|_____|",
            "1?/??",
        ),
        ("1?#\n11#\n###", "1??/11?/???"),
        ("board = [['1','?'],\n ['?','?']]\nprint(solve(board))", "1?/??"),
        ("003  :)  012\n50/50\n01F??\n012??", "01F??/012??"),
        ("Legend: . empty, - hidden\n.1-", "01?"),
        ("[code]1??\n???[/code]", "1??/???"),
        ("TITLE\n> x x x\n> 1 2 1", "???/121"),
        ("Stuck:\n\n    # # 1  \n    # # 2 1\n    # # # #\nHelp!", "??10/??21/????"),
        ("*1..\nx2..\nx1..", "F100/?200/?100"),
        ("*****\n*???*\n*121*\n*000*\n*****", "???/121/000"),
        ("***\n***", "***/***"),
        ("[[14, 15, 16, 10], [1, 2, 2, 1], [0, 0, 0, 0]]", "F???/1221/0000"),
        ("## 1 0\n## 1 0", "?10/?10"),
    ],
)
def test_kinds_of_text(text, rows):
    assert "/".join(read_position(text).rows) == rows


@pytest.mark.parametrize(
    ("remark", "total"),
    [
        ("Mines: 1,000", 1000),
        ("1 000 mines", 1000),
        ("There are 1 100 mines.", 1100),
        ("rows=2 cols=3 mines=1 000", 1000),
        ("MINESWEEPER (1 141 mines)", 1141),
        ("Game 2 100 mines", None),
        ("Total mines = 1.000", 1000),
        ("Rows: 2 Cols: 3 Mines: 2", 2),
        ("2 rows, 3 columns, 2 mines", 2),
        ("There are 2 mines in total.", 2),
        ("Stuck at A2, 2 mines (1 flagged)", 2),
        ("Mines: 2 | Flags: 0 | Time: 9", 2),
        ("Mines: 2  Time: 9", None),
        ("The 1 at A2 has 1 mine", None),
        ("Look at A2, it has 1 mine", None),
        ("In the corner, there are 2 mines", None),
        ("Around B2: 2 mines", None),
        ("Mines: 1/2", None),
        ("2 mines to go", None),
        ("1 mine (remaining)", None),
        ("Beginner 3x2: 1 mine left", None),
        ("Is this 3x2: 50/50?", None),
        ("Puzzle 3x2/2 (stuck)", 2),
        ("3 by 2: 2 mines", 2),
        ("So far, 1 mine", None),
        ("Hidden mines: 1", None),
        ("Mines: 20%", None),
        ("My guess: 3 mines", None),
        ("3 mines?", None),
        ("Remaining mines\n1", None),
        ("Time:\n2", None),
        ("Mines:\n2", 2),
        ("Is it one of those 2x2 guesses?", None),
    ],
)
def test_a_total_comes_only_from_a_clause_that_says_nothing_else(remark, total):
    for text in (f"{remark}\n???\n121", f"???\n121\n{remark}"):
        assert read_position(text) == Position(["???", "121"], total)


@pytest.mark.parametrize("rows", ["###\n131\n...", "x x x\n1 3 1\n0 0 0", "#3.\n#2.\n#1.", "#3#\n.1#"])
def test_a_mistyped_number_is_reported_and_not_explained_away(rows):
    assert run("check", input=rows).exit_code == 3


def test_a_position_is_not_called_impossible_while_a_likely_reading_is_legal():
    assert run("check", "--json", input="***\n121\n000").objects[0]["position"] == ["???", "121", "000"]
    assert "--closed '0'" in run("check", input="0 0 0 0\n0 2 1 1\n0 1 . .\n0 1 . .").stderr


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "text"])
def test_a_format_that_is_named_is_the_only_one_tried(name):
    for text in ("3x2/2\n? ? ?\n1 2 1 <- hm, z", "z z z\n1 2 1", "*z\nzz"):
        with pytest.raises(InputError):
            read(text, Options(format=name))
    if name != "link":
        with pytest.raises(InputError):
            read("b=43&m=g20", Options(format=name))


@given(oracle.positions())
def test_plain_text_is_never_read_otherwise_by_the_passes(drawn):
    written = plain.write(Position(*drawn))
    assert read_position(written) == Position(*drawn)
    for reading in passes.read(Source(written), Options("position", pick=lambda question: question.readings[0])):
        assert reading.board == Position(*drawn)


def test_a_named_dialect_loses_no_row():
    assert run("convert", "--from", "minesweepr", input="*.\nx.").stdout == "*0\n?0\n"


def test_a_closed_symbol_that_is_not_there_settles_nothing():
    assert run("convert", "--closed", "z", input="####\n####\n1110").exit_code == 2


def test_every_dialect_can_be_named():
    assert {*DIALECTS, EMOJI} <= FORMATS.keys()


def test_lists_and_arrays_with_a_total():
    expected = Position(["?F?", "121"], 2)
    mixed = [["?", "F", "?"], [1, 2, 1]]
    for rows in (mixed, np.array(mixed), np.array(["?F?", "121"]), tuple(map(tuple, mixed))):
        assert Position(rows, 2) == read_position(rows, 2) == expected
    for codes in ([[10, 11, 10], [1, 2, 1]], np.array([[10, 11, 10], [1, 2, 1]], np.int8), json.dumps(mixed)):
        assert read_position(codes, total_mines=2) == expected
    assert read_position(np.array([[np.nan] * 3, [1, 2, 1]])).rows == ("???", "121")
    assert read_position("3x2/1\n???\n121", 2).total_mines == 2
    assert read_layout(np.eye(2, dtype=bool)).rows == ("*.", ".*")
    for wrong in (None, 3, [[1, 2], [1]], np.zeros((2, 2, 2))):
        with pytest.raises(InputError):
            read_position(wrong)


@given(oracle.positions())
def test_the_judge_without_a_solver_passes_every_legal_position(drawn):
    assert counts_fit(Position(*drawn)) or not oracle.fitting(*drawn)


def test_the_judge_without_a_solver_follows_numbers_up():
    assert not counts_fit(Position(["0?1", "011"]))
    assert not counts_fit(Position(["?1", "11"], 2))
    assert counts_fit(Position(["1"], None, ["top"]))


@pytest.mark.parametrize(
    "text",
    [
        "??\n" * 199_999,
        "1x1/0\n?\n" * 10_001,
        "[" + "[1, 2],\n" * 20_000 + "[1, 2]]",
        json.dumps({"position": ["?"] * 100_000}),
        json.dumps(dict.fromkeys(range(20_000), 0)),
    ],
    ids=["rows", "boards", "list", "json rows", "json keys"],
)
def test_what_is_past_the_limits_is_refused_before_it_is_cut_or_decoded(text, monkeypatch):
    monkeypatch.setattr("sapper.engine.formats.text.roles.sort", None)
    monkeypatch.setattr("json.JSONDecoder", None)
    with pytest.raises(InputError, match=r"limit|sides run from|no grid"):
        read(text)

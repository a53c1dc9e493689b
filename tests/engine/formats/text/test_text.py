"""The text reader answers about the board that was meant, or asks. benchmarks/reading.py runs the scribe for longer."""

import json
from collections import Counter
from contextlib import suppress
from random import Random

import numpy as np
import pytest
from hypothesis import given

from sapper.engine import InputError, Position, read_layout, read_position
from sapper.engine.formats import read, writers
from sapper.engine.formats import text as steps
from sapper.engine.formats.legality import counts_fit
from sapper.engine.formats.observation import Observation
from sapper.engine.formats.reading import Options
from sapper.engine.formats.registry import FORMATS
from sapper.engine.formats.source import Source
from sapper.engine.formats.text import habits

import marking
import oracle
import scribe
from conftest import ROOT, run

ALL = "top right bottom left"


@pytest.mark.parametrize("case", oracle.cases("forms"), ids=lambda case: case["name"])
def test_forms_that_real_files_have(case):
    result = run("convert", "--to", "json", *case.get("args", []), input=case["text"])
    answer = result.objects[0]
    kind = "layout" if "layout" in case else "position"
    if "error" in answer:
        assert case["may_ask"] or case[kind] is None
        assert result.exit_code == 2
    else:
        marked = str.maketrans("*", "F") if kind == "position" else {}
        assert [row.translate(marked) for row in answer[kind]] == [row.translate(marked) for row in case[kind]]
        assert answer["total_mines"] == case["total_mines"]
        assert bool(answer.get("cropped")) == case.get("part", False)


@pytest.mark.parametrize("first", range(0, 2000, 500))
def test_random_styles_are_never_misread_and_nearly_always_read(first):
    marks = Counter(marking.mark(seed) for seed in range(first, first + 500))
    assert marks["misread"] == 0
    assert marks["read"] >= 0.95 * 500


@pytest.mark.parametrize("case", oracle.cases("misread"))
def test_texts_that_were_once_misread(case):
    assert marking.mark_of(scribe.Written(**case, style={})) != "misread"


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
        ("[[11, 1, 0], [1, 1, 0]]", "?10/110"),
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
        ("***\n***", "???/???"),
        ("[[14, 15, 16, 10], [1, 2, 2, 1], [0, 0, 0, 0]]", "F???/1221/0000"),
        ("## 1 0\n## 1 0", "?10/?10"),
        (" 0 1-1-1\n 0 1-1-1", "01??/01??"),
        ("001aa\n001aa", "001??/001??"),
        ("....\n.??.\n.?1.\n....", "????/????/??1?/????"),
        ("   0  1    2\n0  0  1  NaN\n1  0  1  NaN\n2  0  1  NaN", "01?/01?/01?"),
        ("[['\\u3000' '1' '#']\n ['\\u3000' '1' '#']]", "01?/01?"),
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
        ("Near A1, there are 2 mines", None),
        ("Around B2: 2 mines", None),
        ("Mines: 1/2", None),
        ("2 mines to go", None),
        ("1 mine (remaining)", None),
        ("Beginner 3x2: 1 mine left", None),
        ("Is this 3x2: 50/50?", None),
        ("Puzzle 3x2/2 (stuck)", 2),
        ("3 by 2: 2 mines", 2),
        ("So far, 1 mine", None),
        ("Hidden mines: 1", 1),
        ("Mines: 20%", None),
        ("Flagged: 1 mine", None),
        ("Legend:\n1: 1 mine", None),
        ("Example answer:\nMines: 1", None),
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
def test_plain_text_is_never_read_otherwise_by_the_reader_of_any_text(drawn):
    written = writers.write_text(Observation.of(Position(*drawn), is_sized=False))
    assert read_position(written) == Position(*drawn)
    for reading in steps.read(Source(written), Options("position", reading=1)):
        assert reading.board == Position(*drawn)


def test_a_named_dialect_loses_no_row():
    assert run("convert", "--from", "minesweepr", input="*.\nx.").stdout == "*0\n?0\n"


def test_a_closed_symbol_that_is_not_there_settles_nothing():
    assert run("convert", "--closed", "z", input="####\n####\n1110").exit_code == 2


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
    monkeypatch.setattr("sapper.engine.formats.text.blocks_in", None)
    monkeypatch.setattr("json.JSONDecoder", None)
    with pytest.raises(InputError, match=r"limit|sides run from|no grid"):
        read(text)


SETTLED_BY = {
    "zeros_are_opened_around": ("***\n***\n11*\n 1*\n 1*\n", "???/???/11?/01?/01?"),
    "written_zeros_are_opened_around": ("```\n  1 0 0\n2 2 0 0\n  2 1 1\n1\n```", "?100/2200/?211/1???"),
    "flags_fit_their_numbers": ("x 1 . . .\nx 3 1 . .\n* * 1 . .\n2 2 1 . .", "?1000/?3100/FF100/22100"),
    "flags_touch_numbers": ("-1 -1 -1\n-1 -2  1\n 1  2  2\n 0  1 -2", "???/?F1/122/01F"),
    "flags_are_among_closed_cells": ("X X X\n2 2 1\n. . .", "???/221/000"),
    "some_cell_is_closed": ("00000\n00111\n111**\n*2111\n*2000", "00000/00111/111??/?2111/?2000"),
    "each_meaning_has_one_symbol": ("?1---\nF2---\nF2---", "?1000/F2000/F2000"),
    "nothing_was_taken_off_by_guess": ("1;;\n;;\n1;1;", "1??/???/11?"),
}


@pytest.mark.parametrize("name", SETTLED_BY)
def test_each_habit_settles_a_question(name, monkeypatch):
    text, rows = SETTLED_BY[name]
    assert "/".join(read_position(text).rows) == rows
    monkeypatch.setattr(habits, "HABITS", [habit for habit in habits.HABITS if habit.__name__ != name])
    with pytest.raises(InputError, match=r"add (closed|size|reading)="):
        read_position(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",,,\n0,1,,\n0,1,1,1\n0,0,0,0", "where the board's edges are"),  # the top row is padding, or closed cells
        ("  1\n1 2 1\n    1\n", "could be wider|could be taller"),
        ("```\n    1 1\n      2\n    1  \n```", "could be blank cells too"),
        ("#####\n#.11#\n#####\n##.##", "nothing settles what '.' means"),
        ("1?\n\n\n\n\n1?", "may divide two boards"),
        ("Board\n-----\n--1--\n-----", "may or may not be a row"),
        ("3,4\n1,2\n0,5\n7,7", "list of coordinates"),
        ("10 10\n3\n1 1\n2 2\n1 0", "neither a row nor the size"),
        ("5 5\n2\n0 1\n1 0", "neither a row nor the size"),
        ('a = [[1, "?"], ["?", "?"]]\nb = [[2, "?"], ["?"', "line 2: this looks like a row"),
        ("#DIV/0!,,\n2,,\n,,1", "line 1: '#DIV/0!' is not a cell"),
        ("???\n121".encode("utf-16-le"), "not text.*UTF-8"),
    ],
)
def test_what_is_not_certain_is_asked_about_or_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("before", "row", "after"),
    [
        *(("", f"{prefix}{{}}", "") for prefix in ("> > ", "//", "/// ", "# ", "-- ", "; ", "$ ", "+", "[debug] ")),
        ("/*\n", " * {}", "\n */"),
        ('>>> solve("""\n', "... {}", '\n... """, 5)'),
        ('x = """', "{}", '"""'),
        ('let b = r#"\n', "{}", '\n"#;'),
        ("String s =\n", '  "{}\\n" +', ""),
        ("~~~\n", "{}  # first try", "\n~~~"),
    ],
)
@pytest.mark.parametrize("between", ["", " "])
def test_a_board_inside_code_or_behind_a_prompt(before, row, after, between):
    rows = ("001??", "002??", "113??", "?????")
    assert read_position(before + "\n".join(row.format(between.join(each)) for each in rows) + after).rows == rows


@pytest.mark.parametrize(("first", "last"), [("", ""), ("2\n", ""), ("", "0 0\n")])
def test_a_contest_file_loses_no_board(first, last):
    text = f"{first}3 3\n*..\n...\n..*\n\n1 2\n.*\n{last}"
    assert [reading.board.rows for reading in read(text)] == [("*..", "...", "..*"), (".*",)]


def test_no_list_is_dropped_however_many_brackets_come_before_it():
    text = '[[1, "?"], ["?", "?"]]\n' + 'call(("ab" + x\n' * 50 + '[[2, "?"], ["?", "?"]]'
    assert [reading.board.rows[0] for reading in read(text)] == ["1?", "2?"]


def test_the_mines_of_a_lost_game_are_closed_cells():
    text = (ROOT / "tests" / "cases" / "lost.mine").read_text()
    assert read_position(text) == Position(text.replace("H", "?").split()[1:], 10)
    assert read_position("3x3x3\n?2H\n?3H\n?2H").rows == ("?2?", "?3?", "?2?")


def test_a_hidden_clue_in_a_puzzle_link_is_a_closed_cell():
    assert read_position("https://puzz.link/p?mines/4/3/g1.0g200g100").rows == ("?1?0", "?200", "?100")
    assert read_position("Try https://puzz.link/p?mines/4/3/g100g200g100.").rows == ("?100", "?200", "?100")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("closed", "■⬜·")
def test_a_short_board_of_symbols_is_decoded(encoding, closed):
    assert read_position(f"{closed}1".encode(encoding)).rows == ("?1",)
    assert read_position("•1".encode("cp1252")).rows == ("?1",)


def test_the_mines_left_may_leave_out_either_kind_of_flag():
    (reading,) = read("Mines: 1\n1F2X1#\n11211#\n######")
    assert reading.found.totals == (1, 2, 3)


PROMPT = """You get a {size} grid of Minesweeper. Find every sure mine.

### Rules
1. Symbols:
  1. 0-8 count the mines in the 3x3 neighbourhood, and X is closed.
  2. The top left corner is (0, 0).
---
### Board
{board}

### Answer
Write a list such as:
```
{example}
```
%
"""
EXAMPLES = ["[(0, 1), (2, 3), (3, 0)]", "[[0, 1], [2, 3]]", '["A1", "B2"]', "(1, 2)\n(3, 4)\n(0, 2)", "3 4", "[r, c]"]


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.parametrize("between", ["  ", ",", "", None])
def test_text_that_cannot_be_part_of_the_board_refuses_nothing(example, between):
    rows = ("001XXX", "002XXX", "113XXX", "XXXXXX")
    board = json.dumps([list(row) for row in rows]) if between is None else "\n".join(map(between.join, rows))
    found = read_position(PROMPT.format(size="4 x 6", board=board, example=example))
    assert found == Position([row.replace("X", "?") for row in rows])


@pytest.mark.parametrize("between", ["", " ", ",", "\t", " | "])
@pytest.mark.parametrize("symbols", ["?0F", "#.F", "x-*"])
def test_a_row_with_a_word_on_its_line_is_never_dropped(between, symbols):
    random = Random(between + symbols)
    for _ in range(40):
        rows = scribe.boards.drawn(random).rows[:12]
        lines = [between.join(row.translate(str.maketrans("?0F", symbols))) for row in rows]
        end = random.choice([0, -1])
        lines[end] = random.choice(
            ["{} stuck", "{}  (stuck here)", "{} <- here", "here: {}", "{} 3 mines", "{}.Thanks", "棋盘:{}"]
        ).format(lines[end])
        with suppress(InputError):
            assert read_position("\n".join(lines)).grid.height == len(rows), lines


@pytest.mark.parametrize(
    "text", ["???\n121\nand then\n000", "?1?\n111\nThe example:\n??2?\n1221", "[[1, 9], [9, 9]]\n?1?\n111"]
)
def test_text_that_could_be_part_of_a_board_is_not_ignored(text):
    with pytest.raises(InputError, match="line"):
        read(text)


@pytest.mark.parametrize(
    ("remark", "cropped"),
    [
        ("4x2 cropped top, left", "top left"),
        ("4x2, cropped at the top and left", "top left"),
        ("4x2 cropped top, lfet", ALL),
        ("4x2/2 cropped", ALL),
        ("Cropped on the right", "right"),
        ("Part of my 30x16 board", ALL),
        ("Expert, just a section of the game", ALL),
        ("30x16/99, stuck in the corner", ALL),
        ("Stuck in the corner, 2 mines", ALL),
        ("This is not the whole board", ALL),
        ("4x2/2\nStuck in the corner", ""),
        ("4x2/2\nStuck on this part of my board", ""),
        ("4x2 (not cropped)", ""),
        ("Nothing is cropped", ""),
        ("A1 is the top-left corner of the board", ""),
        ("This isn't the whole board", ALL),
        ("Partial view", ALL),
        ("Bottom-right of my board", ALL),
        ("cropped top\ncropped left", "top left"),
    ],
)
def test_a_text_that_says_it_is_a_part_is_one(remark, cropped):
    assert read_position(f"{remark}\n????\n11??").cropped == tuple(cropped.split())


@pytest.mark.parametrize(("said", "cropped"), [(True, ALL), (1, ALL), ("top,left", "top left"), (False, ""), ([], "")])
def test_any_true_cropped_in_json_makes_a_part(said, cropped):
    text = json.dumps({"position": ["????", "11??"], "total_mines": 2, "cropped": said})
    assert read_position(text).cropped == tuple(cropped.split())


def test_a_part_by_its_words_is_told_what_the_whole_board_would_add():
    text = "Top right corner of my board, 2 mines\n????\n11??\n"
    assert "If this is the whole board, with 2 mines, no guess is needed. Open C1." in run("check", input=text).words
    assert read_position(text, whole=True) == Position(["????", "11??"], 2)


@pytest.mark.parametrize("first", ["3*3", "3x3"])
def test_a_line_that_is_a_size_or_a_row_gives_two_readings(first):
    text = f"Mines: 4\n{first}\n" + ("???\n" if "*" in first else "xxx\n") * 3
    assert [read_position(text, size=size).grid.height for size in ("3x3", "3x4")] == [3, 4]
    with pytest.raises(InputError, match="line 2 may or may not be a row"):
        read_position(text)


def test_the_answer_grid_of_a_puzzle_file_gives_only_flags():
    text = "pzprv3\nmines\n2\n3\n. . - \n1 2 1 \n# + . \n. . . \n"
    assert read_position(text) == Position(["F??", "121"])
    with pytest.raises(InputError, match="pzprv3 file of Minesweeper"):
        read_position(text.replace("mines", "nurikabe"))


def test_a_drawing_or_an_object_can_be_called_a_part_too():
    assert read_position("Part of my board\n3x2\n   A B C\n1  # # #\n2  1 1 #").cropped
    assert read_position('{"position": ["???", "11?"], "note": "a corner of my board"}').cropped


@pytest.mark.parametrize("text", ["here 1??\n???\n11?", "Board: 1,,\n,,\n1,1,", "Board: |?|?|?|\n|1|2|1|\n| | | |"])
def test_a_row_after_a_word_is_not_dropped(text):
    with pytest.raises(InputError):
        read(text)


@pytest.mark.parametrize("after", ["A:", "A) A1\nB) B1", "请给出答案。"])
def test_the_end_of_a_prompt_refuses_nothing(after):
    assert read_position(f"???\n11?\n{after}").rows == ("???", "11?")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("3x2/1\n1??\n???\n\nPart of my board:\n3x2\n???\n11?", [False, True]),
        ('{"position": ["?1"]} // cropped\n{"position": ["?1"]}', [True, False]),
        ('/* c */ {"position": ["?1"], "whole": false}\n{"position": ["?1"], "meta": {"cropped": 1}}', [True, True]),
        ('# c\n[{"position": ["?1"], "walls": ["top"]}]', [True]),
        ("  D E F\n5 ? ? ?\n6 1 1 ?\n7 0 1 ?", [True]),
    ],
)
def test_each_board_is_a_part_by_its_own_remarks(text, parts):
    assert [bool(reading.board.cropped) for reading in read(text)] == parts

"""Whatever a file leaves open, no mine is called safe, every name means the file's cell, and no board is dropped."""

import json
import random
import re

import pytest
from hypothesis import given

from sapper.engine import Game, Position, read_position
from sapper.engine.formats.legality import fitting_totals
from sapper.engine.formats.observation import Observation
from sapper.solver.analysis.answer import answers
from sapper.solver.analysis.verdict import Wanted

import oracle
from conftest import at_a_terminal, run

ONE_FLAG = "0001?1\n0001?1\n110111\nF322?1\n??????\n??????\n"
"""This game has 6 mines. With 5, nine cells would be safe."""
LETTERED_ROWS = "  1 2 3 4 5\nA 0 0 0 1 _\nB 0 1 1 2 _\nC 0 1 _ _ _\nD 0 2 _ _ _\nE 0 1 _ _ _\n"


def played(seed):
    """Yield each position of a game that is played without a mistake, with some mines flagged, and its mines."""
    draw = random.Random(seed)
    game = Game("6x6/7", seed=seed)
    game.open("B2")
    mines = game.hidden_layout.mines
    while not game.over:
        for mine in sorted(mines - game.flags):
            if draw.random() < 0.3:
                game.flag(mine)
        yield game.position, mines
        game.open(draw.choice([cell for cell in game.position.cells("?") if cell not in mines]))


@pytest.mark.parametrize("heading", ["Mines: {}", "Bombs: {}", "{} mines", "6x6, {} mines"])
def test_no_mine_is_called_safe_whichever_count_is_written(heading):
    ambiguous = settled = 0
    for seed in range(6):
        for position, mines in played(f"{heading} {seed}"):
            for count in (7, 7 - position.symbols.count("F")):
                text = "\n".join([heading.format(count), *position.rows])
                [answer] = run("check", "--json", input=text).objects
                assert not mines & set(map(position.grid.cell, answer["safe"])), text
                assert mines >= set(map(position.grid.cell, answer["mines"])), text
                assert answer["total_mines"] == read_position(text).total_mines
                assert 7 in (answer["possible_totals"] or [answer["total_mines"]]), text
                ambiguous += bool(answer["possible_totals"])
                settled += answer["total_mines"] == 7 != count
    assert min(ambiguous, settled) > 5


@given(oracle.positions())
def test_the_totals_that_fit_are_those_of_brute_force(drawn):
    rows, _ = drawn
    assert fitting_totals(Position(rows), range(31)) == sorted({len(mines) for mines in oracle.fitting(rows, None)})


def test_totals_that_are_too_hard_to_rule_out_are_kept(monkeypatch):
    position = Position(["????", "?11?", "????"])
    assert fitting_totals(position, range(12)) == [1, 2]
    monkeypatch.setattr("sapper.engine.formats.legality.MOST_STATES", 3)
    assert fitting_totals(position, range(12)) == list(range(11))


def test_each_total_gets_its_own_answer():
    result = run("check", input=f"6x6\nMines: 5\n{ONE_FLAG}")
    assert (result.exit_code, "No guess needed" in result.stdout, "the total is 5 or 6" in result.stderr) == (
        1,
        False,
        True,
    )
    assert "If the board has 5 mines in all, A5, D5, F5, A6" in result.stdout
    assert "If the board has 6 mines in all, a true guess remains." in result.stdout
    assert "add --mines 5 or --mines 6" in result.stdout
    assert run("check", "--mines", 5, input=f"Mines: 5\n{ONE_FLAG}").exit_code == 0


@pytest.mark.parametrize(
    ("heading", "totals"),
    [
        ("Mines: 5", [5, 6]),
        ("5", [5, 6]),
        ("Mines: 5  Flags: 1", [5, 6]),
        ("6x6/5", [5]),
        ("6 6 5", [5]),
        ("Total mines: 5", [5]),
        ("5 mines in all", [5]),
        ("#mines 5", [5]),
    ],
)
def test_only_some_counts_are_totals(heading, totals):
    [answer] = run("check", "--json", input=f"{heading}\n{ONE_FLAG}").objects
    assert (answer["possible_totals"] or [answer["total_mines"]]) == totals


@pytest.mark.parametrize(("key", "total"), [("mines", None), ("mine_count", None), ("total_mines", 5)])
def test_the_same_rule_holds_in_json(key, total):
    assert read_position(json.dumps({"board": ONE_FLAG.split(), key: 5})).total_mines == total


def test_a_standard_level_is_only_tried_first():
    rows = ["1F" + "?" * 7] + ["?" * 9] * 8
    result = run("check", "--odds", input="\n".join(["9x9", "Mines: 9", *rows]))
    assert re.findall("If the board has ([0-9]+)", result.stdout)[:2] == ["10", "9"]
    assert ("9x9/" in result.stdout, "likely a mine with 10 mines" in result.stdout) == (False, True)


def test_a_terminal_is_asked_which_total_it_is(tmp_path):
    (tmp_path / "board").write_text(f"Mines: 5\n{ONE_FLAG}")
    code, printed = at_a_terminal("6\n", "check", "board")
    assert (code, "6x6/6" in printed) == (1, True)


def test_another_programs_star_may_be_a_wrong_flag():
    [answer] = run("check", "--json", input="3x2\n*##\n11#").objects
    assert (answer["position"][0], answer["safe"]) == ("F??", ["C1", "C2"])


@given(oracle.positions(faults=False))
def test_an_unsure_cell_is_never_listed_and_the_rest_is_proved(drawn):
    rows, total = drawn
    unsure = frozenset(range(0, len("".join(rows)), 4))
    *_, answer = answers(Observation(tuple(rows), unsure=unsure, totals=(total,), is_picture=True), Wanted())
    odds, analysis = oracle.odds(rows, oracle.fitting(rows, total)), answer.reported
    assert unsure.isdisjoint(analysis.safe + analysis.mines)
    assert [odds[cell] for cell in analysis.safe + analysis.mines] == [0] * len(analysis.safe) + [1] * len(
        analysis.mines
    )
    assert analysis.safe or analysis.verdict != "safe-move"
    json.dumps(answer.to_json())


def labelled(columns, rows):
    cells = [line[2:] for line in LETTERED_ROWS.splitlines()[1:]]
    return "\n".join(["5x5", "  " + " ".join(columns), *(f"{label} {row}" for label, row in zip(rows, cells))])


@pytest.mark.parametrize(
    ("columns", "rows", "safe", "mine"),
    [
        ("12345", "ABCDE", "C4 C5 D3", "E3"),
        ("01234", "ABCDE", "C3 C4 D2", "E2"),
        ("ABCDE", "01234", "D2 E2 C3", "C4"),
        ("ABCDE", "54321", "D3 E3 C2", "C1"),
        ("01234", "01234", "r2c3 r2c4 r3c2", "r4c2"),
        ("12345", "12345", "D3 E3 C4", "C5"),
    ],
)
def test_cells_go_by_the_files_labels(columns, rows, safe, mine):
    text = labelled(columns, rows)
    printed = run("check", "--explain", "--why", mine, input=text).stdout
    assert (f"Safe: {safe}" in printed, f"{mine} is a mine:" in printed) == (True, True)
    assert f"{mine} is a mine:" in run("check", "--whole", "--why", mine, input=run("check", input=text).stdout).stdout
    assert run("convert", "--set", f"{mine}=F", input=text).stdout.splitlines()[-1] == "01F??"
    [answer] = run("check", "--json", "--set", "C5=F", "--why", "C4", input=text).objects
    assert (answer["position"][-1], answer["why"]["with_mine"], answer["safe"][:3]) == (
        "01F??",
        None,
        ["D3", "E3", "C4"],
    )


def test_long_labels_are_drawn_and_read_back():
    rows = [f"{11 - y:>2} " + "  ".join("01" + "?" * 10) for y in range(12)]
    drawn = run("check", input="\n".join(["   " + "".join(f"{x:<3}" for x in range(12)), *rows])).stdout
    assert drawn.splitlines()[3].split()[0] == "11"
    assert "r0c11 can go either way" in run("check", "--why", "r0c11", input=drawn).stdout


def test_a_name_in_other_labels_is_refused_with_the_files_own():
    result = run("check", "--why", "C4", input=labelled("01234", "01234"))
    assert (result.exit_code, "r0c0" in result.stderr) == (2, True)


@pytest.mark.parametrize("indent", [None, 2])
def test_every_board_of_an_array_is_answered_whole(indent):
    boards = [{"position": ["?" * width, "1" + "?" * (width - 1)], "total_mines": width} for width in range(2, 32)]
    answered = run("check", "--json", input=json.dumps(boards, indent=indent)).objects
    assert [{key: each[key] for key in boards[0]} for each in answered] == boards
    layouts = run("generate", "easy", "--count", 3, "--seed", 1, "--json").objects
    converted = run("convert", "--to", "json", input=json.dumps(layouts, indent=indent)).objects
    assert [(each["layout"], each["first"]) for each in converted] == [
        (each["layout"], each["first"]) for each in layouts
    ]


def test_an_array_that_starts_with_a_list_keeps_the_totals_of_its_objects():
    boards = [["???", "11?"], {"position": ["1??", "??1"], "mines": 2}, {"position": ["F1?", "11?"], "mines": 2}]
    assert run("check", "--json", input=json.dumps(boards)).objects[1]["total_mines"] == 2


def test_a_count_beside_what_is_called_a_corner_makes_no_walls():
    [answer] = run("check", "--json", input="Top right corner of my board, 3 mines\n?????\n11???\n").objects
    assert (answer["total_mines"], answer["safe"], len(answer["cropped"])) == (None, [], 4)


def test_a_bullet_before_each_row_is_not_taken_for_a_mine_unasked():
    result = run("check", "--mines", 7, input="* ??10\n* ??20\n* ??31\n* ????\n")
    assert (result.exit_code, "one board of 4x4" in result.stderr) == (2, True)


def test_a_bad_board_in_an_array_is_named():
    result = run("check", input='[{"position": ["?1"]}, {"position": ["?1", "?"]}]')
    assert (result.exit_code, "board 2 of the array: row 2" in result.stderr) == (2, True)


def test_a_list_of_many_lists_loses_none():
    boards = [[[1, "?"], ["?", "?"]]] * 30
    assert len(run("check", "--json", input=json.dumps(boards)).objects) == 30
    named = "\n".join(f"board = {{'cells': {board}}}" for board in boards)
    result = run("check", "--json", input=named)
    assert len(result.objects) == 30 or result.exit_code == 2


@pytest.mark.parametrize("write", [json.dumps, str])
def test_a_key_that_starts_every_line_is_not_taken_for_a_prompt(write):
    boards = [{"position": ["???", "1??"], "total_mines": total, "cropped": []} for total in (1, 2, 3)]
    answered = run("check", "--json", input="\n".join(map(write, boards))).objects
    assert [{key: each.get(key) for key in boards[0]} for each in answered] == boards


@pytest.mark.parametrize(
    ("rows", "start"),
    [
        ("???\n121", "No guess needed. Open B1. 1-2-1 pattern: The 1 at A2"),
        ("????\n11??", "If this is the whole board, no guess is needed. Open C1. 1-1 pattern: The 1 at A2"),
    ],
)
def test_a_bare_grid_is_explained_as_it_was_typed(rows, start):
    words = run("check", input=rows).words
    assert (start in words, "B1 is safe even if it goes on" in words) == (True, "121" in rows)


@given(oracle.positions(faults=False))
def test_only_a_board_that_is_known_to_be_cut_has_cells_off_the_grid(drawn):
    rows = "\n".join(drawn[0])
    cell = Position(drawn[0]).grid.names(Position(drawn[0]).cells("?"))[:1]
    words = run(
        "check",
        "--explain",
        "--from",
        "text",
        *(f"--{flag}={each}" for flag in ("why", "move") for each in cell),
        input=rows,
    ).words
    assert not re.search("above|below|left of|right of|outside", words)
    assert "below" in run("check", "--cropped", input="???\n121").words

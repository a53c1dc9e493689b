import json
import re

from hypothesis import given

from sapper.engine import Position

import oracle
from conftest import example, run


def test_a_hint_names_the_numbers_and_the_pattern():
    assert (
        "Look at the numbers at B2 and C2. The pattern is 1-2-1."
        in run("check", example("one-two-one.txt"), "--hint").stdout
    )
    [answer] = run("check", example("one-two-one.txt"), "--hint", "--json").objects
    [quiet] = run("check", example("one-two-one.txt"), "--quiet", "--json").objects
    assert answer == quiet | {"clues": ["B2", "C2"], "pattern": "1-2-1"}


def test_a_hint_keeps_its_condition():
    assert "If this is the whole board, no guess is needed. Look at" in run("check", "--hint", input="???\n11?").stdout


@given(oracle.positions(faults=False))
def test_a_hint_spoils_no_cell_and_keeps_the_exit_code(drawn):
    rows, total = drawn
    text, position = json.dumps({"position": rows, "total_mines": total}), Position(rows)
    full, printed = run("check", "--json", input=text), run("check", "--hint", input=text)
    [answer] = run("check", "--hint", "--json", input=text).objects
    assert printed.exit_code == full.exit_code
    named = re.findall(r"\b[A-Z][0-9]+\b", printed.stdout) + answer["clues"]
    assert all(position.symbols[position.grid.cell(name)].isdigit() for name in named)
    assert " o" not in re.sub(r" o\w", "", printed.stdout)
    assert (answer["pattern"] is not None) == (answer["verdict"] == "safe-move")

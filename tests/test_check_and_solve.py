import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.cli import terminal
from sapper.engine import Position, read_position

import oracle
from conftest import example, run

CASES = oracle.cases("positions")
EXITS = {"safe-move": 0, "guess": 1, "impossible": 3}
HOSTILE = "[bold]\x1b[2J<b>&'; DROP TABLE games;--\n"


@pytest.mark.parametrize(
    ("name", "verdict", "rule", "uses_total"),
    [
        ("basic", "safe-move", "basic", False),
        ("one-two-one", "safe-move", "pair", False),
        ("chain", "safe-move", "sat", False),
        ("mine-count", "safe-move", "sat", True),
        ("fifty-fifty", "guess", None, None),
        ("impossible", "impossible", None, None),
    ],
)
def test_each_example_teaches_its_thing(name, verdict, rule, uses_total):
    result = run("check", example(f"{name}.txt"), "--json")
    (answer,) = result.objects
    assert (answer["verdict"], result.exit_code) == (verdict, EXITS[verdict])
    if rule:
        step = next(step for step in answer["steps"] if step["safe"])
        assert (step["rule"], step["uses_total"]) == (rule, uses_total)


@pytest.mark.parametrize("flags", [[], ["--odds", "--explain"]])
def test_every_drawing_reads_back(flags):
    for case in CASES[:-3]:
        position = Position(case["position"], case["total_mines"])
        result = run("check", *flags, input=json.dumps(case))
        assert result.exit_code == EXITS[case["verdict"]]
        assert read_position(result.stdout) == position, case["name"]


@given(oracle.positions(), st.sampled_from([[], ["--odds"]]))
def test_any_small_drawing_reads_back(drawn, flags):
    text = json.dumps({"position": drawn[0], "total_mines": drawn[1]})
    assert read_position(run("check", *flags, input=text).stdout) == Position(*drawn)


@pytest.mark.parametrize("seed", range(1, 9))
@pytest.mark.parametrize("flags", [[], ["--guess"]])
def test_what_solve_prints_goes_to_check(seed, flags):
    answer = run("solve", "expert", "--seed", seed, *flags, "--json")
    for printed in (answer.stdout, run("solve", "expert", "--seed", seed, *flags).stdout):
        checked = run("check", "-", "--json", input=printed).objects[0]
        assert (checked["position"], checked["total_mines"]) == (answer.objects[0]["position"], 99)
        assert checked["verdict"] == ("guess" if answer.exit_code else "solved")


def test_a_coloured_drawing_reads_back_and_has_the_same_glyphs(monkeypatch):
    plain = run("check", example("chain.txt"), "--odds").stdout
    monkeypatch.setattr(terminal, "in_colour", lambda: True)
    coloured = run("check", example("chain.txt"), "--odds").stdout
    assert coloured != plain == terminal.click.unstyle(coloured)
    assert read_position(coloured) == read_position(plain)


def test_each_input_is_answered_and_the_largest_code_wins():
    result = run("check", example("fifty-fifty.txt"), "nowhere.txt", example("basic.txt"), "--json")
    assert [each.get("verdict") for each in result.objects] == ["guess", None, "safe-move"]
    assert (result.objects[1]["file"], result.exit_code) == ("nowhere.txt", 2)


def test_flags_are_notes_unless_trusted():
    assert run("check", "--json", input="?F?\n121").objects[0]["wrong_flags"] == ["B1"]
    assert run("check", "--trust-flags", input="?F?\n121").exit_code == 3
    assert run("check", "--trust-flags", "--json", input="F??\n121").objects[0]["mines"] == ["C1"]


def test_a_total_is_never_assumed():
    rows = "\n".join(["1" + "?" * 8] + ["?" * 9] * 8)
    result = run("check", input=rows)
    assert result.exit_code == 1
    assert "--mines N (beginner has 10)" in result.stdout
    assert run("check", "--mines", 1, input="beginner\n" + rows).exit_code == 0
    assert run("check", "--mines", 81, input=rows).exit_code == 3


def test_quiet_spoils_nothing():
    assert run("check", example("chain.txt"), "--quiet").stdout == "No guess needed.\n"
    (answer,) = run("check", "--quiet", "--json", input="???\n121").objects
    assert answer == {"file": "-", "verdict": "safe-move", "complete": True}


def test_uncertain_odds_are_never_drawn_as_certain():
    rows = "\n".join(["1" + "?" * 19] + ["?" * 20] * 19)
    for total, shown in ((2, " 01 01"), (396, " 99 99")):
        printed = run("check", "--odds", "--mines", total, input=rows).stdout
        assert shown in printed
        assert " 00" not in printed


def test_why_proves_a_cell_or_shows_both_ways():
    assert "B1 is a mine:" in run("check", example("one-two-one.txt"), "--why", "b1").stdout
    both = run("check", "--why", "a1", input="??\n11").stdout
    assert "1  * o" in both
    assert "1  o *" in both
    assert run("check", "--why", "a2", input="??\n11").exit_code == 2


def test_the_picture_is_svg_with_the_boards_marks(tmp_path):
    run("check", example("one-two-one.txt"), "--picture", "board.svg")
    texts = [each.text for each in ElementTree.parse(tmp_path / "board.svg").iter("{http://www.w3.org/2000/svg}text")]
    assert "o!o!o11211" in "".join(texts)
    assert run("check", example("basic.txt"), "--picture", "shot.png").exit_code == 2


def test_users_text_stays_text(tmp_path):
    (tmp_path / HOSTILE).write_text(f"{HOSTILE}??\n11")
    for result in (
        run("check", HOSTILE, HOSTILE + "x"),
        run("solve", "--seed", HOSTILE),
        run("generate", "--seed", HOSTILE),
        run("bench", "--seed", HOSTILE, "--games", 1),
        run("play", "--seed", HOSTILE, input=f"c3\n{HOSTILE}"),
        run("play", "--resume"),
    ):
        assert "\x1b" not in result.output
        assert "[bold]\\x1b[2J<b>&'; DROP TABLE games;--\\n" in result.output
    assert run("play", "--resume", "--json", input="\n").objects[0]["seed"] == HOSTILE


def test_out_of_time_is_exit_4():
    assert run("check", example("chain.txt"), "--time-limit", 1e-9).exit_code == 4
    assert run("solve", "expert", "--seed", 2, "--time-limit", 1e-9, "--json").objects[0]["result"] == "undecided"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Usage:"),
        ("nope", "No such command"),
        ("solve 9x9/80", "at most 72 mines"),
        ("solve --first Z9", "off the board"),
        ("solve expert --board x", "--board cannot be used with LEVEL"),
        ("check --time-limit nan", "seconds above 0"),
        ("play --tui", "needs a terminal"),
    ],
)
def test_wrong_usage_is_exit_2(arguments, cause):
    result = run(*arguments.split())
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_a_bug_is_never_exit_1(monkeypatch):
    monkeypatch.setattr("sapper.cli.commands.check.analyze", None)
    with pytest.raises(AssertionError, match="a bug in sapper"):
        run("check", example("basic.txt"))

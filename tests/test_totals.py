"""The mine total: when it is unknown, when it is out of reach, and when it fills the board."""

from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sapper.cli.render import settling
from sapper.engine import InputError, Position, read_position
from sapper.solver import analyze, mine_odds
from sapper.solver.analysis import conflict
from sapper.solver.core import clock
from sapper.solver.core.constraint import Total
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting import exact
from sapper.solver.proof import bounds, questions
from sapper.solver.teaching.hints import hint

import oracle
from conftest import run

TOO_FEW = Path(__file__).parent / "cases" / "too-few-mines.txt"


@st.composite
def puzzles(draw):
    """A few scattered numbers, which seldom settle anything."""
    random = draw(st.randoms(use_true_random=True))
    width, height = random.choice([(4, 3), (7, 2), (5, 3), (14, 1)])
    cells = set(range(width * height))
    opened = set(random.sample(sorted(cells), random.randint(max(len(cells) - 11, 1), 6)))
    rows = oracle.rows_of(width, height, {cell for cell in sorted(cells - opened) if random.random() < 0.45}, opened)
    return rows, None


@settings(max_examples=500)
@given(st.one_of(puzzles(), oracle.positions()))
@example((["?1?1?*?1?1?*?1?1?*?"], None))  # groups of one shape
def test_settling_totals_agree_with_brute_force(drawn):
    rows, total = drawn
    analysis = analyze(Position(rows, total))
    if analysis.verdict != "guess" or total is not None:
        assert analysis.settling_totals is None
        return
    ever_mined = {}
    for mines in oracle.fitting(rows, None):
        ever_mined.setdefault(len(mines), set()).update(mines)
    assert analysis.settling_totals == sorted(n for n, mined in ever_mined.items() if set(oracle.closed(rows)) - mined)


def test_the_totals_are_told_as_the_counter_shows_them():
    for flags in ([], ["--quiet"], ["--trust-flags"]):
        result = run("check", *flags, input="1????\n??F??\n????1")
        assert result.exit_code == 1
        assert "The numbers alone give no safe cell." in result.stdout
        assert "true guess" not in result.stdout
        assert "the counter plus 1" in result.stdout
    assert "counter shows 1;" in run("check", input="1????\n??F??\n????1").stdout
    assert "No mine total would change that, so it is a true guess." in run("check", input="??\n11").stdout


def test_many_totals_are_told_briefly():
    position = Position(["F*?"])
    assert "shows 0, 1 or 5 to 8;" in settling.advice(position, [2, 3, 7, 8, 9, 10])
    assert "8, 10 or certain counts up to 96 " in settling.advice(position, list(range(2, 100, 2)))


@given(st.one_of(puzzles(), oracle.positions(faults=False)))
def test_no_bound_passes_a_layout(drawn):
    rows, _ = drawn
    counts = {len(mines) for mines in oracle.fitting(rows, None)}
    knowledge = Knowledge(Position(rows))
    for mines in range(knowledge.undecided + 1):
        for bound in (bounds.plain_breach, bounds.weighted_breach):
            if breach := bound(knowledge.constraints(), Total(knowledge.undecided, mines)):
                assert mines < breach.limit <= min(counts) or max(counts) <= breach.limit < mines


@pytest.mark.parametrize("bound", [bounds.plain_breach, bounds.weighted_breach])
@pytest.mark.parametrize(("mines", "limit"), [(1, 2), (4, 2)])
def test_each_bound_finds_a_breach(bound, mines, limit):
    knowledge = Knowledge(Position(["?1?*?1?"]))
    assert bound(knowledge.constraints(), Total(knowledge.undecided, mines)).limit == limit


@settings(max_examples=100)
@given(puzzles(), st.integers(0, 9))
def test_with_no_counter_the_verdict_and_the_conflict_are_still_true(drawn, total):
    def too_hard(*_):
        raise clock.TooHard

    rows, _ = drawn
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exact, "table_of", too_hard)
        analysis = analyze(Position(rows, total))
    assert analysis.possible == bool(oracle.fitting(rows, total))
    if not analysis.possible:
        clues = analysis.conflict.clues
        assert not oracle.fitting(rows, total, clues)
        assert not analysis.complete or all(oracle.fitting(rows, total, set(clues) - {clue}) for clue in clues)


@pytest.mark.parametrize(
    ("total", "words", "minimal"),
    [
        (40, "need at least 104 mines, but only 40", True),
        (103, "need at least 104 mines, but only 103", False),
        (168, "room for at most 167 mines, but 168", False),
        (250, "room for at most 167 mines, but 250", True),
    ],
)
def test_a_total_out_of_reach_needs_no_search(total, words, minimal, monkeypatch):
    monkeypatch.setattr(questions, "WalkingFormula", None)
    monkeypatch.setattr(conflict, "smaller_clashes", None)
    result = run("check", TOO_FEW, "--mines", total, "--json")
    (answer,) = result.objects
    assert (result.exit_code, answer["complete"], answer["possible"]) == (3, minimal, False)
    assert answer["conflict"]["uses_total"]
    assert words in answer["conflict"]["text"]


def test_a_total_out_of_reach_has_no_odds():
    with pytest.raises(InputError, match="no layout"):
        mine_odds(read_position(TOO_FEW.read_text()), time_limit=100)


def test_a_wrong_number_is_blamed_before_the_total():
    rows = list(read_position(TOO_FEW.read_text()).rows)
    rows[-1] = "4" + rows[-1][1:]
    assert analyze(Position(rows, 40)).conflict.text == "The 4 at A20 touches only 3 cells that could hold a mine."


def test_every_output_says_when_no_layout_is_known(monkeypatch, tmp_path):
    def out_of_time(*_):
        raise clock.OutOfTime

    monkeypatch.setattr("sapper.solver.analysis.verdict.any_layout", out_of_time)
    for flags in ([], ["--quiet"], ["--json"], ["--quiet", "--json"], ["--picture", "board.svg"]):
        result = run("check", TOO_FEW, *flags)
        assert result.exit_code == 4
        assert "the position may be impossible" in result.output
        assert "Start with" not in result.output
    assert "before any layout" in (tmp_path / "board.svg").read_text()
    (answer,) = run("check", TOO_FEW, "--json").objects
    assert (answer["verdict"], answer["complete"], answer["possible"]) == ("undecided", False, None)
    assert hint(read_position(TOO_FEW.read_text()), True, 100).step["safe"]  # a game always has a layout


@pytest.mark.parametrize("text", ["2x2/4\n??\n??", "2x2/4\n*?\nF?", "1x1/1\n?", "2x2/2\n*?\n??"])
def test_no_safe_first_move_is_promised_where_it_could_be_a_mine(text):
    for flags in ([], ["--quiet"], ["--trust-flags"]):
        result = run("check", *flags, input=text)
        assert result.exit_code in (0, 1)
        assert "is safe" not in result.stdout


def test_a_board_of_mines_has_no_first_move_to_hint():
    assert "nothing to open" in hint(Position(["??"], 2), True, 10).stages[0].text
    assert "the first move is safe" in run("check", input="2x2/3\n??\n??").stdout

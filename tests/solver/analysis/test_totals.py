"""The mine total: when it is unknown, when it is out of reach, and when it fills the board."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sapper.engine import InputError, Position, read_position
from sapper.solver import analyze, mine_odds
from sapper.solver.analysis.adviser import hint
from sapper.solver.core import clock
from sapper.solver.core.constraint import Total
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.counting import exact
from sapper.solver.proof import bounds

import oracle
from conftest import ROOT, run

TOO_FEW = ROOT / "tests" / "cases" / "too-few-mines.txt"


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


@given(st.one_of(puzzles(), oracle.positions(faults=False)))
def test_no_bound_passes_a_layout(drawn):
    rows, _ = drawn
    counts = {len(mines) for mines in oracle.fitting(rows, None)}
    knowledge = Knowledge(Position(rows))
    for mines in range(knowledge.undecided + 1):
        for bound in (bounds.disjoint_bound, bounds.weighted_bound):
            if breach := bound(knowledge.constraints(), Total(knowledge.undecided, mines)):
                assert mines < breach.limit <= min(counts) or max(counts) <= breach.limit < mines


@pytest.mark.parametrize("bound", [bounds.disjoint_bound, bounds.weighted_bound])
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


def test_a_total_out_of_reach_has_no_odds():
    with pytest.raises(InputError, match="no layout"):
        mine_odds(read_position(TOO_FEW.read_text()), time_limit=100)


def test_a_wrong_number_is_blamed_before_the_total():
    rows = list(read_position(TOO_FEW.read_text()).rows)
    rows[-1] = "4" + rows[-1][1:]
    assert analyze(Position(rows, 40)).conflict.text == "The 4 at A20 touches only 3 cells that could hold a mine."


def test_a_board_of_mines_has_no_first_move_to_hint():
    assert "nothing to open" in hint(Position(["??"], 2), True, 10).stages[0].text
    assert "the first move is safe" in run("check", input="2x2/3\n??\n??").stdout

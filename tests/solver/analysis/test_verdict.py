"""The three tiers, against known answers and against brute force."""

from itertools import permutations

import pytest
from hypothesis import given, settings

from sapper.engine import Position
from sapper.solver import analyze, mine_odds
from sapper.solver.core import clock

import oracle

CASES = oracle.cases("positions")
LATTICES = [case for case in CASES if "true_total" in case]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_positions(case):
    found = analyze(Position(case["position"], case["total_mines"]), odds="layouts" in case, time_limit=100).to_json()
    for key in case.keys() & {"verdict", "safe", "mines", "layouts"}:
        assert found[key] == case[key]
    if "odds" in case:
        assert found["odds"] == pytest.approx(case["odds"])
    assert found["complete"]


@pytest.mark.parametrize("case", LATTICES, ids=lambda case: case["name"])
def test_lattices_with_their_totals(case):
    found = analyze(Position(case["position"], case["true_total"]), time_limit=100).to_json()
    assert (found["safe"], found["mines"], found["complete"]) == (case["safe"], case["mines"], True)


def follows(rows, total, clues, settled, step):
    layouts = oracle.fitting(rows, total, clues, settled)
    return all(mines.issuperset(step.mines) and mines.isdisjoint(step.safe) for mines in layouts)


def simplest_rule(rows, total, settled):
    """The first tier that can settle anything, by the rules' own words."""
    symbols, width, height = "".join(rows), len(rows[0]), len(rows)
    free = set(oracle.closed(rows)) - settled.keys()
    mines = {cell for cell, symbol in enumerate(symbols) if symbol == "*" or settled.get(cell)}
    numbers = [
        (free & near, int(symbol) - len(mines & near))
        for cell, symbol in enumerate(symbols)
        if symbol.isdigit() and (near := set(oracle.around(cell, width, height)))
    ]
    whole = [] if total is None else [(free, total - len(mines))]
    if any(cells and lacking in (0, len(cells)) for cells, lacking in numbers + whole):
        return "basic"
    overlaps = (a & b and a != b and x - y == len(a - b) for (a, x), (b, y) in permutations(numbers, 2))
    return "pair" if any(overlaps) else "sat"


def check_steps(rows, total, steps):
    settled = {}
    for step in steps:
        used = total if step.uses_total else None
        assert step.rule == simplest_rule(rows, total, settled)
        assert follows(rows, used, step.clues, settled, step)
        assert len(step.clues) + step.uses_total == {"basic": 1, "pair": 2}.get(
            step.rule, len(step.clues) + step.uses_total
        )
        if step.rule == "pair":  # it settles every cell that just one of its two numbers sees
            one, other = (set(oracle.around(clue, len(rows[0]), len(rows))) for clue in step.clues)
            assert {*step.safe, *step.mines} == (one ^ other) & set(oracle.closed(rows)) - settled.keys()
        if step.rule == "sat":
            for clue in step.clues:
                assert not follows(rows, used, [each for each in step.clues if each != clue], settled, step)
            assert not (step.uses_total and follows(rows, None, step.clues, settled, step))
        assert settled.keys().isdisjoint(step.safe + step.mines)
        assert step.grid.name((step.safe + step.mines)[0]) in step.text
        settled |= dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)


@settings(max_examples=1200)
@given(oracle.positions())
def test_agrees_with_brute_force(drawn):
    rows, total = drawn
    analysis, layouts = analyze(Position(rows, total), odds=True), oracle.fitting(rows, total)
    if not layouts:
        assert analysis.verdict == "impossible"
        clues, used = analysis.conflict.clues, total if analysis.conflict.uses_total else None
        assert not oracle.fitting(rows, used, clues)
        assert all(oracle.fitting(rows, used, [each for each in clues if each != clue]) for clue in clues)
        assert used is None or oracle.fitting(rows, None, clues)
        return
    odds = oracle.odds(rows, layouts)
    safe, mines = ([cell for cell in odds if odds[cell] == value] for value in (0, 1))
    assert (analysis.safe, analysis.mines) == (safe, mines)
    assert analysis.wrong_flags == [cell for cell in safe if "".join(rows)[cell] == "F"]
    if any(map(str.isdigit, "".join(rows))):
        assert analysis.verdict == ("safe-move" if safe else "solved" if len(mines) == len(odds) else "guess")
    else:
        assert analysis.verdict == ("solved" if len(mines) == len(odds) else "unstarted")
    assert (analysis.layouts, analysis.odds) == ((None, None) if total is None else (len(layouts), odds))
    assert total is None or mine_odds(Position(rows, total)) == odds
    check_steps(rows, total, analysis.steps)
    assert sorted(cell for step in analysis.steps for cell in step.safe + step.mines) == sorted(safe + mines)


@pytest.mark.parametrize("looks", [0, 1, 2, 3, 5, 8, 13, 21, 40, 80, 160, 320, 10**5])
@pytest.mark.parametrize("name", ["chain-6", "total-7", "impossible-2"])
def test_running_out_of_time_never_says_guess(name, looks, monkeypatch):
    """The clock is a count of looks at it, so time runs out at a different place in each run."""
    case = next(case for case in CASES if case["name"] == name)
    monkeypatch.setattr(clock, "monotonic", iter(range(10**6)).__next__)
    found = analyze(Position(case["position"], case["total_mines"]), time_limit=looks).to_json()
    assert found["verdict"] == case["verdict"] or (not found["complete"] and found["verdict"] == "undecided")
    if looks in (0, 10**5):
        assert found["complete"] == bool(looks)
    if "safe" in case:
        assert set(found["safe"]) <= set(case["safe"])
        assert set(found["mines"]) <= set(case["mines"])


def test_counts_past_the_limit_on_digits():
    rows = ["1" + "?" * 149] + ["?" * 150] * 149
    found = analyze(Position(rows, 11_000), time_limit=100).to_json()
    assert len(found["layouts"]) > 4300
    assert found["odds"]["B1"] == pytest.approx(1 / 3)

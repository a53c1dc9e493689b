"""Each sentence of a reason is read back, and held to brute force over only the numbers that were named so far."""

import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapper.engine import Position
from sapper.solver import analyze, solve
from sapper.solver.proof.chains import chain_of

import oracle

COUNTS = {
    word: count for count, word in enumerate(["none", "one", "two", "three", "four", "five", "six", "seven", "eight"])
}
CELLS = r"((?:[A-Z]+\d+(?:, | and | or )?)+)(?<!, )(?<!and )"
COUNT = f"({'|'.join(COUNTS)})"
CLAIMS = {
    rf"{CELLS} (?:is|are) safe": lambda cells: (cells, 0, 0),
    rf"{CELLS} (?:is a mine|are mines)": lambda cells: (cells, len(cells.split()) - ("and" in cells), 99),
    rf"{CELLS} hold at most {COUNT}": lambda cells, count: (cells, 0, COUNTS[count]),
    rf"at least {COUNT} (?:is |are |mines? )?(?:in|among) {CELLS}": lambda count, cells: (cells, COUNTS[count], 99),
    rf"at most {COUNT} (?:is |are |mines? )?(?:in|among) {CELLS}": lambda count, cells: (cells, 0, COUNTS[count]),
    rf"(?:its (?:last )?mine|Its other mine is|so it is) in {CELLS}": lambda cells: (cells, 1, 1),
    rf"(?<!least )(?<!most )\b{COUNT} (?:is |are |mines? )?(?:in|among) {CELLS}": lambda n, cells: (
        cells,
        COUNTS[n],
        COUNTS[n],
    ),
    rf"needs {COUNT} besides \w+, so they are among {CELLS}": lambda n, cells: (cells, COUNTS[n], COUNTS[n]),
}
BY_CASES = [
    (["??11?", "?2??1", "1??1?", "???2?", "2????", "?23??"], 9),
    (["?????2??", "?0??2?1?", "??22???1", "?2??????", "??44??5?", "????????", "1?4?????"], 19),
    (["112??4??", "???3???2", "2??2?4??", "?3?2??21", "???4??2?", "??2??2??"], 15),
    (["?1??3?3", "?3?????", "??????3", "???????", "?3?21?1", "?4222?2", "???????"], 18),
]


def layouts(numbers, mines=frozenset(), decided=frozenset()):
    """Yield the mines and the cells of each way to fill these numbers."""
    if not numbers:
        yield mines, decided
        return
    (cells, count), *others = numbers
    lacking = count - len(mines & cells)
    for more in combinations(cells - decided, lacking) if lacking >= 0 else ():
        yield from layouts(others, mines.union(more), decided | cells)


def can_hold(numbers, total, cells=frozenset(), counts=(0,)):
    """Tell whether the cells can have one of these counts of mines."""
    ways = (way for count in counts for way in layouts([*numbers, (cells, count)]))
    return any(total is None or 0 <= total.mines - len(mines) <= total.cells - len(seen) for mines, seen in ways)


def check(step):
    """Return how many claims were checked."""
    grid, checked = step.grid, 0
    by_name = {grid.name(each.clue): (frozenset(each.cells), each.mines) for each in step.reasons}
    named, supposed, total = {}, [], None

    def cells_in(text):
        return frozenset(map(grid.cell, re.findall(r"[A-Z]+\d+", text)))

    for before, link in zip([None, *step.links], step.links):
        closes_a_case = re.match(r"\n *If instead|\n?So ", link.text)
        assert not (closes_a_case and can_hold([*named.values(), *supposed], total)), before.text
        if case := re.match(r"(?:Suppose that|\n( *)If(?: instead)?) (\w+) is (safe|a mine)", link.text):
            depth = 0 if case[1] is None else len(case[1]) // 2 + 1
            supposed[depth:] = [(cells_in(case[2]), int(case[3] != "safe"))]
        if case or closes_a_case:
            continue
        if link.clue is not None:
            named[grid.name(link.clue)] = by_name[grid.name(link.clue)]
        for number, name in re.findall(r"he (\d) at (\w+)", link.text):
            assert next(each.number for each in step.reasons if each.clue == grid.cell(name)) == int(number)
        total = step.total if re.search("(?:is|are) left|than there are", link.text) else total
        if "it would take" in link.text or "would leave room" in link.text or "come out at" in link.text:
            named = by_name
        for pattern, claim in CLAIMS.items():
            for match in re.finditer(pattern, link.text):
                text, least, most = claim(*match.groups())
                cells = cells_in(text)
                others = [count for count in range(len(cells) + 1) if not least <= count <= most]
                assert not can_hold([*named.values(), *supposed], total, cells, others), (match[0], step.text)
                checked += 1
    assert not re.search(r"\d ?[-+=] ?\d", step.text.partition(": ")[2])
    return checked


@settings(max_examples=400)
@given(oracle.puzzles(6, 5) | st.sampled_from(BY_CASES))
def test_each_link_of_a_puzzle_holds(drawn):
    for step in analyze(Position(*drawn)).steps:
        if step.rule != "basic":
            check(step)


def test_in_play_each_link_holds_and_nine_chains_in_ten_are_told_forward():
    games = (solve(level, f"links-{seed}", guess=True) for level in ("expert", "evil") for seed in range(100))
    steps = [step for game in games for step in game.steps if step.rule in ("pair", "sat") and len(step.reasons) < 8]
    for step in steps:
        assert check(step) >= (2 if step.pattern != "minecount" and chain_of(step) else 0) or " more are" in step.text
    forward = [not step.text.startswith("Chain: Suppose") for step in steps if step.pattern == "chain"]
    assert sum(forward) >= 0.9 * len(forward) > 50


@pytest.mark.parametrize(
    ("rows", "total", "text"),
    [
        (
            "0000000/1232100/1***222/24?43**/???????",
            None,
            "Chain: The 2 at A4 has its last mine in A5 or B5. The 4 at B4 needs one besides that, so it is in C4 or "
            "C5. The 4 at D4 needs one besides that, so it is in D5 or E5. That is also the last mine of the 3 at E4, "
            "so F5 is safe.",
        ),
        (
            "????/*23*/1111",
            None,
            "1-2 pattern in disguise: The 2 at B2 needs only one more mine, so B1 and C1 hold at most one. The 3 at C2 "
            "needs two more mines, so D1 is a mine. Its other mine is in B1 or C1. That is also the last mine of the "
            "2 at B2, so A1 is safe.",
        ),
        (
            "?????/1???1",
            2,
            "Minecount: 2 mines are left. One is beside the 1 at A2 and one beside the 1 at E2. That leaves none for "
            "any other cell, so C1 and C2 are safe.",
        ),
    ],
)
def test_the_words_of_a_first_step(rows, total, text):
    assert analyze(Position(rows.split("/"), total)).steps[0].text == text

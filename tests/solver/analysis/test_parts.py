"""Parts of boards, against a plain search on a board that goes on."""

import json
import re
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapper.engine import InputError, Position
from sapper.engine.formats.observation import Observation
from sapper.engine.position import SIDES
from sapper.solver import analyze, generate, mine_odds, solve
from sapper.solver.analysis.answer import answers
from sapper.solver.analysis.lesson import lesson_for
from sapper.solver.analysis.verdict import Wanted, fits_as_part

import oracle
from conftest import run

sides = st.sets(st.sampled_from(SIDES), min_size=1)


def closed_places(rows, cropped):
    """Each closed (x, y), with a line more beyond each cropped side."""
    width, height = len(rows[0]), len(rows)
    xs = range(-("left" in cropped), width + ("right" in cropped))
    ys = range(-("top" in cropped), height + ("bottom" in cropped))
    return {(x, y) for x in xs for y in ys if not (0 <= x < width and 0 <= y < height) or rows[y][x] in "?F"}


def possible(rows, cropped, settled=(), clues=None):
    """Whether the numbers (or just those at `clues`) can hold, with each settled place a mine or not."""
    width, symbols = len(rows[0]), "".join(rows)
    known = {(cell % width, cell // width): True for cell, symbol in enumerate(symbols) if symbol == "*"}
    places = closed_places(rows, cropped) | known.keys()
    numbers = [
        (places & {(cell % width + dx, cell // width + dy) for dx, dy in product((-1, 0, 1), repeat=2)}, int(symbol))
        for cell, symbol in enumerate(symbols)
        if symbol.isdigit() and (clues is None or cell in clues)
    ]

    def search(numbers, values):
        left = [(near - values.keys(), number - sum(values.get(each, 0) for each in near)) for near, number in numbers]
        if any(not 0 <= lacking <= len(free) for free, lacking in left):
            return False
        left = [(free, lacking) for free, lacking in left if free]
        if not left:
            return True
        free, lacking = min(left, key=lambda each: len(each[0]) * (0 < each[1] < len(each[0])))
        ways = ({place: place in mines for place in free} for mines in combinations(sorted(free), lacking))
        return any(search(left, way) for way in ways)

    return search(numbers, known | dict(settled))


def forced(rows, cropped, mined):
    width = len(rows[0])
    return [c for c in oracle.closed(rows) if not possible(rows, cropped, {(c % width, c // width): not mined})]


@st.composite
def parts(draw):
    """A window on a small position, sometimes a faulty one. Its sides are cropped at random, and so often wrongly."""
    random = draw(st.randoms(use_true_random=True))
    rows, _ = oracle.small_position(random, most_closed=14)
    left, top = random.randint(0, len(rows[0]) // 3), random.randint(0, len(rows) // 3)
    return [row[left : left + 4] for row in rows[top : top + 4]], draw(sides)


def places_in(text, grid):
    """The places that these words point to."""
    ways = {"above": (0, -1), "below": (0, 1), "left": (-1, 0), "right": (1, 0)}
    places = set()
    for way, first, last in re.findall(r"(?:cells? ([a-z-]+)(?: of)? )?([A-Z]\d+)(?:-([A-Z]\d+))?", text):
        dx, dy = map(sum, zip((0, 0), *(ways[word] for word in way.split("-") if word in ways)))
        (x1, y1), (x2, y2) = grid.xy(grid.cell(first)), grid.xy(grid.cell(last or first))
        places |= {(x + dx, y + dy) for x in range(x1, x2 + 1) for y in range(y1, y2 + 1)}
    return places


def settled_by(step, grid):
    inside = {grid.xy(cell): cell in step.mines for cell in step.safe + step.mines}
    return inside | {step.grid.outside[cell - grid.size]: cell in step.outside_mines for cell in step.outside}


def check_steps(rows, cropped, analysis):
    grid, settled = analysis.position.grid, {}
    for step in analysis.steps:
        found = settled_by(step, grid)
        for place, mined in found.items():
            assert not possible(rows, cropped, settled | {place: not mined}, step.clues)
        assert found.keys() <= places_in(step.text, grid) <= closed_places(rows, cropped) | {*map(grid.xy, step.clues)}
        settled |= found
    assert settled.keys() >= {*map(grid.xy, analysis.safe + analysis.mines)}
    for cell in analysis.safe:  # its proof must stand alone
        settled = {grid.xy(mine): True for mine in analysis.mines if "".join(rows)[mine] == "F"}
        for step in lesson_for(analysis, cell).steps:
            found = settled_by(step, grid)
            assert not any(possible(rows, cropped, settled | {at: not found[at]}, step.clues) for at in found)
            settled |= found
        assert settled[grid.xy(cell)] is False
    assert not analysis.steps or analysis.steps[-1].safe + analysis.steps[-1].mines


@settings(max_examples=600)
@given(parts())
def test_a_part_agrees_with_a_plain_search(drawn):
    rows, cropped = drawn
    analysis = analyze(Position(rows, None, cropped), odds=True)
    assert (analysis.odds, analysis.best_guess, analysis.settling_totals) == (None, None, None)
    if not possible(rows, cropped):
        clues = analysis.conflict.clues
        assert not possible(rows, cropped, clues=clues)
        assert all(possible(rows, cropped, clues=set(clues) - {clue}) for clue in clues)
        return
    safe, mines = forced(rows, cropped, False), forced(rows, cropped, True)
    assert (analysis.safe, analysis.mines) == (safe, mines)
    assert analysis.verdict == ("safe-move" if safe else "solved" if mines == oracle.closed(rows) else "guess")
    check_steps(rows, cropped, analysis)


@given(parts())
def test_why_in_a_part_gives_layouts_that_the_outside_can_finish(drawn):
    rows, cropped = drawn
    position = Position(rows, None, cropped)
    for cell in oracle.closed(rows)[:2]:
        why = analyze(position, why=cell).why
        for mines, mined in ((why.with_mine, True), (why.without_mine, False)):
            assert (mines is not None) == possible(rows, cropped, {position.grid.xy(cell): mined})
            if mines is not None:
                assert (cell in mines) == mined
                assert mines <= set(position.cells("?F*"))
                assert possible(rows, cropped, {position.grid.xy(c): c in mines for c in oracle.closed(rows)})


@given(st.randoms(use_true_random=True))
def test_no_real_mine_is_safe_in_a_part_of_a_played_game(random):
    layout = generate("hard", str(random.random())).layout
    steps = solve(layout).steps
    opened = {layout.first, *(cell for step in steps[: random.randint(0, len(steps))] for cell in step.safe)}
    opened |= {cell for cell in solve(layout).position.cells("0") if random.random() < 0.8}
    (left, right), (top, bottom) = (sorted(random.sample(range(13), 2)) for _ in "xy")
    rows = [row[left:right] for row in oracle.rows_of(12, 12, layout.mines, opened)[top:bottom]]
    truth = "".join(row[left:right] for row in layout.rows[top:bottom])
    real_edges = zip(SIDES, (top == 0, right == 12, bottom == 12, left == 0))
    analysis = analyze(Position(rows, None, [side for side, real in real_edges if not real or random.random() < 0.5]))
    assert analysis.possible
    assert all(truth[cell] != "*" for cell in analysis.safe)
    assert all(truth[cell] == "*" for cell in analysis.mines)
    json.dumps(analysis.to_json())


@given(parts())
def test_what_is_owed_to_the_walls(drawn):
    rows, _ = drawn
    analysis = analyze(Position(rows))
    assert fits_as_part(analysis.position, 100) == possible(rows, SIDES)
    if analysis.possible:
        *_, answer = answers(Observation.of(Position(rows), is_sized=False), Wanted())
        assert answer.only_if_whole()[0] == sorted({*analysis.safe} - {*forced(rows, SIDES, False)})


def test_the_widest_part():
    analysis = analyze(Position(["?" * 496 + "?110"], None, SIDES))
    assert analysis.to_json()["safe"] == ["SC1"]
    assert "the 2 cells above SE1-SF1" in analysis.steps[0].text


def test_a_part_has_no_odds():
    with pytest.raises(InputError, match="a part"):
        mine_odds(Position(["1?"], None, SIDES))
    assert "16 is 16% likely a mine (estimate)" in run("check", "--cropped", "--odds", input="??\n11").stdout

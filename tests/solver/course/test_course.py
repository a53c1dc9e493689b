import re
from itertools import islice, pairwise

import pytest

from sapper.engine import Position
from sapper.engine.position import changed
from sapper.solver import analyze
from sapper.solver.analysis.lesson import easiest_safe_move
from sapper.solver.course import Progress, course, seeded_drills
from sapper.solver.course.drills import PATTERNS
from sapper.solver.course.introductions import INTRODUCTIONS

import oracle

SHAPES = ("1-1", "1-2", "1-2-1", "1-2-2-1")


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_picture_marks_just_what_is_certain_and_needs_its_pattern(pattern):
    introduction = INTRODUCTIONS[pattern]
    position, marks = introduction.position, introduction.explanation
    odds = oracle.odds(position.rows, list(oracle.fitting(position.rows, position.total_mines)))
    analysis = analyze(position)
    assert marks.safe == {cell for cell in odds if odds[cell] == 0} == set(analysis.safe)
    assert marks.mines == {cell for cell in odds if odds[cell] == 1} == set(analysis.mines)
    assert easiest_safe_move(analysis).pattern == {"basic": "all-safe"}.get(pattern, pattern)
    for number, name in re.findall(r"(\d) at ([A-Z]\d)", introduction.example):
        assert position.symbols[position.grid.cell(name)] == number


def by_the_rule(pattern, position, numbers):
    """The mines and safe cells that a pattern's rule gives, worked out from its words."""
    closed = set(position.cells("?"))
    seen = [closed.intersection(position.grid.neighbours[cell]) for cell in numbers]
    if pattern == "1-1":
        inner, outer = sorted(seen, key=len)
        assert inner < outer
        return set(), outer - inner
    if pattern == "1-2":
        one, two = seen
        return two - one, one - two
    faced = numbers[::2] if pattern == "1-2-1" else numbers[1:3]
    side = next(step for step in (1, -1, position.grid.width, -position.grid.width) if numbers[1] + step in seen[1])
    mines = {cell + side for cell in faced}
    return mines, set().union(*seen) - mines


@pytest.mark.parametrize("seed", "abcd")
@pytest.mark.parametrize("pattern", SHAPES)
def test_three_drills_show_the_shape_as_named_and_the_rule_solves_the_disguised_ones_too(pattern, seed):
    for index, drill in enumerate(islice(seeded_drills(seed, pattern), 5)):
        position, move = drill.position, drill.lesson.move
        numbers = [each.clue for each in move.long_pattern or reversed(move.reasons)]
        assert len({b - a for a, b in pairwise(numbers)}) == 1
        assert abs(numbers[1] - numbers[0]) in (1, position.grid.width)
        assert ("-".join(position.symbols[cell] for cell in numbers) == pattern) == (index < 3)
        assert (drill.introduction is not None, "disguise" in drill.tip) == (index == 0, index >= 3)
        mines, safe = by_the_rule(pattern, position, numbers)
        (solution,) = drill.answer(None).explanations
        assert (solution.mines, solution.safe) == (mines, safe)
        assert mines <= set(drill.analysis.mines)
        assert safe <= set(drill.analysis.safe)


def test_the_basic_drills_take_turns_at_a_flagged_mine_and_one_to_find():
    for index, drill in enumerate(islice(seeded_drills("1", "basic"), 12)):
        patterns = [step.pattern for step in drill.lesson.steps]
        assert patterns == (["all-mines", "all-safe"] if index % 2 else ["all-safe"])
        assert set(drill.position.cells("F")) <= set(drill.analysis.mines)


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_wrong_answer_gets_a_proof_or_a_layout_that_fits(pattern):
    drill = next(seeded_drills("2", pattern))
    position, grid = drill.position, drill.position.grid
    wrong = [cell for cell in position.cells("?F") if cell not in drill.analysis.safe]
    for cell in wrong[:: 1 + len(wrong) // 25]:
        answer = drill.answer(cell)
        first, last = answer.explanations[0], answer.explanations[-1]
        assert drill.lesson.cell in last.safe
        assert cell in first.focus
        if not first.layout:
            assert cell in first.mines
            assert analyze(changed(position, {cell: "*"})).possible
            assert cell in drill.analysis.mines
            continue
        assert (cell in first.layout, len(first.layout)) == (True, position.total_mines)
        opened = position.cells("012345678")
        rows = oracle.rows_of(grid.width, grid.height, first.layout, opened, position.cells("F"))
        assert (Position(rows).rows, first.layout.intersection(opened)) == (position.rows, set())


def asked(progress, count, misses=()):
    patterns = []
    for index in range(count):
        patterns.append(progress.next_pattern())
        progress.add(patterns[-1], index not in misses)
    return patterns


def test_the_course_goes_in_order_and_then_the_patterns_take_turns():
    order = ["basic", *SHAPES, "chain", "minecount"]
    assert asked(Progress(), 49) == [pattern for pattern in order for _ in range(5)] + order * 2


def test_a_missed_pattern_comes_back_until_it_is_answered_rightly():
    assert asked(Progress(), 15, misses={1, 8}) == ["basic"] * 6 + ["1-1", "1-1", "basic"] * 2 + ["1-1", "1-2", "1-2"]


def test_a_pattern_that_is_missed_after_the_course_comes_back_before_its_turn():
    progress = Progress([(pattern, True) for pattern in PATTERNS] * 5)
    assert asked(progress, 5, misses={0}) == ["basic", "1-1", "1-2", "basic", "1-2-1"]


def test_a_miss_further_on_does_not_make_a_beginner_jump_ahead():
    assert set(asked(Progress([("chain", False), ("no such pattern", False)]), 10)) == {"basic", "1-1"}


def test_the_course_introduces_each_pattern_once_and_disguises_it_only_after_three_right_answers():
    progress, seen = Progress([("basic", True)] * 5), []
    for index, drill in enumerate(islice(course("1", progress), 7)):
        seen.append((drill.topic, drill.introduction is not None, "disguise" in drill.tip))
        progress.add(drill.topic, index != 0)
    plain, disguised = ("1-1", False, False), ("1-1", False, True)
    assert seen == [("1-1", True, False), plain, plain, plain, disguised, disguised, ("1-2", True, False)]


@pytest.mark.parametrize("pattern", ["1-1", "1-2-1", "chain"])
def test_a_right_answer_is_explained_for_the_cell_that_was_named(pattern):
    for drill in islice(seeded_drills("own", pattern), 10):
        for cell in drill.analysis.safe:
            answer, name = drill.answer(cell), drill.position.grid.name(cell)
            (explanation,) = answer.explanations
            assert cell in explanation.safe
            assert "proof is long" in answer.verdict or (explanation.cell == cell and cell in explanation.focus)
            assert "proof is long" in answer.verdict or name in explanation.text or " more are safe" in explanation.text

import re

from hypothesis import given

from sapper.engine import Position
from sapper.solver import analyze, solve
from sapper.solver.analysis.lesson import MOST_EXPLAINED, easiest_safe_move, lesson_for

import oracle


@given(oracle.positions(faults=False))
def test_a_lesson_stands_alone_given_the_flags_that_are_right(drawn):
    rows, total = drawn
    analysis = analyze(Position(rows, total))
    flagged = {mine: True for mine in analysis.mines if "".join(rows)[mine] == "F"}
    for cell in oracle.closed(rows):
        lesson = lesson_for(analysis, cell)
        assert (lesson is not None) == (cell in analysis.safe + analysis.mines)
        settled = {mine: True for mine in flagged if mine != cell}
        for step in lesson.steps if lesson else ():
            layouts = oracle.fitting(rows, total if step.uses_total else None, step.clues, settled)
            found = dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)
            assert all((each in mines) == mined for mines in layouts for each, mined in found.items())
            assert step is lesson.move or not found.keys() <= flagged.keys()
            settled |= found
        assert not lesson or cell in lesson.move.safe + lesson.move.mines


def test_groundwork_is_marked_and_only_what_is_used_is_named():
    position = solve("expert", "3").position
    rows = [row.replace("F", "?") for row in position.rows]
    analysis = analyze(Position(rows, 99))
    lesson = max((lesson_for(analysis, mine) for mine in analysis.mines), key=lambda each: len(each.groundwork))
    assert len(lesson.groundwork) > 5
    assert len(lesson.explained) <= MOST_EXPLAINED
    assert all(step.rule != "basic" for step in lesson.explained)
    assert lesson.explanation.mines == {mine for step in lesson.steps for mine in step.mines}
    untold = lesson.explanation.mines.difference(*(step.mines for step in (*lesson.explained, lesson.move)))
    named = {analysis.position.grid.cell(name) for name in re.findall(r"[A-Z]+\d+", " ".join(dict(lesson.told)))}
    assert set() < named & untold < untold


def test_a_lesson_is_named_for_its_hardest_step():
    lesson = easiest_safe_move(analyze(Position(["???", "121"])))
    assert (lesson.pattern, lesson.rule, lesson.move.pattern) == ("1-2-1", "pair", "all-safe")


def test_an_explanation_has_the_cells_of_each_fact_that_is_carried():
    position = Position(["?????", "11211"])
    marks, names = easiest_safe_move(analyze(position)).explanation, position.grid.names
    assert [names(fact) for fact in marks.facts] == [["B1", "C1"], ["B1", "C1"]]
    assert [names(link.clues) for link in marks.links] == [["B2"], ["C2"], ["C2"], ["B2"]]
    assert (names(marks.safe), names(marks.mines), names(marks.clues)) == (["A1"], ["D1"], ["B2", "C2", "D2"])


def test_a_lesson_leaves_out_a_row_that_it_does_not_use():
    analysis = analyze(Position(["1????", "11211"]))
    assert "1-2-1" in analysis.steps[0].text
    assert "1-2-1" not in easiest_safe_move(analysis).text


def test_a_count_that_takes_every_mine_owes_nothing_to_safe_cells_elsewhere():
    position = Position(["0000000", "1232100", "1FFF222", "24?43FF", "???????"], 8)
    lesson = lesson_for(analyze(position), position.grid.cell("G5"))
    assert (lesson.pattern, lesson.groundwork) == ("minecount", ())

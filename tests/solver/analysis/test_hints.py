import re

from hypothesis import example, given

from sapper.engine import Game, Position
from sapper.solver.analysis.adviser import hint

import oracle


@given(oracle.positions(faults=False))
@example((["?1F", "?2?", "13?", "?3?", "1?1"], 4))
def test_hints_are_right_and_the_first_stages_keep_the_cell_back(drawn):
    position = Position(*drawn)
    odds = oracle.odds(drawn[0], oracle.fitting(*drawn))
    if position.started and set(odds.values()) - {1}:
        stages, step = hint(position, True, 100)
        if 0 in odds.values():
            assert {odds[position.grid.cell(name)] for name in step["safe"]} == {0}
            assert all(odds[position.grid.cell(name)] == 1 for name in step["mines"])
            assert step["wrong_flags"] or not set(step["safe"]) & set(
                re.findall(r"\w+", stages[0].text + stages[1].text)
            )
            assert not {position.grid.cell(name) for name in step["mines"]} & set(position.cells("F"))
            assert not stages[1].safe & set(map(position.grid.cell, step["safe"]))
            assert stages[0].cell is None or stages[0].cell in position.grid.neighbours[stages[2].cell]
        else:
            assert (step["rule"], "true guess" in stages[0].text) == ("guess", True)


def test_the_first_hint_points_at_the_move_and_not_at_its_groundwork():
    game = Game("expert", "5")
    moves = "d4 g1 h1 i1 g5 h5 i5 e6 f6 c7 d7 j1 j2 g6 h6 c8 b8 k4 k8 j9 b9 g10 d10 f11 g11 h11 l4"
    for cell in moves.split():
        game.open(cell)
    where, _, cell = hint(game.position, True, 100).stages
    assert where.text.endswith("Look around K8.")
    assert cell.text.startswith("Open K9 and L9. Single numbers show that ")


def test_the_first_move_has_every_key_of_a_guess():
    first, later = (hint(Position(rows, 1), True, 100).step for rows in (["??", "??"], ["??", "11"]))
    assert first.keys() == later.keys() >= {"win_odds", "pattern"}
    assert (first["pattern"], later["pattern"]) == ("guess", "50/50")

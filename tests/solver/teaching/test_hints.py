import re

from hypothesis import example, given

from sapper.engine import Position
from sapper.solver.teaching.hints import hint

import oracle


@given(oracle.positions(faults=False))
@example((["?1F", "?2?", "13?", "?3?", "1?1"], 4))
def test_hints_are_right_and_the_first_stages_keep_the_cell_back(drawn):
    position = Position(*drawn)
    odds = oracle.odds(drawn[0], oracle.fitting(*drawn))
    if position.started and set(odds.values()) - {1}:
        stages, step, _ = hint(position, True, 100)
        if 0 in odds.values():
            assert {odds[position.grid.cell(name)] for name in step["safe"]} == {0}
            assert all(odds[position.grid.cell(name)] == 1 for name in step["mines"])
            assert step["wrong_flags"] or not set(step["safe"]) & set(
                re.findall(r"\w+", stages[0].text + stages[1].text)
            )
        else:
            assert (step["rule"], "true guess" in stages[0].text) == ("guess", True)

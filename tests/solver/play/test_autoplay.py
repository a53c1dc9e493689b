import pytest

from sapper.solver import solve

import oracle


@pytest.mark.parametrize("case", oracle.cases("games"), ids=lambda case: f"{case['level']}-{case['seed']}")
def test_known_games(case):
    solution = solve(case["level"], case["seed"])
    assert solution.hardest == case["hardest"]
    assert solution.result == ("guess" if case["hardest"] == "guess" else "won")


def test_a_chain_is_walked_through():
    solution = solve("expert", "2")
    texts = [step.text for step in solution.steps if step.rule == "sat"]
    assert texts[1].startswith("If X5 were a mine, the 1 at X4 would be full, so W4 and W5 would be safe; but then")

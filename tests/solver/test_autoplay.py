import pytest

from sapper.solver import solve

import oracle


@pytest.mark.parametrize("case", oracle.cases("games"), ids=lambda case: f"{case['level']}-{case['seed']}")
def test_known_games(case):
    solution = solve(case["level"], case["seed"])
    assert solution.hardest == case["hardest"]
    assert solution.result == ("guess" if case["hardest"] == "guess" else "won")

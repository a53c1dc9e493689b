import pytest

from sapper.solver.core.clock import TooHard
from sapper.solver.proof import formula as proof
from sapper.solver.proof.formula import SLICE, Formula


def test_sat_stops_when_its_budget_is_spent():
    """Nine pigeons in eight holes take far more conflicts than this. On Windows, python-sat alone would go on."""
    formula = Formula([], budget=4 * SLICE)
    seats = [[8 * pigeon + hole + 1 for hole in range(8)] for pigeon in range(9)]
    for pigeon in seats:
        formula._solver.add_clause(pigeon)
    for hole in zip(*seats):
        formula._solver.add_atmost(list(hole), 1)
    with pytest.raises(TooHard):
        formula.mines()
    assert 4 * SLICE <= formula._solver.accum_stats()["conflicts"] < 5 * SLICE


@pytest.mark.parametrize("words_of", [lambda solver: solver.renamed, lambda _: proof._capsule_reader()(1, None)])
def test_the_budgets_workaround_gives_up_if_private_names_change(monkeypatch, words_of):
    monkeypatch.setattr(proof, "_words_of", words_of)
    assert proof._place_of_budget.__wrapped__() is None

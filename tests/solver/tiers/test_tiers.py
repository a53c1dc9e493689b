from itertools import combinations, permutations

import pytest
from hypothesis import given

from sapper.engine import Level, Position
from sapper.engine.deal import Deal
from sapper.solver import solve
from sapper.solver.autoplay import Player
from sapper.solver.core.knowledge import Knowledge
from sapper.solver.tiers import PAIR, RULES, SAT, TIERS, next_step

import oracle

SUBSETS = [subset for size in (1, 2, 3) for subset in combinations(TIERS, size)]


def names(tiers):
    return "+".join(tier.name for tier in tiers)


def with_sat(test):
    subsets = pytest.mark.parametrize("tiers", [subset for subset in SUBSETS if SAT in subset], ids=names)
    return subsets(pytest.mark.parametrize("quick", [False, True])(test))


def test_the_tiers_are_the_rules_in_order():
    assert tuple(tier.name for tier in TIERS) == RULES


@with_sat
@given(drawn=oracle.positions(faults=False))
def test_any_tiers_with_sat_find_every_forced_cell(tiers, quick, drawn):
    knowledge = Knowledge(Position(*drawn))
    found = {}
    while step := next_step(knowledge, tiers, quick):
        assert step.rule in [tier.name for tier in tiers]
        assert quick or step.text
        found |= dict.fromkeys(step.safe, 0) | dict.fromkeys(step.mines, 1)
    odds = oracle.odds(drawn[0], oracle.fitting(*drawn))
    assert found == {cell: chance for cell, chance in odds.items() if chance in (0, 1)}


@with_sat
def test_any_tiers_with_sat_play_as_far_as_all_three(tiers, quick):
    level = Level.parse("hard")
    for seed in range(5):
        layout = Deal(level, str(seed)).ordinary_layout(level.grid.default_first)
        some, every = Player(layout, layout.first, tiers, quick), Player(layout, layout.first)
        assert list(some.play())
        assert list(every.play())
        assert some.position() == every.position()


@given(drawn=oracle.positions(faults=False))
def test_the_pair_tier_alone_leaves_no_pair(drawn):
    knowledge = Knowledge(Position(*drawn))
    while next_step(knowledge, [PAIR]):
        pass
    for one, other in permutations(knowledge.constraints(), 2):
        ours, theirs = set(one.cells), set(other.cells)
        if ours & theirs and ours != theirs:
            assert one.mines - other.mines != len(ours - theirs)


def test_the_steps_of_a_new_rule_are_explained_as_chains():
    step = next(step for step in solve("expert", "2").steps if step.pattern == "chain")
    renamed = step._replace(rule="new")
    assert renamed.to_json() == step.to_json() | {"rule": "new"}

"""Levels, seeds and the layouts that they give."""

import pytest

from sapper.engine import InputError, Layout, Level
from sapper.engine.deal import Deal, nth_seed, random_words
from sapper.engine.field import bbbv

import oracle


@pytest.mark.parametrize("case", oracle.cases("games"), ids=lambda case: f"{case['level']}-{case['seed']}")
def test_a_seed_has_its_layout(case):
    level = Level.parse(case["level"])
    layout = Deal(level, case["seed"]).ordinary_layout(level.grid.cell(case["first"]))
    assert level.grid.names(layout.mines) == case["mines"]
    assert level.grid.name(level.grid.default_first) == case["first"]


@pytest.mark.parametrize("text", ["9x9/73", "0x5/1", "501x2/1", "2x2/1", "huge", "9x9", "9x9/-1"])
def test_bad_levels(text):
    with pytest.raises(InputError):
        Level.parse(text)


def test_seeds_count_up():
    assert [nth_seed(seed, 2) for seed in ("8", "042", "tuesday")] == ["10", "044", "tuesday-3"]


@pytest.mark.parametrize(("rows", "clicks"), [("*.. ... ...", 1), ("... .*. ...", 8), ("..*..", 2), (".*...", 2)])
def test_3bv(rows, clicks):
    assert bbbv(Layout.from_rows(rows.split())) == clicks


def test_the_stream_is_shake_256():
    assert random_words("", 1) == (0x46B9DD2B0BA88D13,)

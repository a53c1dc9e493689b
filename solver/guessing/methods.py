"""The ways to choose a guess, surest first. Each gives None, or raises TooHard, where it does not apply."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from sapper.engine.grid import Cell
from sapper.solver.core import clock
from sapper.solver.guessing.fifty import linked_coin
from sapper.solver.guessing.guess import Guess
from sapper.solver.guessing.stuck import Stuck
from sapper.solver.guessing.unavoidable import game_of_its_own, mined_only_in_coins

Method = Callable[[Stuck], Guess | None]


def perfect_play(stuck: Stuck) -> Guess | None:
    endgame = stuck.endgame
    if endgame is None:
        return None
    cell, _ = endgame.best()
    chosen, safest = stuck.choice(cell, endgame.win_odds(cell)), stuck.choice(stuck.safest)
    if chosen.mine_odds == safest.mine_odds:
        return stuck.guess("endgame", chosen, chosen)
    with suppress(clock.TooHard):
        safest = stuck.choice(safest.cell, endgame.win_odds(safest.cell))
    return stuck.guess("endgame", chosen, safest)


def sealed_fifty(stuck: Stuck) -> Guess | None:
    """It must be guessed some time, and its number may help elsewhere, so it goes first."""
    seen: set[Cell] = set()
    for cell, risk in stuck.risk.items():
        if risk == 0.5 and cell not in seen and (coin := linked_coin(stuck.knowledge, cell)):
            if coin.sealed:
                return stuck.guess("unavoidable", stuck.choice(cell), coin=coin)
            seen.update(coin.cells)
    return None


def walled_off(stuck: Stuck) -> Guess | None:
    for group in stuck.groups:
        clock.tick()
        if endgame := game_of_its_own(stuck, group):
            cell, _ = endgame.best()
            return stuck.guess("unavoidable", stuck.choice(cell))
    return None


def looking_ahead(stuck: Stuck) -> Guess | None:
    if owed := next(mined_only_in_coins(stuck), None):
        cell, coin = owed
        return stuck.guess("unavoidable", stuck.choice(cell), coin=coin)
    prospects = stuck.prospects
    ranked = list(prospects)
    safest = min(ranked, key=lambda cell: stuck.risk.get(cell, stuck.unseen_risk))
    chosen, safer = (stuck.choice(cell, progress=prospects[cell].progress) for cell in (ranked[0], safest))
    return stuck.guess("lookahead", chosen, safer)

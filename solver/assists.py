"""Two ways in which the solver takes part in a player's game: it makes the game fair, or it makes the simple moves.

In a fair game a forced guess is safe, and a needless one is a mine. Where the layout says otherwise, it is replaced by
one that fits every number shown so far. So the last layout replays the whole game, and a record needs no other. All
the work is bounded by counts, so the same moves give the same game on every machine.
"""

from __future__ import annotations

from contextlib import suppress

from sapper.engine.deal import Stream
from sapper.engine.game import Game
from sapper.engine.grid import Cell
from sapper.solver.analysis.judgement import Judgement
from sapper.solver.analysis.referee import Referee
from sapper.solver.core.clock import TooHard
from sapper.solver.core.constraint import Constraint, suppose, unseen_among
from sapper.solver.core.knowledge import MINE, UNDECIDED, Knowledge
from sapper.solver.counting.exact import random_frontier
from sapper.solver.proof.formula import Formula
from sapper.solver.proof.questions import LAST_BUDGET
from sapper.solver.tiers import BASIC, SIMPLE_TIERS, next_step


def open_fairly(game: Game, cell: Cell) -> Judgement | None:
    """Open a cell, or chord on it. Return the judgement that decided the move, if there was one."""
    targets, layout = game.targets(cell), game.hidden_layout
    move = None
    if targets and layout:
        with suppress(TooHard):
            move = _judged(game, targets)
            if move.kind != "safe":
                cell = move.opened  # a chord that takes a risk opens only its riskiest cell
                must_be_a_mine = move.is_mistake
                if (cell in layout.mines) != must_be_a_mine:
                    game.lay_again(_layout_with(game, suppose(cell, must_be_a_mine)))
    game.open(cell)
    return move


def _judged(game: Game, targets: list[Cell]) -> Judgement:
    if game.state == "ready":  # only a ready-made layout can have a mine under its first cell
        return Judgement(game.grid, targets[0], game.grid.name(targets[0]), "first")
    # Each move gets a new referee, so that a resumed game is judged just as an unbroken one is.
    return Referee(game.position, is_fair=True).judged(targets)


def _layout_with(game: Game, supposed: Constraint) -> list[Cell]:
    """Draw a layout evenly from those that fit. If they cannot be counted, take any."""
    knowledge = Knowledge(game.position)
    while next_step(knowledge, SIMPLE_TIERS, quick=True):
        pass
    constraints, total = [*knowledge.constraints(), supposed], knowledge.total
    assert total is not None
    stream = Stream(f"sapper1-fair|{game.seed}|{sum(move.action == 'open' for move in game.moves)}")
    try:
        mines = random_frontier(constraints, total, stream)
    except TooHard:
        mines = sorted(Formula(constraints, total, budget=LAST_BUDGET).mines() or ())
    unseen = unseen_among(knowledge.cells(UNDECIDED), constraints)
    return knowledge.cells(MINE) + mines + stream.sample(unseen, total.mines - len(mines))


def make_simple_moves(game: Game, opens: bool) -> None:
    """Flag, and perhaps open, whatever one number proves, until nothing is left.

    The player's flags stay as they are.
    """
    knowledge = Knowledge(game.position)
    while game.state == "playing" and (step := next_step(knowledge, [BASIC], quick=True)):
        for mine in sorted(set(step.mines) - game.flags):
            game.flag(mine)
        for cell in sorted(step.safe) if opens else ():
            if game.state == "playing" and not game.is_open(cell) and game.open(cell):
                knowledge.reveal(game.shown)

"""Explaining the solver's best guess, and the grade of a player's guess."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapper.engine.grid import Grid
from sapper.solver.words import phrases as say

if TYPE_CHECKING:
    from sapper.solver.guessing.guess import FiftyFifty, GradedGuess, Guess


def explain_guess(guess: Guess) -> str:
    """Give the guess's odds, say whether it is a 50/50, and say why a safer cell was not chosen."""
    name, chosen = guess.grid.name(guess.cell), guess.chosen
    is_safest = chosen.mine_odds == guess.safest.mine_odds
    if guess.fifty_fifty and guess.pattern == "50/50":  # the name has given the odds
        parts = [
            f"The best guess is {name}{', and no cell is safer' if is_safest else ''}.",
            _even_fifty_fifty(guess, guess.fifty_fifty),
        ]
    else:
        odds = (
            f"Its chance of a mine is {say.percent(chosen.mine_odds)}{', and no cell is safer' if is_safest else ''}."
        )
        parts = [
            f"The best guess is {name}.",
            odds,
            *([_uneven_fifty_fifty(guess, guess.fifty_fifty)] if guess.fifty_fifty else []),
        ]
    if chosen.win_odds is not None:
        parts.append(f"With perfect play from there, it wins {say.percent(chosen.win_odds)} of games.")
    elif chosen.progress:
        parts.append(f"{say.capital(say.percent(chosen.progress, 0))} of the time, it proves another cell safe.")
    if not is_safest:
        safer = f"{guess.grid.name(guess.safest.cell)} is safer ({say.percent(guess.safest.mine_odds)})"
        parts.append(f"{safer}, but {_drawback(guess)}.")
    return " ".join(parts)


def _even_fifty_fifty(guess: Guess, fifty_fifty: FiftyFifty) -> str:
    cells = say.cells(guess.grid, fifty_fifty.cells)
    if fifty_fifty.unavoidable:
        return f"{cells} are a 50/50: the mines can lie there in two ways, and no number will ever tell which."
    by = (
        f"a number at {say.cells(guess.grid, fifty_fifty.distinguishing_cells, 'or')}"
        if fifty_fifty.distinguishing_cells
        else "the mine total"
    )
    return f"{cells} are a 50/50: the mines can lie there in two ways, though {by} could still tell which."


def _uneven_fifty_fifty(guess: Guess, fifty_fifty: FiftyFifty) -> str:
    cells = say.cells(guess.grid, fifty_fifty.cells)
    gain = ", so waiting gains nothing" if guess.is_unavoidable else ""
    return f"If it is a mine, then {cells} are a 50/50 that no number can settle{gain}."


def _drawback(guess: Guess) -> str:
    if guess.method == "safest":
        return "it is too near a cell that could not be read"
    chosen, safest = guess.chosen, guess.safest
    if safest.win_odds is not None:
        if safest.win_odds == chosen.win_odds:
            return "it only puts off the same risk"
        return f"its number tells less, and it wins only {say.percent(safest.win_odds)}"
    if guess.method == "unavoidable":
        must = "must" if guess.is_unavoidable else "may have to"
        return f"{guess.grid.name(guess.cell)} {must} be guessed some time, and its number may help now"
    if safest.progress == 0:
        return "no number there would prove another cell safe"
    if safest.progress and chosen.progress and round(100 * safest.progress) < round(100 * chosen.progress):
        return f"it does that only {say.percent(safest.progress, 0)} of the time"
    return "its number is less likely to help"


def explain_grade(grid: Grid, graded: GradedGuess) -> str:
    """Give the risk of the player's guess, the better cell, and how much better it was."""
    played, better = graded.played, graded.best_by_chance
    name, other = grid.name(played.cell), grid.name(better.cell)
    risk = f"{name} had {say.chance_of_a_mine(played.mine_odds)}"
    if graded.unavoidable:
        return f"{risk}, and that guess had to be made some time."
    if graded.is_solver_choice:
        longer = f"A longer search prefers {grid.name(graded.best_guess.cell)}."
        return f"{risk}, and is the cell that sapper plays. {longer}"
    if graded.grade == "best":
        return f"{risk}, and no guess was better."
    is_as_risky = better.mine_odds == played.mine_odds
    if played.win_odds is None or better.win_odds is None:
        return f"{risk}, and {other} only {say.percent(better.mine_odds)}.{_other_choice(grid, graded)}"
    risks = f"{risk}, as did {other}" if is_as_risky else f"{risk}, and {other} {say.percent(better.mine_odds)}"
    wins = f"{other} wins {say.percent(better.win_odds)} of games, and {name} only {say.percent(played.win_odds)}"
    return f"{risks}. With perfect play from there, {wins}."


def _other_choice(grid: Grid, graded: GradedGuess) -> str:
    """Name the best guess, if that was not the safest cell either."""
    advice = graded.advice
    if advice is None or advice.cell == graded.best_by_chance.cell:
        return ""
    reason = "it must be guessed some time" if advice.is_unavoidable else "its number is more likely to help"
    return f" Sapper would have opened {grid.name(advice.cell)} ({say.percent(advice.mine_odds)}), since {reason}."

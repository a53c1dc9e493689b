"""The words for a guess: its odds, why not the safest cell, and what can become of a 50/50."""

from __future__ import annotations

from sapper.solver.core.advice import Advice, Coin
from sapper.solver.core.grade import advice_is_owed
from sapper.solver.words import phrases as say


def explain(guess: Advice) -> str:
    name, chosen = guess.grid.name(guess.cell), guess.chosen
    is_safest = chosen.mine_odds == guess.safest.mine_odds
    if guess.coin and guess.pattern == "50/50":  # the name has given the odds
        parts = [_even_coin(guess, guess.coin), f"The best guess is {name}{', and no cell is safer' * is_safest}."]
    else:
        odds = f"Its chance of a mine is {say.percent(chosen.mine_odds)}{', and no cell is safer' * is_safest}."
        parts = [f"The best guess is {name}.", odds, *([_lopsided_coin(guess, guess.coin)] if guess.coin else [])]
    if chosen.win_odds is not None:
        parts.append(f"With perfect play it wins {say.percent(chosen.win_odds)} of the time.")
    elif chosen.progress:
        parts.append(f"It frees another cell {say.percent(chosen.progress, 0)} of the time.")
    if not is_safest:
        safer = f"{guess.grid.name(guess.safest.cell)} is safer ({say.percent(guess.safest.mine_odds)})"
        parts.append(f"{safer}, but {_drawback(guess)}.")
    return " ".join(parts)


def _even_coin(guess: Advice, coin: Coin) -> str:
    cells = say.cells(guess.grid, coin.cells)
    if coin.sealed:
        return f"50/50: {cells} will never be resolved, since no other cell can tell the two ways apart."
    by = f"a number at {say.cells(guess.grid, coin.tellers, 'or')}" if coin.tellers else "the mine total"
    return f"50/50: {cells} can still be resolved, since {by} could tell the two ways apart."


def _lopsided_coin(guess: Advice, coin: Coin) -> str:
    cells = say.cells(guess.grid, coin.cells)
    gain = ", so waiting gains nothing" if advice_is_owed(guess) else ""
    return f"It can only be a mine if {cells} are a 50/50 that will never be resolved{gain}."


def _drawback(guess: Advice) -> str:
    chosen, safest = guess.chosen, guess.safest
    if safest.win_odds is not None:
        if safest.win_odds == chosen.win_odds:
            return "it only puts off the same risk"
        return f"its number tells less, and it wins only {say.percent(safest.win_odds)}"
    if guess.method == "unavoidable":
        must = "must" if advice_is_owed(guess) else "may have to"
        return f"this risk {must} be taken some time, and taken now its number may help elsewhere"
    if safest.progress == 0:
        return "no number there would free another cell"
    if safest.progress and chosen.progress and round(100 * safest.progress) < round(100 * chosen.progress):
        return f"it frees one only {say.percent(safest.progress, 0)} of the time"
    return "it is likely to leave more risk for later"

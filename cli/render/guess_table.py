"""This module prints the best guesses as a table."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from sapper.cli import terminal
from sapper.solver.analysis.candidates import NUMBERS, Candidate
from sapper.solver.words import phrases


def show(candidates: Sequence[Candidate]) -> None:
    searched = any(each.win_odds is not None for each in candidates)
    numbers = [number for number in NUMBERS if any(each.shows and each.shows[number] for each in candidates)]
    rows = [["cell", "mine", *["win"] * searched, "opens more", *(f"shows {number}" for number in numbers)]]
    for each in candidates:
        shows = [each.shows[number] if each.shows else None for number in numbers]
        chances = [each.mine_odds, *[each.win_odds] * searched, each.progress, *shows]
        rows.append([each.grid.name(each.cell), *map(_figure, chances)])
    terminal.show_table(rows)
    for note in _notes(candidates, any("?" in row for row in rows)):
        terminal.say(note)


def _figure(chance: Fraction | None) -> str:
    if chance is None:
        return "?"
    shown = phrases.percent(chance).replace("under ", "<").replace("over ", ">")
    return "-" if chance == 0 else shown if "." in shown else shown.replace("%", ".0%")


def _notes(candidates: Sequence[Candidate], has_gaps: bool) -> list[str]:
    notes = [
        f"{above.grid.name(above.cell)} is placed higher as the cell that a hint gives, after a shorter search."
        for above, below in pairwise(candidates)
        if above.win_odds and below.win_odds and above.win_odds < below.win_odds
    ]
    return notes + ["A ? was too hard to work out in the time."] * has_gaps

"""A scene is a board with marks and words. A mark has a kind, and only a painter knows its shape and colour."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from sapper.engine.formats.observation import Observation
from sapper.engine.grid import Cell
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE, NUMBERS, SYMBOLS, Position

if TYPE_CHECKING:
    from sapper.solver.analysis.lesson import Explanation
    from sapper.solver.analysis.verdict import Analysis

SAFE, MINE, SAFE_IF, MINE_IF = "safe", "mine", "safe if", "mine if"
"""The last two are forced only on the scene's condition."""
WRONG_FLAG, BEST_GUESS, EXPLODED, PLAYED, UNSURE = "wrong flag", "best guess", "blew up", "played", "unsure"
CLEAR, PRESSED = "clear", "pressed"
"""A closed cell may hold no mine in the layout that is shown, or be held down by the mouse."""
CUT, LEFT_OUT = "cut", "left out"
"""Marks beside the cells: along a side where the board may go on, and for lines that a close-up omits."""
NEEDING, ALLOWING, SHARED, REASON = "needing", "allowing", "shared", "reason"
"""A cell is tinted for the side of an argument that it is on, or just for being part of a reason."""

_MEANINGS = {PLAYED: PLAYED, SAFE: SAFE, MINE: MINE, SAFE_IF: SAFE, MINE_IF: MINE, WRONG_FLAG: WRONG_FLAG}
_MEANINGS |= {BEST_GUESS: BEST_GUESS, EXPLODED: EXPLODED, KNOWN_MINE: "known mine", UNSURE: UNSURE}
_TEAMS = {NEEDING: "needs mines", ALLOWING: "limits them", SHARED: "next to both"}


class Mark(NamedTuple):
    kind: str
    """A symbol of the position, or one of the kinds above."""
    percent: int = 0
    """Its chance of a mine, if that is shown. It is never 0 or 100, which would pass for certain."""
    is_unseen: bool = False
    """No number touches it, so it has the same chance as every other such cell."""
    tint: str = ""
    is_pointed_at: bool = False
    is_faded: bool = False


PLAIN = {symbol: Mark(symbol) for symbol in SYMBOLS}
Key = list[tuple[Mark, str]]
"""Some marks, each with its meaning."""


@dataclass(frozen=True)
class Scene:
    """Each method that adds something returns a new scene."""

    position: Position
    marks: Mapping[Cell, Mark] = field(default_factory=dict)
    """Any other cell shows its symbol in the position."""
    paragraphs: tuple[str, ...] = ()
    window: frozenset[Cell] = frozenset()
    """The cells that must be in sight, if only a part of the board is drawn."""
    cell: Cell | None = None
    """The cell that the words are about."""
    guess: Cell | None = None
    condition: str = ""
    """A few words for the key, on what the odds and the conditional marks rest on."""

    @staticmethod
    def as_read(observation: Observation) -> Scene:
        return Scene(observation.position).marking(UNSURE, observation.unsure)

    @staticmethod
    def of_analysis(analysis: Analysis, with_odds: bool) -> Scene:
        guess = analysis.best_guess
        scene = Scene(analysis.position).with_forced(analysis.safe, analysis.mines, guess.cell if guess else None)
        scene = scene.with_odds(analysis.odds) if with_odds and analysis.odds else scene
        return scene.pointing_at(analysis.conflict.clues if analysis.conflict else ())

    @staticmethod
    def of_explanation(position: Position, explanation: Explanation, with_teams: bool = True) -> Scene:
        """Show an explanation. A layout is drawn as the game that it would have lost."""
        scene = Scene(position, {}, (explanation.text,), explanation.focus, explanation.cell)
        if explanation.layout and explanation.cell is not None:
            return scene.with_loss(explanation.layout, [explanation.cell])
        scene = scene.with_forced(explanation.safe, explanation.mines, explanation.guess)
        return scene.with_teams(explanation) if with_teams else scene.with_reason(explanation)

    def at(self, cell: Cell) -> Mark:
        return self.marks.get(cell) or PLAIN[self.position.symbols[cell]]

    @cached_property
    def cells(self) -> list[Mark]:
        cells = [PLAIN[symbol] for symbol in self.position.symbols]
        for cell, mark in self.marks.items():
            cells[cell] = mark
        return cells

    def saying(self, *paragraphs: str) -> Scene:
        return replace(self, paragraphs=tuple(filter(None, paragraphs)))

    def with_marks(self, marks: Mapping[Cell, Mark]) -> Scene:
        return replace(self, marks={**self.marks, **marks})

    def marking(self, kind: str, cells: Iterable[Cell]) -> Scene:
        return self.with_marks(dict.fromkeys(cells, Mark(kind)))

    def pointing_at(self, cells: Iterable[Cell]) -> Scene:
        return self.with_marks({cell: self.at(cell)._replace(is_pointed_at=True) for cell in cells})

    def with_forced(self, safe: Iterable[Cell], mines: Iterable[Cell], guess: Cell | None = None) -> Scene:
        """Mark forced cells. Flags stay in sight, so that the drawing reads back as the same position."""
        symbols = self.position.symbols
        kinds = {cell: MINE for cell in mines if symbols[cell] == CLOSED}
        kinds |= {cell: WRONG_FLAG if symbols[cell] == FLAG else SAFE for cell in safe}
        if guess is not None and symbols[guess] == CLOSED:
            kinds[guess] = BEST_GUESS
        return replace(self.with_marks({cell: Mark(kind) for cell, kind in kinds.items()}), guess=guess)

    def with_loss(self, mines: frozenset[Cell], exploded: Iterable[Cell]) -> Scene:
        closed, flags = self.position.cells(CLOSED), self.position.cells(FLAG)
        scene = self.marking(KNOWN_MINE, mines.intersection(closed)).marking(WRONG_FLAG, set(flags) - mines)
        return scene.marking(EXPLODED, exploded)

    def with_odds(self, odds: Mapping[Cell, Fraction]) -> Scene:
        """Write its chance on each closed cell that has no other mark, and on the best guess."""
        position, marks = self.position, {}
        seen = {near for number in position.cells(NUMBERS) for near in position.grid.neighbours[number]}
        percents: dict[int, int] = {}  # many cells share one fraction, which may be huge
        for cell, chance in odds.items():
            if (mark := self.at(cell)).kind in (CLOSED, BEST_GUESS) and chance.denominator > 1:
                if id(chance) not in percents:
                    percents[id(chance)] = min(max(round(100 * float(chance)), 1), 99)
                marks[cell] = Mark(mark.kind, percents[id(chance)], mark.kind == CLOSED and cell not in seen)
        return self.with_marks(marks)

    def with_conditional(self, other: Scene, condition: str) -> Scene:
        """Add the marks of a conditional answer to the cells that this one leaves closed."""
        weaker = {SAFE: Mark(SAFE_IF), MINE: Mark(MINE_IF)}
        marks = {cell: weaker.get(new.kind, new) for cell, new in other.marks.items() if self.at(cell) == PLAIN[CLOSED]}
        return replace(self.with_marks(marks), condition=condition, guess=other.guess)

    def with_reason(self, explanation: Explanation) -> Scene:
        """Point at a cell and the numbers that prove it, and tint the closed cells that the proof is about."""
        closed = [cell for cell in explanation.needing | explanation.allowing if self.at(cell) == PLAIN[CLOSED]]
        scene = self.with_marks(dict.fromkeys(closed, Mark(CLOSED, tint=REASON))).pointing_at(explanation.clues)
        return scene.pointing_at([] if explanation.cell is None else [explanation.cell])

    def with_teams(self, explanation: Explanation) -> Scene:
        """Tint the two sides of an argument. If it has none, point at its numbers."""
        needing, allowing = explanation.needing, explanation.allowing
        tints = dict.fromkeys(needing, NEEDING) | {cell: SHARED if cell in needing else ALLOWING for cell in allowing}
        marks = {cell: self.at(cell)._replace(tint=tint) for cell, tint in tints.items()}
        return self.with_marks(marks) if marks else self.pointing_at(explanation.clues)

    def faded_outside(self, reach: int) -> Scene:
        """Fade every cell that is farther than this from the window."""
        near, neighbours = set(self.window), self.position.grid.neighbours
        for _ in range(reach):
            near.update([beside for cell in near for beside in neighbours[cell]])
        far = (cell for cell in range(self.position.grid.size) if cell not in near)
        return self.with_marks({cell: self.at(cell)._replace(is_faded=True) for cell in far})

    def without_unseen_odds(self) -> tuple[Scene, Key]:
        """Show as closed the cells that no number sees, and return their one chance for the key."""
        unseen = {cell: mark for cell, mark in self.marks.items() if mark.is_unseen}
        key = [(PLAIN[CLOSED], self.qualified(f"is {mark.percent}%")) for mark in islice(unseen.values(), 1)]
        return self.marking(CLOSED, unseen), key

    def key(self, lists_teams: bool = False, among: Iterable[Mark] | None = None) -> Key:
        """Return the marks that are in use, or those among the ones that are drawn."""
        used = {mark for mark in set(self.cells if among is None else among) if not mark.is_faded}
        kinds, tints = {mark.kind for mark in used if not mark.percent}, {mark.tint for mark in used}
        meanings = _MEANINGS | {KNOWN_MINE: MINE} if EXPLODED in kinds else _MEANINGS
        conditional = (SAFE_IF, MINE_IF, BEST_GUESS)
        key = [(Mark(kind), self.qualified(said) if kind in conditional else said) for kind, said in meanings.items()]
        key = [(mark, said) for mark, said in key if mark.kind in kinds]
        key += [(Mark(CLOSED, tint=tint), said) for tint, said in _TEAMS.items() if lists_teams and tint in tints]
        odds = sorted((mark.kind == BEST_GUESS, mark.percent, Mark(*mark[:3])) for mark in used if mark.percent)
        return key + [(mark, self.qualified(f"is {percent}% likely a mine")) for _, percent, mark in odds[:1]]

    def qualified(self, meaning: str) -> str:
        return f"{meaning} {self.condition}".strip()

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
ANY_NUMBER = "any number"
CLEAR, PRESSED = "clear", "pressed"
"""A closed cell may hold no mine in the layout that is shown, or be held down by the mouse."""
CUT, LEFT_OUT = "cut", "left out"
"""Marks beside the cells: along a side where the board may go on, and for lines that a close-up omits."""
TINTS = 3
"""The facts of a reason are tinted in turn, in so many ways."""

_MEANINGS = {PLAYED: PLAYED, SAFE: SAFE, MINE: MINE, SAFE_IF: SAFE, MINE_IF: MINE, WRONG_FLAG: WRONG_FLAG}
_MEANINGS |= {
    BEST_GUESS: BEST_GUESS,
    EXPLODED: EXPLODED,
    KNOWN_MINE: "known mine",
    UNSURE: UNSURE,
    ANY_NUMBER: ANY_NUMBER,
}


class Mark(NamedTuple):
    kind: str
    """A symbol of the position, or one of the kinds above."""
    percent: int = 0
    """Its chance of a mine, if that is shown. It is never 0 or 100, which would pass for certain."""
    is_unseen: bool = False
    """No number touches it, so it has the same chance as every other such cell."""
    tint: int = 0
    """From 1, the tint of a fact that it belongs to."""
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
    is_estimate: bool = False
    """The odds and the best guess rest on an assumed density of mines."""
    links: tuple[Explanation, ...] = ()
    """The parts of the reason that is shown."""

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
    def of_explanation(position: Position, explanation: Explanation) -> Scene:
        """Show an explanation. A layout is drawn as the game that it would have lost."""
        scene = Scene(position, {}, (explanation.text,), explanation.focus, explanation.cell)
        if explanation.layout and explanation.cell is not None:
            return scene.with_loss(explanation.layout, [explanation.cell])
        return scene.with_forced(explanation.safe, explanation.mines, explanation.guess).with_reason(explanation)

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

    def with_estimate(self, odds: Mapping[Cell, Fraction], guess: Cell | None) -> Scene:
        return replace(self.with_forced((), (), guess).with_odds(odds), is_estimate=True)

    def with_conditional(self, other: Scene, condition: str) -> Scene:
        """Add the marks of a conditional answer to the cells that this one leaves closed."""
        weaker = {SAFE: Mark(SAFE_IF), MINE: Mark(MINE_IF)}
        marks = {cell: weaker.get(new.kind, new) for cell, new in other.marks.items() if self.at(cell) == PLAIN[CLOSED]}
        return replace(self.with_marks(marks), condition=condition, guess=other.guess)

    def with_reason(self, reason: Explanation) -> Scene:
        """Point at a cell and the numbers that prove it, and give the cells of each fact one tint."""
        tints = {cell: index % TINTS + 1 for index, cells in enumerate(reason.facts) for cell in cells}
        scene = self.with_marks({cell: self.at(cell)._replace(tint=tint) for cell, tint in tints.items()})
        pointed_at = reason.clues if reason.cell is None or reason.cell == self.guess else reason.clues | {reason.cell}
        return replace(scene.pointing_at(pointed_at), links=reason.links)

    def at_link(self, index: int) -> Scene:
        """Show only one part of the reason."""
        plain = {cell: mark._replace(tint=0, is_pointed_at=False) for cell, mark in self.marks.items()}
        link = self.links[index]
        return replace(self, marks=plain).with_reason(link).saying(f"({index + 1} of {len(self.links)}) {link.text}")

    def faded_outside(self, reach: int) -> Scene:
        """Fade the cells that are farther than this from the window. Flags stay, since a mine count needs them all."""
        near, neighbours = set(self.window), self.position.grid.neighbours
        for _ in range(reach):
            near.update([beside for cell in near for beside in neighbours[cell]])
        far = (
            cell for cell in range(self.position.grid.size) if cell not in near and self.position.symbols[cell] != FLAG
        )
        return self.with_marks({cell: self.at(cell)._replace(is_faded=True) for cell in far})

    def without_unseen_odds(self) -> tuple[Scene, Key]:
        """Show as closed the cells that no number sees, and return their one chance for the key."""
        unseen = {cell: mark for cell, mark in self.marks.items() if mark.is_unseen}
        key = [(PLAIN[CLOSED], self.of_a_chance(f"is {mark.percent}%")) for mark in islice(unseen.values(), 1)]
        return self.marking(CLOSED, unseen), key

    def key(self, among: Iterable[Mark] | None = None) -> Key:
        """Return the marks that are in use, or those among the ones that are drawn."""
        used = {mark for mark in set(self.cells if among is None else among) if not mark.is_faded}
        kinds = {mark.kind for mark in used if not mark.percent}
        meanings = _MEANINGS | {KNOWN_MINE: MINE} if EXPLODED in kinds else _MEANINGS
        meanings = meanings | {kind: self.qualified(meanings[kind]) for kind in (SAFE_IF, MINE_IF)}
        meanings[BEST_GUESS] = self.of_a_chance(BEST_GUESS)
        key = [(Mark(kind), said) for kind, said in meanings.items() if kind in kinds]
        odds = sorted((mark.kind == BEST_GUESS, mark.percent, Mark(*mark[:3])) for mark in used if mark.percent)
        return key + [(mark, self.of_a_chance(f"is {percent}% likely a mine")) for _, percent, mark in odds[:1]]

    def qualified(self, meaning: str) -> str:
        return f"{meaning} {self.condition}".strip()

    def of_a_chance(self, meaning: str) -> str:
        return f"{meaning} (estimate)" if self.is_estimate else self.qualified(meaning)

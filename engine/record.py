"""A record is a game written down, so that it can be resumed or reviewed."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from sapper.engine.deal import Deal
from sapper.engine.errors import InputError, SapperError
from sapper.engine.game import Clicks, Game, Move
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout


class Turn(NamedTuple):
    """One move of a record, with the game as it stands before that move."""

    game: Game
    index: int  # type: ignore[assignment]  # a tuple has a method of that name
    number: int
    """A review numbers the moves that open cells, from 1. A flag has the number of the next such move."""
    action: Literal["open", "chord", "flag", "unflag"]
    cell: Cell
    seconds: float

    @property
    def opens(self) -> bool:
        return self.action in ("open", "chord")


@dataclass(frozen=True)
class Record:
    deal: Deal
    layout: Layout | None = None
    """None until the mines are laid."""
    moves: tuple[Move, ...] = ()
    line_numbers: Sequence[int] = field(default=(), compare=False)
    """The line of each move, if the record was read from text."""

    # What only another program's replay has. The text of a record keeps none of it.
    mouse_clicks: Clicks | None = None
    """Every click that the player made, even those that did nothing."""
    mode_moves_mines: bool = False
    notes: tuple[str, ...] = ()
    """What the user should know about the board."""

    def __repr__(self) -> str:
        return f"<Record {self.deal.level}, {len(self.moves)} moves>"

    @staticmethod
    def of(game: Game) -> Record:
        return Record(game.deal, game.hidden_layout, tuple(game.moves))

    @property
    def is_replay(self) -> bool:
        return self.mouse_clicks is not None

    @property
    def moves_mines(self) -> bool:
        """Mines may have moved during play, so that odds do not apply."""
        return self.mode_moves_mines or self.deal.fair

    @property
    def first_is_safe(self) -> bool:
        """Another program's first cell is no guess: it is a mine only on a board that the player chose to see again."""
        return self.is_replay or self.deal.first_is_safe

    @property
    def first(self) -> Cell | None:
        """The first cell that was opened. Unlike the layout's first cell, it may be a mine."""
        return self.moves[self.opening_moves[0]].cell if self.opening_moves else None

    @cached_property
    def opening_moves(self) -> list[int]:
        """The indexes of the moves that open or chord."""
        return [index for index, move in enumerate(self.moves) if move.action == "open"]

    def opening(self, number: int) -> int:
        """Return the index of the move that a review gives this number."""
        if not 1 <= number <= len(self.opening_moves):
            raise InputError(f"there is no move {number}: this game has {len(self.opening_moves)}")
        return self.opening_moves[number - 1]

    @property
    def clicks(self) -> Clicks:
        """The mouse's clicks if they are known, or else one click for each move."""
        if self.mouse_clicks is not None:
            return self.mouse_clicks
        actions = Counter(turn.action for turn in self.turns())
        return Clicks(actions["open"], actions["flag"] + actions["unflag"], actions["chord"])

    def new_game(self) -> Game:
        return Game.from_deal(self.deal, self.layout)

    def turns(self, game: Game | None = None) -> Iterator[Turn]:
        """Play the record on a new game, and yield each move just before it is made.

        Raise InputError, with the place, if a move could not have been made.
        """
        game, number = game or self.new_game(), 1
        for index, move in enumerate(self.moves):
            if move.action == "open":
                yield Turn(game, index, number, "chord" if game.is_open(move.cell) else "open", *move[1:])
                number += 1
            else:
                yield Turn(game, index, number, "unflag" if move.cell in game.flags else "flag", *move[1:])
            try:
                self._make(game, move)
            except SapperError as error:
                place = f"line {self.line_numbers[index]}" if self.line_numbers else f"move {index + 1}"
                raise InputError(str(error), place) from None

    def before(self, index: int) -> Game:
        """Return the game as it stood before the move at this index."""
        game = self.new_game()
        deque(islice(self.turns(game), index + 1), maxlen=0)
        return game

    def played(self) -> Game:
        return self.before(len(self.moves))

    def _make(self, game: Game, move: Move) -> None:
        if move.action == "open" and game.state == "ready":
            if self.layout is None:
                raise InputError("a cell is opened, but no line gives the mines")
            if self.layout.first not in (None, move.cell):
                raise InputError(f"this board's first cell is {self.layout.first_name}")
        if not game.apply(move):
            raise InputError(f"'{move.action} {game.grid.name(move.cell)}' does nothing at this point of the game")

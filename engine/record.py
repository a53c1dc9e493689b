"""A record is a game written down, so that it can be resumed or reviewed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count

from sapper.engine.deal import Deal
from sapper.engine.errors import InputError, SapperError, at_line
from sapper.engine.game import Clicks, Dealer, Game, Move
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.engine.move_list import MoveList
from sapper.engine.position import Position


@dataclass(frozen=True)
class Record:
    deal: Deal
    layout: Layout | None = None
    """This is None until the mines are placed."""
    moves: Sequence[Move] = ()
    line_numbers: dict[int, int] = field(default_factory=dict, compare=False)
    """If the record was read from text, this maps the first move of each block of moves to its line."""

    # What only another program's replay has. The text of a record keeps none of it.
    mouse_clicks: Clicks | None = None
    """This counts every click that the player made, even those that did nothing."""
    moves_mines: bool = False
    """This says whether the program may have moved mines during play, so that odds do not apply."""
    notes: tuple[str, ...] = ()
    """These tell the user what they should know about the board."""

    def __repr__(self) -> str:
        return f"<Record {self.deal.level}, {len(self.moves)} moves>"

    @staticmethod
    def of(game: Game) -> Record:
        return Record(game.deal, game.hidden_layout, tuple(game.moves))

    @property
    def is_replay(self) -> bool:
        return self.mouse_clicks is not None

    @property
    def first(self) -> Cell | None:
        """This is the first cell that was opened. Unlike the layout's first cell, it may be a mine."""
        return self.moves[self.openings[0]].cell if self.openings else None

    @cached_property
    def move_list(self) -> MoveList:
        return self.moves if isinstance(self.moves, MoveList) else MoveList(self.moves)

    @cached_property
    def openings(self) -> list[int]:
        """These are the indexes of the moves that open or chord, which are the moves that a review numbers."""
        return list(compress(count(), self.move_list.opens))

    def opening(self, number: int) -> int:
        """Return the index of the move that a review gives this number, counted from 1."""
        openings = self.openings
        if not 1 <= number <= len(openings):
            raise InputError(f"there is no move {number}: this game has {len(openings)}")
        return openings[number - 1]

    @property
    def clicks(self) -> Clicks:
        """These are the mouse's clicks if they are known, or else one click for each move."""
        if self.mouse_clicks is not None:
            return self.mouse_clicks
        game, chords = self.new_game(), 0
        for move in map(self.moves.__getitem__, self.needed_moves):
            chords += game.is_open(move.cell)
            game.apply(move)
        return Clicks(len(self.openings) - chords, len(self.moves) - len(self.openings), chords)

    @cached_property
    def needed_moves(self) -> list[int]:
        """Return the indexes of the moves to play to reach each opening move and the end, skipping repeated flags."""
        needed: list[int] = []
        start = 0
        for opening in self.openings:
            if start < opening:
                needed += self.move_list.shortest_flags(start, opening)
            needed.append(opening)
            start = opening + 1
        return [*needed, *self.move_list.shortest_flags(start, len(self.moves))]

    def new_game(self, dealer: Dealer = Deal.ordinary_layout) -> Game:
        """Return the game before any move. The dealer is asked only if the mines are yet to be placed."""
        return Game.from_deal(self.deal, self.layout, dealer)

    def before(self, index: int) -> Game:
        """Return the game as it stood before the move at this index."""
        return self.play(range(len(self.moves))[:index])

    def position_before(self, index: int) -> Position:
        """Return what the player saw before the move at this index. It is quicker than `before` in a long game."""
        opens, needed = self.move_list.opens, self.needed_moves
        start = index if opens[index] else opens.rfind(1, 0, index) + 1
        return self.play([*needed[: bisect_left(needed, start)], *self.move_list.shortest_flags(start, index)]).position

    def played(self, dealer: Dealer = Deal.ordinary_layout) -> Game:
        """Return the game after its last move. Raise InputError, with the place, if a move could not have been made."""
        return self.play(range(len(self.moves)), dealer)

    def play(self, indexes: Iterable[int], dealer: Dealer = Deal.ordinary_layout) -> Game:
        """Return a new game in which the moves at these indexes have been made."""
        game = self.new_game(dealer)
        for index in indexes:
            try:
                self._replay(game, self.moves[index])
            except SapperError as error:
                if self.line_numbers:
                    first = max(each for each in self.line_numbers if each <= index)
                    raise at_line(self.line_numbers[first] + index - first, str(error)) from None
                raise InputError(f"move {index + 1}: {error}") from None
        return game

    def _replay(self, game: Game, move: Move) -> None:
        if move.action == "open" and game.state == "ready":
            if self.layout is None:
                raise InputError("a cell is opened, but no line gives the mines")
            if self.layout.first not in (None, move.cell):
                raise InputError(f"this board's first cell is {self.layout.first_name}")
        if not game.apply(move):
            raise InputError(f"'{move.action} {game.grid.name(move.cell)}' does nothing at this point of the game")

"""A record is a game written down, so that it can be resumed or reviewed. docs/formats.md describes its text."""

from __future__ import annotations

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import compress, count

from sapper.engine.deal import Deal
from sapper.engine.errors import InputError, SapperError, at_line, quoted
from sapper.engine.formats import tatham
from sapper.engine.formats.decoding import decode
from sapper.engine.game import Clicks, Dealer, Game, Move
from sapper.engine.grid import Cell, Grid
from sapper.engine.layout import Layout
from sapper.engine.level import Level
from sapper.engine.move_list import MoveList
from sapper.engine.position import Position

VERSION = 1

_BLOCK = "block of moves"
_WRITTEN_MOVES = r"(?:(?:open|flag) [A-Z]+[0-9]+ [0-9]{1,12}\.[0-9]{3}\n){1,1000}"
_LINE = re.compile(rf"^(?:({_WRITTEN_MOVES})|[^\S\n]*([^\s#]\S*)(.*))", re.MULTILINE)
"""This matches a block of moves exactly as sapper writes them, or else any one line that is not blank or a comment."""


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

    def heading(self) -> str:
        lines = [
            f"sapper-game {VERSION}",
            f"level {self.deal.level}",
            f"seed {json.dumps(self.deal.seed)}",
            f"style {self.deal.style}",
        ]
        if self.layout:
            lines.append(f"mines {tatham.write(self.layout)}")  # masked, so a glance at the file spoils nothing
        return "".join(f"{line}\n" for line in lines)

    def move_lines(self, moves: Iterable[Move]) -> str:
        grid = self.deal.level.grid
        return "".join(f"{action} {grid.name(cell)} {seconds:.3f}\n" for action, cell, seconds in moves)

    def text(self) -> str:
        return self.heading() + self.move_lines(self.moves)


def is_record(text: str) -> bool:
    """Return whether the text starts as a record of any version does."""
    _, key, _ = next(_lines(text), (1, "", ""))
    return key == "sapper-game"


def read_record(data: bytes | str) -> Record:
    """Read a record, and check by playing it that every move could have been made."""
    record = parse_record(data if isinstance(data, str) else decode(data))
    record.play(record.needed_moves)
    return record


def parse_record(text: str) -> Record:
    """Parse the text, without checking that such a game could be played."""
    lines = _lines(text)
    _check_version(*next(lines, (1, "", "")))
    record: Record | None = None
    moves = MoveList()
    line_numbers: dict[int, int] = {}
    for number, key, value in lines:
        index = len(moves)
        line_numbers[index] = number
        try:
            if record is None:
                record = Record(Deal(parse_level(value if key == "level" else ""), None))
                cell_named = cache(record.deal.level.grid.cell)
            elif key == _BLOCK:
                _add_block(moves, cell_named, value)
            elif key in ("open", "flag"):
                moves.append(_move(record.deal.level.grid, key, value))
            elif not moves:
                record = _with_heading_line(record, key, value)
            else:
                raise InputError(f"expected a move such as 'open D4 1.5', not {quoted(f'{key} {value}'.strip())}")
        except InputError as error:
            read_in_block = len(moves) - index
            raise at_line(number + read_in_block, str(error)) from None
    if record is None:
        raise InputError("the record stops before its level")
    if record.layout is None:  # the mines are yet to be placed, so there must be room for them
        Level.parse(record.deal.level, classic=record.deal.classic)
    return replace(record, moves=moves, line_numbers=line_numbers)


def parse_level(text: str) -> Level:
    """Parse a stored level. Unlike `Level.parse`, this takes one as full as a ready-made layout can be."""
    match = re.fullmatch(r"([0-9]{1,9})x([0-9]{1,9})/([0-9]{1,9})", text)
    if not match:
        raise InputError("expected the level, such as 'level 9x9/10'")
    return Level(Grid(int(match[1]), int(match[2])), int(match[3]))


def _lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Yield the number, the first word and the rest of each line, but for blank lines and comments.

    A block of moves is yielded whole, with `_BLOCK` as its word, since reading millions one by one would be slow.
    The limits on a board's text do not hold here: play has none on its moves or its seed, and must read back.
    """
    for line_end in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    number, counted_to = 1, 0
    for line in _LINE.finditer(text):
        number += text.count("\n", counted_to, line.start())
        counted_to = line.start()
        yield (number, _BLOCK, line[1]) if line[1] else (number, line[2], line[3].strip())


def _check_version(number: int, key: str, value: str) -> None:
    if key != "sapper-game" or not re.fullmatch(r"[0-9]{1,9}", value):
        raise InputError("this is not a recorded game, which starts with 'sapper-game 1'")
    if int(value) != VERSION:
        raise at_line(number, f"this is a version {value} record, which needs a newer sapper")


def _with_heading_line(record: Record, key: str, value: str) -> Record:
    level, seed, style, layout = record.deal.level, record.deal.seed, record.deal.style, record.layout
    if key == "seed":
        seed = _seed(value)
    elif key == "style":
        style = value
    elif key == "mines":
        layout = tatham.read(value)
        if layout.level != level:
            raise InputError(f"these mines are for {layout.level}, not {level}")
    else:
        raise InputError(f"expected a seed, a style, the mines or a move, not {quoted(f'{key} {value}')}")
    return Record(Deal.from_style(style, level, seed, layout), layout)


def _seed(value: str) -> str | None:
    if value == "null":
        return None
    if value.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(value))
    raise InputError(f"expected a seed in double quotes, or null, not {quoted(value)}")


def _add_block(moves: MoveList, cell_named: Callable[[str], Cell], block: str) -> None:
    """Add every move of a block. If a cell is off the board, the cells before it have been added."""
    words = block.split()
    moves.cells.extend(map(cell_named, words[1::3]))
    moves.opens.extend(map("open".__eq__, words[::3]))
    moves.seconds.extend(map(float, words[2::3]))


def _move(grid: Grid, action: str, value: str) -> Move:
    match = re.fullmatch(r"(\w+)\s+([0-9]{1,12}(?:\.[0-9]{1,9})?)", value)
    if not match:
        raise InputError(f"expected a cell and the seconds, such as '{action} D4 1.5'")
    return Move("open" if action == "open" else "flag", grid.cell(match[1]), float(match[2]))

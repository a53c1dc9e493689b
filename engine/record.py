"""A game written down, so that it can be resumed or reviewed. docs/formats.md describes the text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from sapper.engine.errors import InputError, SapperError, at_line, quoted
from sapper.engine.formats import tatham
from sapper.engine.formats.decoding import decode, lines_of
from sapper.engine.game import Dealer, Game, Move
from sapper.engine.grid import Grid
from sapper.engine.layout import Layout, seeded_layout
from sapper.engine.level import Level

VERSION = 1
STYLES = ("plain", "no-guess", "basic", "pair", "sat", "daily", "ready-made")
"""How the mines were placed; a rule's name is a no-guess board that needs that rule."""


@dataclass
class Record:
    level: Level
    seed: str | None
    style: str = "plain"
    layout: Layout | None = None
    """None until the mines are placed."""
    moves: list[Move] = field(default_factory=list)

    @property
    def first_is_safe(self) -> bool:
        return self.layout is None or self.layout.first is not None

    def new_game(self, deal: Dealer = seeded_layout) -> Game:
        """The game before any move."""
        if self.layout is None:
            return Game(self.level, self.seed, deal=deal)
        return Game.from_layout(replace(self.layout, first=None), self.seed)

    def heading(self) -> str:
        lines = [
            f"sapper-game {VERSION}",
            f"level {self.level}",
            f"seed {json.dumps(self.seed)}",
            f"style {self.style}",
        ]
        if self.layout:
            lines.append(f"mines {tatham.write(self.layout)}")  # masked, so a glance at the file spoils nothing
        return "".join(f"{line}\n" for line in lines)

    def move_lines(self, moves: Iterable[Move]) -> str:
        return "".join(f"{action} {self.level.grid.name(cell)} {seconds:.3f}\n" for action, cell, seconds in moves)

    def text(self) -> str:
        return self.heading() + self.move_lines(self.moves)


def replay(game: Game, move: Move) -> bool:
    game.seconds = move.seconds
    changed = game.open(move.cell) if move.action == "open" else game.flag(move.cell)
    game.seconds = move.seconds
    if changed:
        game.moves[-1] = move
    return changed


def read_record(data: bytes | str) -> Record:
    """Read a record, and check by playing it that every move could have been made."""
    lines = lines_of(data if isinstance(data, str) else decode(data))
    lines = [line for line in lines if line.text.strip() and not line.text.lstrip().startswith("#")]
    version = re.fullmatch(r"\s*sapper-game ([0-9]{1,9})\s*", lines[0].text) if lines else None
    if not version:
        raise InputError("this is not a recorded game, which starts with 'sapper-game 1': see play --record")
    if int(version[1]) != VERSION:
        raise at_line(lines[0].number, f"this is a version {version[1]} record, which needs a newer sapper")
    record, game = None, None
    for line in lines[1:]:
        key, value = (*line.text.split(None, 1), "")[:2]
        try:
            if record is None:
                record = Record(_level(key, value.strip()), None)
            elif key in ("open", "flag"):
                game = game or record.new_game()
                record.moves.append(_move(record, game, key, value))
            elif game is None:
                _set(record, key, value.strip())
            else:
                raise InputError(f"expected a move such as 'open D4 1.5', not {quoted(line.text)}")
        except SapperError as error:
            raise at_line(line.number, str(error)) from None
    if record is None:
        raise InputError("the record stops before its level")
    return record


def _level(key: str, value: str) -> Level:
    match = re.fullmatch(r"([0-9]{1,9})x([0-9]{1,9})/([0-9]{1,9})", value)
    if key != "level" or not match:
        raise InputError("expected the level, such as 'level 9x9/10'")
    return Level(Grid(int(match[1]), int(match[2])), int(match[3]))


def _set(record: Record, key: str, value: str) -> None:
    if key == "seed" and re.fullmatch(r'null|"([^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"', value):
        record.seed = json.loads(value)
    elif key == "style" and value in STYLES:
        record.style = value
    elif key == "mines":
        record.layout = tatham.read(value)
        if record.layout.level != record.level:
            raise InputError(f"these mines are for {record.layout.level}, not {record.level}")
    else:
        raise InputError(f"expected a seed, a style, the mines or a move, not {quoted(f'{key} {value}')}")


def _move(record: Record, game: Game, action: str, value: str) -> Move:
    match = re.fullmatch(r"(\w+)\s+([0-9]{1,12}(?:\.[0-9]{1,9})?)\s*", value)
    if not match:
        raise InputError(f"expected a cell and the seconds, such as '{action} D4 1.5'")
    if action == "open" and record.layout is None:
        raise InputError("a cell is opened, but no line gives the mines")
    move = Move("open" if action == "open" else "flag", game.grid.cell(match[1]), float(match[2]))
    if action == "open" and game.state == "ready" and record.layout and record.layout.first not in (None, move.cell):
        raise InputError(f"this board's first cell is {record.layout.first_name}")
    if not replay(game, move):
        raise InputError(f"'{action} {match[1]}' does nothing at this point of the game")
    return move

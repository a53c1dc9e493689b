"""One sitting: the game in hand, its hints, and its saving. Typed and full-screen play both drive this."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from sapper.cli import terminal
from sapper.cli.render import glyphs
from sapper.cli.store.database import Entry
from sapper.cli.store.keeper import Keeper
from sapper.engine.errors import InputError, MoveError
from sapper.engine.field import bbbv
from sapper.engine.formats import tatham
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout, seeded_layout
from sapper.engine.level import Level
from sapper.engine.record import Record, replay
from sapper.engine.seeds import fresh_seed
from sapper.solver.analysis.verdict import Analysis, analyze
from sapper.solver.core.step import RULES
from sapper.solver.play.boards import generate
from sapper.solver.play.review import review
from sapper.solver.teaching.hints import Hint, Stage, hint
from sapper.solver.words.phrases import plural


class Session:
    def __init__(self, time_limit: float, piped: bool = False, record_path: Path | None = None) -> None:
        self.time_limit = time_limit
        self.piped = piped
        self.keeper = Keeper(record_path)

    # Starting and leaving

    def start(self, level: Level, style: str = "plain", seed: str | None = None) -> None:
        self._take(Entry(Record(level, fresh_seed() if seed is None else seed, style)))
        if style == "daily":
            self.act([level.grid.default_first], "open")

    def start_on(self, layout: Layout) -> None:
        self._take(Entry(Record(layout.level, None, "ready-made", layout)))
        if layout.first is not None:
            self.act([layout.first], "open")

    def resume(self) -> None:
        entry = self.keeper.store.last_unfinished()
        if entry is None:
            raise InputError("there is no unfinished game to resume")
        self._take(entry)

    def new(self, level: Level | None = None, style: str | None = None) -> None:
        """Another board of the same kind. The game in hand stays saved."""
        level = Level.parse(level or self.game.level)
        style = style or {"daily": "no-guess", "ready-made": "plain"}.get(self.record.style, self.record.style)
        self.close()
        if self.game.moves:
            self.keeper.next_record()
        self.start(level, style)

    def close(self) -> None:
        if not self.game.over:
            self.save()
        self.keeper.write_record(self.entry)

    def _take(self, entry: Entry) -> None:
        self.entry, self.record = entry, entry.record
        self.game = entry.record.new_game(self._deal)
        for move in entry.record.moves:
            replay(self.game, move)
        self.game.seconds = entry.seconds
        self.record.moves = self.game.moves
        self.verdict = ""
        self._hints_asked = 0

    def _deal(self, level: Level, seed: str, first: Cell) -> Layout:
        style = self.record.style
        if style == "plain":
            self.record.layout = seeded_layout(level, seed, first)
        else:
            needs = style if style in RULES else None
            board = generate(level, seed, first=first, no_guess=True, needs=needs, time_limit=self.time_limit)
            self.record.layout = board.layout
        return self.record.layout

    # Playing

    def act(self, cells: Sequence[Cell], action: str = "move") -> None:
        """Make the game's `move`, `open` or `flag` on each cell. Raises MoveError if nothing came of any."""
        game = self.game
        if game.over:
            raise MoveError(f"the game is {game.state}, and takes no more moves")
        closed = {cell for cell in cells if not game.is_open(cell)}
        before = len(game.moves)
        for cell in cells:
            # A cell that an earlier one's cascade has just opened was not meant as a chord.
            if not game.over and not (cell in closed and game.is_open(cell)):
                {"move": game.move, "open": game.open, "flag": game.flag}[action](cell)
        if len(game.moves) == before:
            raise MoveError(self._why_not(cells[0], action))
        if any(move.action == "open" for move in game.moves[before:]):
            self._hints_asked = 0
        if self.piped:
            self.entry.practice = self.entry.practice or "piped"
        if game.over:
            self._finish()
        else:
            self.save()

    def save(self) -> None:
        if self.game.moves:
            self.entry.seconds = self.game.seconds
            self.keeper.save(self.entry)

    def _finish(self) -> None:
        assert self.record.layout is not None
        self.entry.bbbv = bbbv(self.record.layout)
        # The result is saved before it is judged: judging takes time, in which a kill would undo the loss.
        self.entry.ending = "won" if self.game.state == "won" else "undecided"
        self.save()
        self.keeper.write_record(self.entry)
        if self.game.state == "won":
            seconds, clicks = self.game.seconds, self.entry.bbbv
            speed = f", {clicks / seconds:.2f} a second" if seconds > 0.1 else ""
            self.verdict = f"You won in {seconds:.1f} s. 3BV {clicks}{speed}."
        else:
            judged = review(self.record, self.time_limit, last_only=True)
            self.entry.ending, self.verdict = judged.ending, judged.verdict
            self.save()

    def _why_not(self, cell: Cell, action: str) -> str:
        game = self.game
        name, shown = game.grid.name(cell), game.position.symbols[cell]
        if not game.is_open(cell):
            return f"{name} is flagged: take the flag off first"
        if action == "flag":
            return f"{name} is open, so it takes no flag"
        flags = sum(near in game.flags for near in game.grid.neighbours[cell])
        if flags == int(shown):
            return f"{name} is open, and has nothing left to open around it"
        return f"{name} shows {shown} but has {plural(flags, 'flag')} around it, so it does not chord"

    # Help from the solver, which is shown only the position

    def hint(self) -> tuple[Hint, Stage]:
        """The hint, and the stage of it that the player has asked far enough for."""
        self._helped()
        given = hint(self.game.position, self.record.first_is_safe, self.time_limit)
        self._hints_asked += 1
        return given, given.stages[min(self._hints_asked, len(given.stages)) - 1]

    def odds(self) -> Analysis:
        self._helped()
        return analyze(self.game.position, odds=True, time_limit=self.time_limit)

    def _helped(self) -> None:
        if self.game.over:
            raise MoveError(f"the game is {self.game.state}: sapper review goes through it")
        if self.game.state == "playing" and not self.entry.practice:
            self.entry.practice = "hints"
            self.save()

    # Showing

    def glyphs(self, stage: Stage | None = None) -> list[glyphs.Glyph]:
        game = self.game
        if game.exploded and game.layout:
            return glyphs.lost(game.position, game.layout.mines, game.exploded)
        if stage:
            return glyphs.pointing(glyphs.marked(game.position, stage.safe, stage.mines, stage.guess), stage.clues)
        return glyphs.plain(game.position)

    def title(self) -> str:
        level, seed, style = self.game.level, self.game.seed, self.record.style
        parts = [str(level), level.name if level.name != str(level) else ""]
        parts.append(f"needs {style}" if style in RULES else style if style == "no-guess" else "")
        parts.append("" if seed is None else f"seed {terminal.visible(seed)}")
        return "  ".join(filter(None, parts))

    def replay_command(self) -> str:
        """How to play the same minefield again."""
        record, layout = self.record, self.record.layout
        assert layout is not None
        if record.seed is None:
            return f"sapper play --board {tatham.write(layout)}"
        style = {"plain": "", "no-guess": " --no-guess", "daily": " --no-guess"}.get(record.style)
        flags = f" --needs {record.style}" if style is None else style
        return f"sapper play {record.level.name} --seed {terminal.shell_word(record.seed)}{flags}"

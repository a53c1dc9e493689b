"""One sitting: the game in hand, and its hints. Typed and full-screen play both drive this."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from sapper.cli.store.keeper import Keeper
from sapper.engine.deal import Deal
from sapper.engine.errors import MoveError
from sapper.engine.field import bbbv
from sapper.engine.game import Game
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.engine.record import Record
from sapper.solver.analysis.verdict import Analysis, analyze
from sapper.solver.play.boards import lay
from sapper.solver.play.review import judged_move
from sapper.solver.teaching.hints import Hint, Stage, hint
from sapper.solver.teaching.lesson import Lesson
from sapper.solver.words.phrases import plural


class Session:
    def __init__(self, time_limit: float, piped: bool = False, keeper: Keeper | None = None) -> None:
        self.time_limit = time_limit
        self.piped = piped
        self.keeper = keeper or Keeper()
        self._dealer = partial(lay, time_limit=time_limit)

    # Starting

    def start(self, deal: Deal, layout: Layout | None = None) -> None:
        """A ready-made deal comes with its layout."""
        self._take(Game.from_deal(deal, layout, self._dealer))
        self.keeper.begin(self.game)
        if (given := deal.given_cell(layout)) is not None:
            self.act([given], "open")

    def resume(self) -> None:
        self._take(self.keeper.resume(self._dealer))

    def new(self, deal: Deal) -> None:
        """Go on to another board. The game in hand stays saved."""
        self.keeper.close()
        self.start(deal)

    def _take(self, game: Game) -> None:
        self.game = game
        self.verdict = ""
        self.lesson: Lesson | None = None
        """What the verdict tells, after a loss by mistake."""
        self._hints_asked = 0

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
            self.keeper.mark_practice("piped")
        if game.over:
            self._finish()
        else:
            self.keeper.save()

    def _finish(self) -> None:
        game = self.game
        assert game.layout is not None
        # The result is kept before it is judged: judging takes time, in which a kill would undo the loss.
        self.keeper.close()
        if game.state == "won":
            seconds, clicks = game.seconds, bbbv(game.layout)
            speed = f", {clicks / seconds:.2f} a second" if seconds > 0.1 else ""
            self.verdict = f"You won in {seconds:.1f} s. 3BV {clicks}{speed}."
        else:
            fatal = judged_move(Record.of(game), len(game.moves) - 1, self.time_limit)
            self.verdict, self.lesson = fatal.verdict, fatal.lesson
            self.keeper.save(fatal.ending)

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
        given = hint(self.game.position, self.game.deal.first_move.is_safe, self.time_limit)
        self._hints_asked += 1
        return given, given.stages[min(self._hints_asked, len(given.stages)) - 1]

    def odds(self) -> Analysis:
        self._helped()
        return analyze(self.game.position, odds=True, time_limit=self.time_limit)

    def _helped(self) -> None:
        if self.game.over:
            raise MoveError(f"the game is {self.game.state}: sapper review goes through it")
        if self.game.state == "playing":
            self.keeper.mark_practice("hints")

"""A session holds the current game, and starts the ones that follow it. Typed and full-screen play both use it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

from sapper.cli.store.autosave import Autosave
from sapper.cli.views.game import of_fair_move, of_win, to_share
from sapper.engine.deal import Deal
from sapper.engine.errors import MoveError
from sapper.engine.game import Game, Move
from sapper.engine.grid import Cell
from sapper.engine.layout import Layout
from sapper.engine.level import Level
from sapper.engine.position import CLOSED
from sapper.engine.record import Record
from sapper.solver.analysis.adviser import Adviser, Hint
from sapper.solver.analysis.judgement import Judgement
from sapper.solver.analysis.lesson import Explanation, Lesson
from sapper.solver.assists import make_simple_moves, open_fairly
from sapper.solver.reviewing import judged_moves
from sapper.solver.words.phrases import plural

Auto = Literal["", "auto", "auto-flag"]
"""Whether sapper makes the moves that one number proves, or only the flags among them."""


class Loss(NamedTuple):
    """A lost game that is saved, and whose last move is yet to be judged."""

    game: Game
    save_ending: Callable[[str], None]


class Session:
    def __init__(
        self, time_limit: float, piped: bool = False, autosave: Autosave | None = None, auto: Auto = ""
    ) -> None:
        self.auto = auto
        self._last_auto: Auto = auto or "auto"
        self.time_limit = time_limit
        self.piped = piped
        self.autosave = autosave or Autosave()
        self._boards_to_come: deque[Layout] = deque()
        self.unjudged: list[Loss] = []
        """Judging can take seconds, so the caller chooses when to do it. The oldest loss comes first."""

    # The first game

    def start(self, deal: Deal, layout: Layout | None = None) -> None:
        """Start a game. A ready-made deal comes with its layout."""
        self._take(Game.from_deal(deal, layout))
        self.autosave.begin(self.game)
        if (given := deal.given_cell(layout)) is not None:
            self.act([given], "open")

    def start_boards(self, layouts: Iterable[Layout], fair: bool = False) -> None:
        """Start a game on the first of these layouts. The others wait for `new`."""
        first, *others = layouts
        self._boards_to_come = deque(others)
        self.start(replace(Deal.ready_made(first), fair=fair), first)

    def start_practice(self, record: Record, index: int) -> None:
        """Go on with a recorded game as practice, from before the move at this index.

        A first cell that was safe is opened in any case.
        """
        assert record.layout is not None
        if record.first not in record.layout.mines:
            index = max(index, record.opening(1) + 1)
        game = record.before(index)
        game.seconds = game.moves[-1].seconds if game.moves else 0.0  # the clock runs on from there
        self._take(game)
        self.autosave.begin(game)
        self.autosave.mark_practice("seen")
        self._make_simple_moves()
        if game.over:
            self._finish()

    def resume(self, row: int | None = None) -> None:
        self._take(self.autosave.resume(row))
        self._set_auto(self.auto or next((each for each in get_args(Auto) if each == self.autosave.practice), ""))

    def _take(self, game: Game) -> None:
        self.game, game.time_limit = game, self.time_limit
        self.verdict = self.to_share = ""
        self.remark = ""
        """What the player should know about the latest move."""
        self.lesson: Lesson | None = None
        """After a loss by mistake, this is the reasoning that the player missed."""
        self._hints_asked = 0

    # Going on to another. The game in hand stays saved.

    def new(self, level: Level | None = None, seed: str | None = None) -> None:
        """Start the next ready-made board if one is waiting, or else a board of the same kind as this one."""
        if self._boards_to_come and level is None:
            layout = self._boards_to_come.popleft()
            self.change_to(replace(Deal.ready_made(layout), fair=self.game.deal.fair), layout)
            return
        has_run_out = self.game.deal.source == "ready-made" and level is None
        self.change_to(self.game.deal.another(level, seed))
        if has_run_out:
            self.autosave.warnings.append("There are no more ready-made boards, so this one is random.")

    def change_to(self, deal: Deal, layout: Layout | None = None) -> None:
        self.autosave.leave()
        self.start(deal, layout)

    def retry(self) -> None:
        record = Record.of(self.game)
        if record.first is None:
            raise MoveError("nothing is open yet, so there is nothing to retry")
        self.autosave.leave()
        if not self.game.over:  # or it could be resumed for a record, with what the practice gave away
            self.autosave.mark_practice("seen")
        self.start_practice(replace(record, moves=(Move("open", record.first, 0.0),)), 0)

    def close(self) -> None:
        """Stop the clock and save the game, and then give each loss its ending. It may be called again."""
        self.game.pause()
        self.autosave.close()
        self.judge_losses()

    # Playing

    def pause(self) -> None:
        if self.game.state != "playing":
            raise MoveError("the clock is not running, so there is nothing to pause")
        self.game.pause()
        self.autosave.save()

    def act(self, cells: Sequence[Cell], action: str = "move") -> None:
        """Make a `move`, `open`, `chord`, `flag` or `unflag` on each cell. Raise MoveError if nothing changed."""
        game = self.game
        if game.over:
            raise MoveError(f"the game is {game.state}, and takes no more moves")
        closed = {cell for cell in cells if not game.is_open(cell)}
        before, self.remark = len(game.moves), ""
        for cell in cells:
            was_just_opened = cell in closed and game.is_open(cell)  # by a cascade, so it was not meant as a chord
            if not game.over and not was_just_opened:
                self._act_on(cell, action)
        if len(game.moves) == before:
            raise MoveError(self._why_not(cells[0], action))
        if any(move.action == "open" for move in game.moves[before:]):
            self._hints_asked = 0
        self._after_a_move()

    def switch_auto(self) -> None:
        if self.autosave.practice == self.auto != "":
            self.autosave.mark_practice("hints", replace=True)  # so that `resume` leaves it off
        self._set_auto("" if self.auto else self._last_auto)

    def _set_auto(self, auto: Auto) -> None:
        self.auto, self._last_auto, self.remark = auto, auto or self._last_auto, ""
        if auto and self.game.state == "playing":
            self._after_a_move()

    def _after_a_move(self) -> None:
        self._make_simple_moves()
        if self.piped:
            self.autosave.mark_practice("piped")
        if self.game.over:
            self._finish()
        else:
            self.autosave.save()

    def _make_simple_moves(self) -> None:
        if self.auto and self.game.state != "ready":
            self.autosave.mark_practice(self.auto, replace=True)  # by which `resume` knows to go on with it
            make_simple_moves(self.game, opens=self.auto == "auto")
            if self.game.state == "playing" and CLOSED not in self.game.position.symbols:
                self.remark = "Only flagged cells are left, so one of your flags is wrong."

    def _act_on(self, cell: Cell, action: str) -> None:
        game = self.game
        if action == "move":
            action = "flag" if game.flag_mode and not game.is_open(cell) else "open"
        if action == "flag" or (action == "unflag" and cell in game.flags):
            game.flag(cell)
        elif action == "open" or (action == "chord" and game.is_open(cell)):
            if not game.deal.fair:
                game.open(cell)
            elif move := open_fairly(game, cell):
                self.remark = of_fair_move(game, cell, move)

    def _finish(self) -> None:
        game = self.game
        # The result is kept before it is judged: judging takes time, in which a kill would undo the loss.
        self.autosave.close()
        practice = self.autosave.practice
        results = self.autosave.results() if game.state == "won" and not practice else []
        self.to_share = to_share(game, practice, results)
        if game.state == "won":
            self.verdict = of_win(game, practice, results)
        else:
            self.unjudged.append(Loss(game, self.autosave.ending_saver()))

    def _why_not(self, cell: Cell, action: str) -> str:
        game = self.game
        name, shown = game.grid.name(cell), game.position.symbols[cell]
        if action == "unflag":
            return f"{name} has no flag"
        if action == "chord" and not game.is_open(cell):
            return f"{name} is closed, and a chord needs an open number"
        if not game.is_open(cell):
            return f"{name} is flagged: take the flag off first"
        if action == "flag":
            return f"{name} is open, so it takes no flag"
        flags = sum(near in game.flags for near in game.grid.neighbours[cell])
        if flags == int(shown):
            return f"{name} is open, and has nothing left to open around it"
        return f"{name} shows {shown} but has {plural(flags, 'flag')} around it, so its neighbours stay closed"

    def finished_record(self) -> Record:
        """Return the game's record for a review. While the game goes on, a review would give too much away."""
        if not self.game.over:
            raise MoveError("a review comes after the game")
        return Record.of(self.game)

    # Judging a loss

    def judge(self, loss: Loss) -> Judgement:
        """Judge the move that lost. This changes nothing, so any thread may call it."""
        return next(judged_moves(Record.of(loss.game), self.time_limit, start=len(loss.game.moves) - 1))

    def take_verdict(self, loss: Loss, fatal: Judgement) -> None:
        loss.save_ending(fatal.ending)
        self.unjudged = [other for other in self.unjudged if other is not loss]
        if loss.game is self.game:
            self.verdict, self.lesson = fatal.verdict, fatal.lesson
        else:
            self.autosave.save()  # the store takes the game that was saved last for the latest

    def judge_losses(self) -> None:
        for loss in self.unjudged:
            self.take_verdict(loss, self.judge(loss))

    # Help from the solver, which makes the game practice

    def adviser(self, about: Cell | None = None) -> Adviser:
        """Return an adviser, and make the game practice.

        After a loss, it advises on the position before the last move.
        """
        game = self.game
        if game.state == "won":
            raise MoveError("the game is won, so there is nothing left to work out")
        if about is not None and game.is_open(about):
            name = game.grid.name(about)
            raise MoveError(f"{name} is open, and its number counts the mines around it: ask about a closed cell")
        if game.state == "playing":
            self.autosave.mark_practice("hints")
        deal = game.deal
        return Adviser(game.position, deal.first_is_safe, self.time_limit, deal.first_cell(), not deal.fair, deal.fair)

    def ask_for_odds(self) -> Adviser:
        if self.game.deal.fair:
            raise MoveError("a fair game has no odds: a forced guess is always safe, and any other is a mine")
        return self.adviser()

    def ask_for_hint(self) -> Adviser:
        """Count a request for a hint, and return an adviser. Raise MoveError if there is no move left to make."""
        if self.game.over:
            raise MoveError(f"the game is {self.game.state}, so there is no move to hint at")
        self._hints_asked += 1
        return self.adviser()

    def stage_of(self, hint: Hint, ask: str) -> Explanation:
        """Return the stage that the requests so far have reached. `ask` is the word or the key that asks for a hint."""
        if self._hints_asked >= len(hint.stages):
            return hint.stages[-1]
        stage = hint.stages[self._hints_asked - 1]
        return stage._replace(text=f"{stage.text} ({ask} again for more)")

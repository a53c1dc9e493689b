"""The screen of the game."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from sapper.cli.session import Loss, Session
from sapper.cli.tui.board_screen import BoardScreen
from sapper.cli.tui.board_view import BoardView
from sapper.cli.tui.dialogs import Confirmation, Menu, Paused, Prompt
from sapper.cli.tui.review_screen import ReviewScreen
from sapper.cli.tui.shortcuts import HELP, LEAVE, LINKS, MORE, MOVING, Shortcut
from sapper.cli.tui.solver_thread import SolverThread
from sapper.cli.typed import parsing
from sapper.cli.views.game import (
    FIGURES,
    GLYPHS,
    RULES,
    game_scene,
    how_to_replay,
    no_undo,
    odds_scene,
    title,
    while_paused,
)
from sapper.cli.views.scene import Scene
from sapper.engine.deal import Deal
from sapper.engine.errors import SapperError
from sapper.engine.grid import Cell
from sapper.engine.level import PRESETS
from sapper.engine.position import CLOSED, NUMBERS
from sapper.engine.record import Record
from sapper.solver.analysis.adviser import Adviser, Hint
from sapper.solver.analysis.judgement import Judgement
from sapper.solver.analysis.lesson import Explanation
from sapper.solver.analysis.verdict import Analysis
from sapper.solver.words.phrases import minutes

WELCOME = (
    "Click or press Enter to open. Right-click or press F to flag.",
    "A number counts the mines around it. Open all the safe cells to win. Press I for the rules and the keys.",
)
IN_PLAY = ("ready", "playing")
JUDGING = "Checking whether there was a better move..."
SAVE_EVERY = 2
"""The clock is saved every so many seconds, so that a kill costs it little."""
CLOCK_TICK = 0.2


class GameScreen(BoardScreen):
    SHORTCUTS = (
        Shortcut("Enter", "open, or chord; so does a click", {"enter,space": "play('move')"}, "open", IN_PLAY),
        Shortcut("F", "flag; so does a right-click or a long press", {"f,F": "play('flag')"}, "flag", IN_PLAY),
        Shortcut("Both buttons, or the middle", "chord"),
        MOVING,
        Shortcut(
            "G, B", "go on, or back, to a number that still has closed cells", {"g,G": "jump(1)", "b,B": "jump(-1)"}
        ),
        Shortcut("G", "", {}, "go on", ("playing",)),
        Shortcut("A", "auto: sapper makes the simple moves", {"a,A": "auto"}),
        Shortcut("D, U", "only open; only unflag", {"d,D": "play('open')", "u,U": "play('unflag')"}),
        Shortcut("M", "flag mode", {"m,M": "flag_mode"}),
        Shortcut("?", "hint, and again for more", {"question_mark,slash": "hint"}, "hint", IN_PLAY),
        Shortcut("R", "retry this minefield", {"r,R": "retry"}, "retry", ("lost", "won")),
        Shortcut("V", "review, after a game", {"v,V": "review"}, "review", ("lost", "won")),
        Shortcut("W", "why this cell?", {"w,W": "why"}, "why", (*IN_PLAY, "lost")),
        Shortcut("O", "odds", {"o,O": "odds"}, "odds", (*IN_PLAY, "lost")),
        Shortcut("Esc", "pause", {"escape": "pause"}, "pause", ("playing",)),
        Shortcut("N", "new board", {"n,N": "new"}, "new"),
        Shortcut("P", "pick a level", {"p,P": "pick"}, "level"),
        Shortcut("S", "type a level and a seed", {"s,S": "seed"}),
        Shortcut("Z", "", {"ctrl+z,z,Z,backspace": "undo"}),
        LINKS,
        MORE,
        HELP._replace(short="rules"),
        LEAVE,
    )
    HELP_PAGE = ("How to play", RULES, GLYPHS)
    HELP_NOTES = (FIGURES,)

    def __init__(self, session: Session) -> None:
        super().__init__(session.game.position)
        self.session = session
        self._promises_verdict = False

    def on_mount(self) -> None:
        self.app.sessions.append(self.session)
        self._judge = SolverThread(self.app)  # which goes on when this screen has closed
        self._redraw(*(() if len(self.session.game.moves) > 1 or self.session.game.over else WELCOME))
        self.set_interval(CLOCK_TICK, self.show_status)
        self.set_interval(SAVE_EVERY, self._save_clock)

    def on_unmount(self) -> None:
        self.session.game.pause()
        self.session.autosave.close()

    def _save_clock(self) -> None:
        if self.session.game.state == "playing" and not self.session.game.paused:
            self.session.autosave.save()

    # Moves

    def on_board_view_clicked(self, click: BoardView.Clicked) -> None:
        """Play a click.

        One that means nothing is ignored, as in the classic game, since it may be the start of a chord.
        """
        game = self.session.game
        meaningless = "flag" if game.is_open(click.cell) else "chord"
        if not game.over and click.action != meaningless:
            self._play(click.cell, click.action)

    def action_play(self, action: str) -> None:
        self._play(self.board.cursor, action)

    def _play(self, cell: Cell, action: str) -> None:
        with self._refusals_shown():
            self.session.act([cell], action)
            if self.session.game.over:
                self._judge_next_loss()
            self._redraw(self.session.remark)

    def _judge_next_loss(self) -> None:
        if self.session.unjudged:
            loss = self.session.unjudged[0]
            self._judge.ask(partial(self.session.judge, loss), partial(self._take_verdict, loss))

    def _take_verdict(self, loss: Loss, fatal: Judgement) -> None:
        """Save the verdict. Show it only in place of the words that promise it, and not over an answer to W or O."""
        self.session.take_verdict(loss, fatal)
        if self.is_attached and self._promises_verdict:
            self._show_result(self.session.remark)
        self._judge_next_loss()

    def action_pause(self) -> None:
        with self._refusals_shown():
            self.session.pause()
            self.app.push_screen(Paused(while_paused(self.session.game)), self._end_pause)

    def _end_pause(self, is_leaving: bool | None) -> None:
        if is_leaving:
            self.action_leave()
        else:
            self.session.game.resume()

    def action_flag_mode(self) -> None:
        self.session.game.flag_mode = not self.session.game.flag_mode
        self.show_status()

    def action_auto(self) -> None:
        if self.session.auto:
            self._switch_auto()
        else:
            self._before_help("Let sapper make the simple moves?", self._switch_auto)

    def _switch_auto(self) -> None:
        self.session.switch_auto()
        self._redraw(self.session.remark)

    def action_jump(self, direction: int) -> None:
        """Go to the next number in reading order that has a closed cell with no flag beside it."""
        position, cursor = self.board.position, self.board.cursor
        grid, symbols = position.grid, position.symbols
        cells = ((cursor + direction * step) % grid.size for step in range(1, grid.size))
        numbers = (cell for cell in cells if symbols[cell] in NUMBERS)
        self.board.go_to(
            next((cell for cell in numbers if any(symbols[near] == CLOSED for near in grid.neighbours[cell])), cursor)
        )

    def action_undo(self) -> None:
        self._redraw(f"Sorry, {no_undo(self.session.game, 'R')}.")

    def _confirmed(self, is_needed: bool, question: str, then: Callable[[], None]) -> None:
        if is_needed:
            self.app.push_screen(Confirmation(question), lambda is_sure: then() if is_sure else None)
        else:
            then()

    def _before_help(self, question: str, then: Callable[[], None]) -> None:
        counts = self.session.game.state == "playing" and not self.session.autosave.practice
        self._confirmed(counts, f"{question} The game becomes practice, and sets no record.", then)

    def _before_leaving(self, question: str, then: Callable[[], None]) -> None:
        self._confirmed(self.session.game.state == "playing", question, partial(self._change_game, then))

    # Help

    def action_hint(self) -> None:
        with self._refusals_shown():
            self.solver_thread.ask(self.session.ask_for_hint().hint, self._show_hint)

    def _show_hint(self, hint: Hint) -> None:
        stage = self.session.stage_of(hint, "?")
        self._show_reason(stage)
        if stage.cell is not None:
            self.board.go_to(stage.cell)

    def action_why(self) -> None:
        with self._refusals_shown():
            cell = self.board.cursor
            adviser = self.session.adviser(about=cell)
            self.solver_thread.ask(lambda: adviser.why(cell)[0], self._show_reason)

    def _show_reason(self, reason: Explanation) -> None:
        self.showing_odds = False
        self._show(Scene.of_explanation(self.session.game.position, reason))

    def action_odds(self) -> None:
        if self.session.game.deal.fair:  # which has none, so nothing is lost by asking
            self._switch_odds()
        else:
            self._before_help("Show the odds?", self._switch_odds)

    def _switch_odds(self) -> None:
        with self._refusals_shown():
            if not self.showing_odds:
                self.session.ask_for_odds()  # which refuses if there is nothing to count
            self.showing_odds = not self.showing_odds
            self._redraw()

    def _show_odds(self, messages: list[str], adviser: Adviser, analysis: Analysis) -> None:
        self._show(odds_scene(adviser, analysis), *messages)

    # Other games

    def action_retry(self) -> None:
        self._before_leaving("Start this minefield again, as practice?", self.session.retry)

    def action_review(self) -> None:
        with self._refusals_shown():
            self.app.push_screen(review_screen(self.session.finished_record(), self.session.time_limit))

    def action_new(self) -> None:
        self._before_leaving("Leave this game for a new one? It stays saved.", self.session.new)

    def action_pick(self) -> None:
        if self.session.game.deal.classic:  # a rule under which there are no no-guess boards
            deals = [Deal.seeded(level, classic=True) for level in PRESETS.values()]
        else:
            deals = [Deal.seeded(level, no_guess=no_guess) for no_guess in (False, True) for level in PRESETS.values()]
        deals = [replace(deal, fair=self.session.game.deal.fair) for deal in deals]
        choices = {f"{deal.level.name:<13}{deal.level!s:<10}{' '.join(deal.variant)}": deal for deal in deals}
        self.app.push_screen(Menu("New game", choices), self._deal)

    def action_seed(self) -> None:
        def read(line: str) -> Deal:
            return self.session.game.deal.another(*parsing.level_and_seed(line, self.session.game))

        advice = "A level, and a seed if you like: expert 42, or 20x10/35."
        self.app.push_screen(Prompt("New game", advice, read), self._deal)

    def _deal(self, deal: Deal | None) -> None:
        if deal is not None:
            self._change_game(partial(self.session.change_to, deal))

    def _change_game(self, change: Callable[[], None]) -> None:
        with self._refusals_shown():
            change()
            self.showing_odds = False
            self._redraw()

    # Drawing

    @contextmanager
    def _refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except SapperError as error:
            self._redraw(f"Nothing done: {error}.")

    def _redraw(self, *messages: str) -> None:
        """Draw the game as it stands.

        Help that was asked for earlier is dropped, and odds follow once they are counted.
        """
        game, notes = self.session.game, self.session.autosave.warnings
        self.showing_odds &= not (game.over and self.board.in_play)  # the move that ends a game turns them off
        adviser = self.session.adviser() if self.showing_odds else None
        said = [*notes, *messages]
        notes.clear()
        self.solver_thread.cancel()
        if adviser:
            self._show(self._with_last_odds(), *said, "Working out the odds...")
            self.solver_thread.ask(adviser.odds, partial(self._show_odds, said, adviser))
        elif game.over:
            self._show_result(*said)
        else:
            self._show(game_scene(game), *said)

    def _show_result(self, *messages: str) -> None:
        session, game = self.session, self.session.game
        verdict = ("You lost. " if game.state == "lost" else "") + (session.verdict or JUDGING)
        self._show(game_scene(game, session.lesson), *messages, verdict, self._how_to_replay(), session.to_share)
        self._promises_verdict = not session.verdict

    def _with_last_odds(self) -> Scene:
        """Keep the last odds on the cells that a move left alone, so that they do not flicker."""
        last, now = self.board.scene, game_scene(self.session.game)
        before, after = last.position.symbols, now.position.symbols
        return now.with_marks({cell: mark for cell, mark in last.marks.items() if before[cell] == after[cell]})

    def _how_to_replay(self) -> str:
        """Return the command that replays a lost game.

        Without a seed it is too long for the screen, and is printed on leaving.
        """
        game = self.session.game
        return how_to_replay(game) if game.state == "lost" and game.seed is not None else ""

    def _show(self, scene: Scene, *remarks: str) -> None:
        game = self.session.game
        self.board.in_play, self._promises_verdict = not game.over, False
        self.show_keys(game.state, without="O" if game.deal.fair else "")
        self.draw(scene, *remarks)

    def status_line(self) -> str:
        game = self.session.game
        state = game.state.upper() if game.over else "FLAG MODE" if game.flag_mode else ""
        mode = "".join(
            f"  {each}"
            for each in (state, self.session.auto or (self.session.autosave.practice and "practice"))
            if each
        )
        cursor = game.grid.name(self.board.cursor)
        return f"Mines {game.mines_left:<3} {minutes(game.seconds)}  {cursor:<4}{mode}  {title(game.deal)}"


def review_screen(record: Record, time_limit: float, move: int | None = None) -> ReviewScreen:
    """Return a review screen from which the player can play on. Leaving that practice game leads back to the review."""

    def play_on(index: int) -> None:
        session = Session(time_limit)
        session.start_practice(record, index)
        screen.app.push_screen(GameScreen(session))

    screen = ReviewScreen(record, time_limit, play_on, move)
    return screen

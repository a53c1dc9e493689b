"""In the explorer, the user edits any position, and the verdict, the forced cells and the odds follow."""

from __future__ import annotations

import re
from functools import partial

from sapper.cli.tui.board_screen import BoardScreen
from sapper.cli.tui.board_view import BoardView
from sapper.cli.tui.dialogs import Menu, Prompt
from sapper.cli.tui.edits import Edits, blank
from sapper.cli.tui.shortcuts import HELP, LEAVE, LINKS, MORE, MOVING, Shortcut
from sapper.cli.tui.solver_thread import SolverThread
from sapper.cli.views.explorer import explain
from sapper.cli.views.scene import Scene
from sapper.engine.errors import InputError, quoted
from sapper.engine.formats.observation import Observation
from sapper.engine.grid import Cell, Grid
from sapper.engine.level import NAMED
from sapper.engine.position import CLOSED, FLAG, NUMBERS, SIDES
from sapper.solver.analysis.answer import Answer, answers
from sapper.solver.analysis.verdict import Wanted
from sapper.solver.words.phrases import sentence

ANSWER_WAIT = 0.1
"""An edit waits this many seconds to be drawn along with its answer, so that the marks do not flicker."""


class Explorer(BoardScreen):
    # Every key is a binding: `on_key` is heard sooner, so keys that came together would edit out of order.
    SHORTCUTS = (
        Shortcut(
            "0-8",
            "an open cell; . is a 0 too",
            {digit: f"put('{digit}')" for digit in NUMBERS} | {".": "put('0')"},
            "number",
        ),
        Shortcut("F", "flag or unflag; so does a right-click", {"f,F": "flag"}, "flag"),
        Shortcut("?", "a closed cell; # or Space too", {"?,#,space,delete": "put('?')"}, "closed"),
        Shortcut("*", "a known mine", {"*": "put('*')"}),
        Shortcut("Enter", "take the likeliest symbol for a cell (~) that could not be read", {"enter": "agree"}),
        Shortcut("A", "whether the cursor goes on to the next cell as you type", {"a,A": "advance"}),
        Shortcut("Backspace", "close the cell; if typing moves on, the one just typed", {"backspace": "erase"}),
        MOVING,
        Shortcut("U", "undo", {"u,U,z,Z,ctrl+z": "undo"}, "undo"),
        Shortcut("T", "the mine total", {"t,T": "total"}, "total"),
        Shortcut("C", "the sides where the board goes on", {"c,C": "crop"}, "crop"),
        Shortcut("O", "odds on or off", {"o,O": "odds"}, "odds"),
        Shortcut("N", "a blank board of any size", {"n,N": "new"}),
        LINKS,
        MORE,
        HELP,
        LEAVE._replace(meaning="leave, and print the position"),
    )
    HELP_PAGE = (
        "The explorer",
        "Type over any cell, to correct it or to ask what if. Put the cursor on a closed cell for its reason.",
    )

    def __init__(self, edits: Edits, time_limit: float, asks_size: bool = False, wanted: Wanted | None = None) -> None:
        super().__init__(edits.position)
        self.edits, self.time_limit, self._asks_size = edits, time_limit, asks_size
        self._wanted = wanted or Wanted()
        self.answer: Answer | None = None
        """The answer for the position as it now stands. It is None until the verdict is known."""
        self._drawn: Observation | None = None
        self.advancing = False
        self._solver = SolverThread(self)  # a step of the cursor cancels only the other thread, which words the answer

    def on_mount(self) -> None:
        self.show_keys()
        self._show_odds_if_they_fit()
        self._start_typing_if_blank()
        self._go_to_unsure()
        self._first_cursor = self.board.cursor
        self._analyse()
        if self._asks_size:
            self.action_new()

    # Cells

    def on_board_view_clicked(self, click: BoardView.Clicked) -> None:
        if click.action == "flag":
            self._put(click.cell, self._flag_toggled(click.cell))

    def action_flag(self) -> None:
        self.action_put(self._flag_toggled(self.board.cursor))

    def _flag_toggled(self, cell: Cell) -> str:
        return CLOSED if self.edits.position.symbols[cell] == FLAG else FLAG

    def action_agree(self) -> None:
        if self.board.cursor in self.edits.unsure:
            self.action_put(self.edits.observation.likeliest.symbols[self.board.cursor])
        else:
            self._go_to_unsure()

    def action_put(self, symbol: str) -> None:
        cell = self.board.cursor
        was_unsure = cell in self.edits.unsure
        self._put(cell, symbol)
        if was_unsure:
            self._go_to_unsure()
        elif self.advancing:
            self.board.go_to(min(cell + 1, self.board.grid.size - 1))

    def action_erase(self) -> None:
        """Close a cell.

        While typing moves on, that is the cell before the cursor, unless the very last has just been typed.
        """
        cell = self.board.cursor
        is_last_and_typed = cell == self.board.grid.size - 1 and self.edits.position.symbols[cell] != CLOSED
        if self.advancing and not is_last_and_typed:
            self.board.go_to(max(cell - 1, 0))
        self._put(self.board.cursor, CLOSED)

    def _put(self, cell: Cell, symbol: str) -> None:
        self.edits.put(cell, symbol)
        self._analyse()

    def _go_to_unsure(self) -> None:
        if unsure := self.edits.unsure:
            self.board.go_to(unsure[0])

    def action_undo(self) -> None:
        before = self.edits.position
        if not self.edits.can_undo:
            self._explain("There is no edit to undo.")
            return
        self.edits.undo()
        self._analyse()
        if before.grid == self.edits.position.grid:
            pairs = zip(before.symbols, self.edits.position.symbols)
            self.board.go_to(next((cell for cell, (a, b) in enumerate(pairs) if a != b), self.board.cursor))

    # The whole board

    def action_total(self) -> None:
        def take(line: str) -> None:
            self.edits.set_total(_total(line))
            self._analyse()

        totals = self.edits.observation.possible_totals
        advice = "All the board's mines, flagged ones too. Leave it empty if you do not know."
        self.app.push_screen(Prompt("Mine total", advice, take, str(totals[0]) if len(totals) == 1 else ""))

    def action_crop(self) -> None:
        cropped = set(self.edits.position.cropped)
        choices = {f"[{'x' if side in cropped else ' '}] {side}": cropped ^ {side} for side in SIDES}
        choices |= {"every side": set(SIDES), "none: this is the whole board": set()}
        self.app.push_screen(Menu("The board may go on past", choices), self._crop)

    def _crop(self, sides: set[str] | None) -> None:
        if sides is not None:
            self.edits.set_cropped(sides)
            self._analyse()

    def action_new(self) -> None:
        advice = "A level such as expert, or a size such as 9x9, or with its total 9x9/10."
        self.app.push_screen(Prompt("A blank board", advice, _blank_board, "beginner"), self._start_over)

    def _start_over(self, observation: Observation | None) -> None:
        if observation is not None:
            self.edits.start_over(observation)
            self._show_odds_if_they_fit()
            self._analyse()
            self._start_typing_if_blank()

    def _start_typing_if_blank(self) -> None:
        if not self.edits.position.symbols.strip(CLOSED):
            self.advancing = True
            self.board.go_to(0)
            self.show_status()

    def action_advance(self) -> None:
        self.advancing = not self.advancing
        self.show_status()

    def _show_odds_if_they_fit(self) -> None:
        # Odds need wide cells. Where those would push a part of the board out of sight, the user asks for them.
        position = self.edits.position
        they_fit = self.arrangement(position, odds=True) == self.arrangement(position, odds=False)
        self.showing_odds = self._wanted.odds or they_fit

    def action_odds(self) -> None:
        self.showing_odds = not self.showing_odds
        self._explain()

    # The answer

    def _analyse(self) -> None:
        self.answer = None
        self._solver.cancel()
        self.solver_thread.cancel()
        observation = self.edits.observation
        self._solver.follow(answers(observation, self._wanted._replace(odds=True)), self._take, self.time_limit)
        self.set_timer(ANSWER_WAIT, self._show_without_answer)
        if observation.grid != self.board.grid:
            self._show_without_answer()

    def _show_without_answer(self) -> None:
        """Draw the edit by itself if its answer is late, since the last position's marks may no longer be true."""
        if self._drawn != self.edits.observation:
            self._drawn = self.edits.observation
            self.draw(Scene.as_read(self.edits.observation), "Thinking...")

    async def _take(self, answer: Answer) -> None:
        """Show an answer.

        The odds are quick, and are drawn with the verdict. Slower work waits until the drawing is done.
        """
        self.answer, analysis = answer, answer.certain
        self._explain()
        odds_come_next = analysis.possible and analysis.odds is None and analysis.estimate is None
        if not odds_come_next:
            await self.solver_thread.finished()
            if self.is_running:
                await self.wait_for_refresh()

    def on_board_view_cursor_moved(self) -> None:
        self._explain()

    def _explain(self, remark: str = "") -> None:
        if self.answer:
            find = partial(explain, self.answer, self.board.cursor, self.showing_odds, self.edits.can_undo)
            self.solver_thread.ask(find, partial(self._show, remark))

    def _show(self, remark: str, scene: Scene) -> None:
        """Draw an explanation.

        The notes on how the file was read come first until the user moves, and then they go last.
        """
        notes = [sentence(note) for note in self.edits.notes]
        is_untouched = self.board.cursor == self._first_cursor and not self.edits.can_undo
        paragraphs = [*notes, *scene.paragraphs] if is_untouched else [*scene.paragraphs, *notes]
        self._drawn = self.edits.observation
        self.draw(scene.saying(*paragraphs), remark)

    def status_line(self) -> str:
        position = self.edits.position
        total = "  mine total unknown" if position.total_mines is None and not position.cropped else ""
        advancing = "  (typing moves on; A stops it)" if self.advancing else ""
        return f"{position.heading}{total}  {position.grid.name(self.board.cursor):<4}{advancing}"


def _total(line: str) -> int | None:
    if line and not re.fullmatch(r"[0-9]{1,6}", line):
        raise InputError(f"{quoted(line)} is not a number of mines")
    return int(line) if line else None


def _blank_board(line: str) -> Observation:
    if level := NAMED.get(line.lower()):
        return blank(level.grid, level.mines)
    if match := re.fullmatch(r"([0-9]{1,9})[xX]([0-9]{1,9})(?:/(.+))?", line):
        return blank(Grid(int(match[1]), int(match[2])), _total(match[3] or ""))
    raise InputError(f"{quoted(line)} is not a size: expected {', '.join(NAMED)}, or one such as 9x9 or 9x9/10")

"""The explorer: edit any position, and the verdict, the forced cells and the odds follow."""

from __future__ import annotations

import re
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from sapper.cli.render import glyphs
from sapper.cli.tui.board_screen import BoardScreen
from sapper.cli.tui.board_view import BoardView
from sapper.cli.tui.dialogs import Menu, Question
from sapper.cli.tui.findings import Findings, findings
from sapper.cli.tui.sketch import Sketch, blank
from sapper.cli.tui.thinker import Thinker
from sapper.engine.errors import InputError, quoted
from sapper.engine.grid import Cell, Grid
from sapper.engine.level import PRESETS
from sapper.engine.observation import Observation
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE, NUMBERS, SIDES
from sapper.solver.analysis.answer import Answer, answers
from sapper.solver.words.phrases import sentence

KEYS = " 0-8 number  F flag  ? closed  U undo  T total  C crop  O odds  I help"
HELP = """\
0-8, or .      an open cell           F, right-click   flag, or unflag
?, #, Space    a closed cell          *   a known mine
Enter          agree with an unsure cell (~) of a picture
A              whether the cursor goes on to the next cell as you type
Backspace      close the cell; if typing moves on, the one just typed
Arrows, hjkl, click   move            Tab   more of a long message
U   undo       T   the mine total     C   the sides that are cropped
O   odds on or off                    N   a blank board of any size
Q   leave, and print the position"""
PATIENCE = 0.1
"""Seconds for which an edit waits to be drawn along with its answer, so that the marks do not flicker."""
SYMBOLS_TYPED = {digit: digit for digit in NUMBERS} | {".": "0", "*": KNOWN_MINE, "?,#,space,delete": CLOSED}


class Explorer(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        # Every key is a binding: `on_key` is heard sooner, so keys that came together would edit out of order.
        *(Binding(keys, f"put('{symbol}')") for keys, symbol in SYMBOLS_TYPED.items()),
        Binding("f,F", "flag"),
        Binding("backspace", "erase"),
        Binding("enter", "agree"),
        Binding("u,U,z,Z,ctrl+z", "undo"),
        Binding("t,T", "total"),
        Binding("c,C", "crop"),
        Binding("o,O", "odds"),
        Binding("a,A", "advance"),
        Binding("n,N", "new"),
    ]
    HELP_PAGE = (
        "The explorer",
        "Type over any cell, to correct it or to ask what if. Put the cursor on a closed cell for its reason.",
        HELP,
    )

    def __init__(self, sketch: Sketch, time_limit: float, asks_size: bool = False) -> None:
        super().__init__(sketch.position)
        self.sketch, self.time_limit, self._asks_size = sketch, time_limit, asks_size
        self.answer: Answer | None = None
        """Of the position as it now stands. None until its verdict is in."""
        self._drawn: Observation | None = None
        self.showing_odds = True
        self.advancing = False
        self._solver = Thinker(self)  # apart from the one that words its findings, which any step of the cursor cancels

    def on_mount(self) -> None:
        self.show_keys(KEYS)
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
        return CLOSED if self.sketch.position.symbols[cell] == FLAG else FLAG

    def action_agree(self) -> None:
        if self.board.cursor in self.sketch.unsure:
            self.action_put(self.sketch.observation.likeliest.symbols[self.board.cursor])
        else:
            self._go_to_unsure()

    def action_put(self, symbol: str) -> None:
        cell = self.board.cursor
        was_unsure = cell in self.sketch.unsure
        self._put(cell, symbol)
        if was_unsure:
            self._go_to_unsure()
        elif self.advancing:
            self.board.go_to(min(cell + 1, self.board.grid.size - 1))

    def action_erase(self) -> None:
        """While typing moves on, the cell that was just typed is the one before the cursor, but for the very last."""
        cell = self.board.cursor
        is_last_and_typed = cell == self.board.grid.size - 1 and self.sketch.position.symbols[cell] != CLOSED
        if self.advancing and not is_last_and_typed:
            self.board.go_to(max(cell - 1, 0))
        self._put(self.board.cursor, CLOSED)

    def _put(self, cell: Cell, symbol: str) -> None:
        self.sketch.put(cell, symbol)
        self._analyse()

    def _go_to_unsure(self) -> None:
        if unsure := self.sketch.unsure:
            self.board.go_to(unsure[0])

    def action_undo(self) -> None:
        before = self.sketch.position
        if not self.sketch.can_undo:
            self._explain("There is no edit to undo.")
            return
        self.sketch.undo()
        self._analyse()
        if before.grid == self.sketch.position.grid:
            pairs = zip(before.symbols, self.sketch.position.symbols)
            self.board.go_to(next((cell for cell, (a, b) in enumerate(pairs) if a != b), self.board.cursor))

    # The whole board

    def action_total(self) -> None:
        def take(line: str) -> None:
            self.sketch.set_total(_total(line))
            self._analyse()

        totals = self.sketch.observation.possible_totals
        advice = "All the board's mines, flagged ones too. Leave it empty if you do not know."
        self.app.push_screen(Question("Mine total", advice, take, str(totals[0]) if len(totals) == 1 else ""))

    def action_crop(self) -> None:
        cropped = set(self.sketch.position.cropped)
        choices = {f"[{'x' if side in cropped else ' '}] {side}": cropped ^ {side} for side in SIDES}
        choices |= {"every side": set(SIDES), "none: this is the whole board": set()}
        self.app.push_screen(Menu("The board may go on past", choices), self._crop)

    def _crop(self, sides: set[str] | None) -> None:
        if sides is not None:
            self.sketch.set_cropped(sides)
            self._analyse()

    def action_new(self) -> None:
        advice = "A level such as expert, or a size such as 9x9, or with its total 9x9/10."
        self.app.push_screen(Question("A blank board", advice, _blank_board, "beginner"), self._start_over)

    def _start_over(self, observation: Observation | None) -> None:
        if observation is not None:
            self.sketch.start_over(observation)
            self._analyse()
            self._start_typing_if_blank()

    def _start_typing_if_blank(self) -> None:
        if not self.sketch.position.symbols.strip(CLOSED):
            self.advancing = True
            self.board.go_to(0)
            self.show_status()

    def action_advance(self) -> None:
        self.advancing = not self.advancing
        self.show_status()

    def action_odds(self) -> None:
        if not self.sketch.observation.possible_totals:
            self._explain("Odds need the whole board and its mine total: press T.")
        else:
            self.showing_odds = not self.showing_odds
            self._explain()

    # The answer

    def _analyse(self) -> None:
        self.answer = None
        self._solver.cancel()
        self.thinker.cancel()
        observation = self.sketch.observation
        self._solver.follow(answers(observation, odds=not observation.unsure), self._take, self.time_limit)
        self.set_timer(PATIENCE, self._show_bare)
        if observation.grid != self.board.grid:
            self._show_bare()

    def _show_bare(self) -> None:
        """The edit by itself, if its answer is not there yet. The last position's marks may no longer be true."""
        position = self.sketch.position
        if self._drawn != self.sketch.observation:
            self._drawn = self.sketch.observation
            self.draw(position, glyphs.doubted(position, self.sketch.unsure), "Thinking...")

    async def _take(self, answer: Answer) -> None:
        """Odds are quick, and are best drawn with the verdict. Slower work would hold up the drawing, so it waits."""
        self.answer, analysis = answer, answer.certain
        self._explain()
        odds_come_next = analysis.possible and analysis.odds is None and analysis.position.total_mines is not None
        if not odds_come_next:
            await self.thinker.finished()
            if self.is_running:
                await self.wait_for_refresh()

    def on_board_view_cursor_moved(self) -> None:
        self._explain()

    def _explain(self, remark: str = "") -> None:
        if self.answer:
            find = partial(findings, self.answer, self.board.cursor, self.showing_odds, self.sketch.can_undo)
            self.thinker.ask(find, partial(self._show, remark))

    def _show(self, remark: str, found: Findings) -> None:
        """The notes on the reading lead at first, when they are to be checked. Then they give way to the findings."""
        notes = [sentence(note) for note in self.sketch.notes]
        is_untouched = self.board.cursor == self._first_cursor and not self.sketch.can_undo
        paragraphs = notes + found.paragraphs if is_untouched else found.paragraphs + notes
        self._drawn = self.sketch.observation
        self.draw(self.sketch.position, found.cells, remark, *paragraphs, condition=found.condition)

    def status_line(self) -> str:
        position = self.sketch.position
        total = "  no total" * (position.total_mines is None and not position.cropped)
        advancing = "  (typing moves on; A stops it)" * self.advancing
        return f"{position.heading}{total}  {position.grid.name(self.board.cursor):<4}{advancing}"


def _total(line: str) -> int | None:
    if line and not re.fullmatch(r"[0-9]{1,6}", line):
        raise InputError(f"{quoted(line)} is not a number of mines")
    return int(line) if line else None


def _blank_board(line: str) -> Observation:
    if level := PRESETS.get(line.lower()):
        return blank(level.grid, level.mines)
    if match := re.fullmatch(r"([0-9]{1,9})[xX]([0-9]{1,9})(?:/(.+))?", line):
        return blank(Grid(int(match[1]), int(match[2])), _total(match[3] or ""))
    raise InputError(f"{quoted(line)} is not a size: expected {', '.join(PRESETS)}, or one such as 9x9 or 9x9/10")

"""Turning what the mouse's buttons did into moves, by the rules of Windows' own game."""

from __future__ import annotations

from sapper.engine.deal import Deal
from sapper.engine.errors import InputError
from sapper.engine.field import Field
from sapper.engine.formats.replay.events import Event, Mouse, Replay
from sapper.engine.game import Action, Clicks, Game, Move
from sapper.engine.grid import Cell

_CLOCK_SLACK = 1000
"""A computer's clock may be set back by this many milliseconds during play. More than that is damage."""


def play(replay: Replay) -> tuple[Game, Clicks]:
    """Play up to the win, the loss or the last event.

    Return the game and all its clicks, even those that did nothing.
    """
    hand = _Hand(replay)
    for event in replay.events:
        hand.follow(event)
        if hand.game.over:
            break
    return hand.game, Clicks(hand.lefts, hand.rights, hand.chords)


def cell_at(replay: Replay, event: Event) -> Cell | None:
    """Return the cell under the pointer, or None if the pointer is off the board."""
    if replay.cell_size == 0:
        raise InputError("the replay gives its cells a size of 0 pixels")
    grid, x, y = replay.layout.grid, event.x // replay.cell_size, event.y // replay.cell_size
    return grid.at(x, y) if grid.holds(x, y) else None


class _Hand:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.game = Game.from_deal(Deal.ready_made(replay.layout), replay.layout)
        self.lefts = self.rights = self.chords = 0
        self.marks_on = replay.question_marks
        self.question_marks: set[Cell] = set()
        """To the game, these are closed cells like any other."""
        self.field_without_flags = Field(replay.layout) if replay.openings_remove_flags else None
        """Where openings remove flags, each move is made here first, to learn which flags it reaches."""

        self.left = self.right = self.middle = self.shift = False
        self.left_is_spent = False
        """The left button is still down after a chord, so its release is no click of its own."""
        self.right_is_idle = False
        """The right button's press changed no mark, and may yet turn out to be the start of a chord."""

        self.cell: Cell | None = None
        """The cell under the pointer, or None off the board."""
        self.start = self.now = 0
        """The times of the first opened cell and of the latest event."""

    def follow(self, event: Event) -> None:
        self.cell = cell_at(self.replay, event)
        self._keep_time(event.milliseconds)
        match self._resolved(event.mouse):
            case Mouse.LEFT_DOWN | Mouse.SHIFT_LEFT_DOWN as press:
                self.left, self.left_is_spent, self.shift = True, False, press is Mouse.SHIFT_LEFT_DOWN
            case Mouse.LEFT_UP:
                self._left_up()
            case Mouse.RIGHT_DOWN:
                self._right_down()
            case Mouse.RIGHT_UP:
                self._right_up()
            case Mouse.BOTH_DOWN:
                self.left = self.right = True
            case Mouse.MIDDLE_DOWN:
                self.middle = True
            case Mouse.MIDDLE_UP:
                self.middle = False
                self._chord()
            case Mouse.EARLY_FLAG:
                if self.cell is None:
                    raise InputError("the replay is damaged: a flag from before the start is off the board")
                self._right_click()
            case Mouse.SWITCH_MARKS:
                self.marks_on = not self.marks_on

    def _keep_time(self, milliseconds: int) -> None:
        if self.game.state == "ready":
            self.start = self.now = milliseconds
        elif milliseconds < self.now - _CLOCK_SLACK:
            raise InputError(
                f"the replay is damaged: its clock goes back from {self.now / 1000} to {milliseconds / 1000} seconds"
            )
        self.now = max(self.now, milliseconds)

    def _resolved(self, mouse: Mouse) -> Mouse:
        """Turn an event that only says that a button changed into a press or a release."""
        match mouse:
            case Mouse.LEFT_CHANGE:
                return Mouse.LEFT_UP if self.left else Mouse.LEFT_DOWN
            case Mouse.RIGHT_CHANGE:
                return Mouse.RIGHT_UP if self.right else Mouse.RIGHT_DOWN
            case Mouse.MIDDLE_CHANGE:
                return Mouse.MIDDLE_UP if self.middle else Mouse.MIDDLE_DOWN
        return mouse

    # The buttons

    def _left_up(self) -> None:
        if not self.left:
            return
        self.left = False
        if self.right:
            self._chord_with_both()
        elif self.left_is_spent:
            if self.replay.rilian_clicks and self._is_on_closed_cell():
                self._open()
        elif self.shift or (self.replay.left_chords and self._is_on_open_cell()):
            self._chord()
        else:
            self._left_click()

    def _right_down(self) -> None:
        self.right = True
        if not self.left:
            self.right_is_idle = not self._is_on_closed_cell()
            self._right_click()

    def _right_up(self) -> None:
        if self.left:
            self._chord_with_both()
            self.left_is_spent = True
        self.right = self.right_is_idle = False

    def _chord_with_both(self) -> None:
        if self.right_is_idle:  # it was no click of its own after all
            self.rights -= 1
            self.right_is_idle = False
        self._chord()

    # The clicks. The game's `open` both opens and chords, so each keeps to its own kind of cell.

    def _left_click(self) -> None:
        self.lefts += 1
        if self._is_on_closed_cell():
            self._open()

    def _chord(self) -> None:
        self.chords += 1
        if self._is_on_open_cell():
            self._open()

    def _right_click(self) -> None:
        """Move a closed cell on to its next mark: a flag, then a question mark if those are on, and then none."""
        self.rights += 1
        if self.cell is None or self.game.is_open(self.cell):
            return
        if self.cell in self.question_marks:
            self.question_marks.remove(self.cell)
            return
        if self.marks_on and self.cell in self.game.flags:
            self.question_marks.add(self.cell)
        self._move("flag", self.cell)

    def _open(self) -> None:
        assert self.cell is not None
        for flag in self._flags_in_opening(self.cell):
            self._move("flag", flag)
        self._move("open", self.cell)

    def _flags_in_opening(self, cell: Cell) -> list[Cell]:
        """Return the flags that the program removes when this cell is opened or chorded.

        Sapper's cascade stops at a flag, so they must come off first. A chord needs its own flags in order to act, so
        those stay. If the opening reaches one of them, that flag is wrong and the chord loses the game.
        """
        field = self.field_without_flags
        if field is None:
            return []
        safe = [target for target in self.game.targets(cell) if target not in field.mines]
        reached = {opened for target in safe for opened, _ in field.uncover(target)}
        trusted = self.game.grid.neighbours[cell] if self.game.is_open(cell) else ()
        return sorted((reached & self.game.flags).difference(trusted))

    def _is_on_open_cell(self) -> bool:
        return self.cell is not None and self.game.is_open(self.cell)

    def _is_on_closed_cell(self) -> bool:
        return self.cell is not None and not self.game.is_open(self.cell)

    def _move(self, action: Action, cell: Cell) -> None:
        """Make a move. The game keeps only the moves that change something."""
        self.game.apply(Move(action, cell, (self.now - self.start) / 1000))

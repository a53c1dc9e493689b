"""The mouse buttons work as in the classic game. A cell is None where the pointer is off the board."""

from __future__ import annotations

from typing import Literal, NamedTuple

from sapper.engine.grid import Cell

LEFT, RIGHT = 1, 3
MouseAction = Literal["move", "flag", "chord"]


class MouseClick(NamedTuple):
    action: MouseAction
    cell: Cell


class Buttons:
    """The buttons that are down. Each event's method returns the click that it completes, if any."""

    def __init__(self) -> None:
        self.held: set[int] = set()
        self._cell: Cell | None = None
        self._on_release: MouseAction | None = None
        self._is_still = False
        """Whether the left button alone has been down, on one cell, since it was pressed."""

    @property
    def pending(self) -> MouseClick | None:
        """The click that letting go now would make."""
        return self._click(self._on_release) if self.held else None

    def press(self, button: int, cell: Cell | None) -> MouseClick | None:
        # The right button flags at once. Two buttons chord, whichever came first, and so does the middle one.
        if button in self.held:  # its release went astray, as it may outside the window
            self.held.clear()
        self.held.add(button)
        self._cell, self._is_still = cell, self.held == {LEFT}
        if self.held == {RIGHT}:
            self._on_release = None
            return self._click("flag")
        self._on_release = "move" if self.held == {LEFT} else "chord"
        return None

    def slide(self, cell: Cell | None, any_held: bool = True) -> None:
        self._is_still &= any_held and cell == self._cell
        self._cell = cell
        if not any_held:
            self.held.clear()

    def release(self, button: int, cell: Cell | None) -> MouseClick | None:
        # The first button to come up makes the move, and the other then does nothing.
        self.held.discard(button)
        self._cell = cell
        return self._finish(self._on_release)

    def long_press(self) -> MouseClick | None:
        """Flag the cell if the left button has stayed on it.

        This is called once the time for a long press has passed.
        """
        return self._finish("flag") if self._is_still else None

    def _finish(self, action: MouseAction | None) -> MouseClick | None:
        self._on_release, self._is_still = None, False
        return self._click(action)

    def _click(self, action: MouseAction | None) -> MouseClick | None:
        return None if action is None or self._cell is None else MouseClick(action, self._cell)

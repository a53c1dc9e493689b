"""A dialog lies over the board for a moment. It is a menu, a question, or a page of help."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from sapper.cli.tui.choices import Choices
from sapper.cli.tui.panel import Panel
from sapper.engine.errors import SapperError

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """A dialog is dismissed with None if the user goes back."""

    DEFAULT_CSS = """
    Dialog { align: center middle; }
    Dialog > Vertical { width: 56; max-width: 100%; height: auto; max-height: 100%; border: ascii ansi_default; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "dismiss(None)")]

    def __init__(self, title: str, keys: str) -> None:
        super().__init__()
        self.box = Vertical()
        self.box.border_title, self.box.border_subtitle = title, keys


class Menu(Dialog[T]):
    def __init__(self, title: str, choices: Mapping[str, T]) -> None:
        super().__init__(title, "Enter picks, Esc goes back")
        self._list, self._values = Choices(list(choices)), list(choices.values())
        self._list.styles.height, self._list.styles.max_height = len(choices), "100%"

    def compose(self) -> ComposeResult:
        with self.box:
            yield self._list

    def on_choices_picked(self, picked: Choices.Picked) -> None:
        self.dismiss(self._values[picked.index])


class Confirmation(Dialog[bool]):
    """A question before something that a slip of a finger should not do. Another press of the same key is no answer."""

    DEFAULT_CSS = "Confirmation Static { padding: 1 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("y,Y,enter", "dismiss(True)"), Binding("n,N", "dismiss(None)")]

    def __init__(self, question: str) -> None:
        super().__init__("", "Y or Enter: yes, N or Esc: no")
        self._question = question

    def compose(self) -> ComposeResult:
        with self.box:
            yield Static(self._question)


class Prompt(Dialog[T]):
    """A question with a typed answer. It stays open, and shows the error, until `read` accepts the line."""

    DEFAULT_CSS = """
    Prompt Static { padding: 0 1; }
    Prompt Input, Prompt Input:focus {
        height: 1; margin: 1; padding: 0; border: none; background: ansi_default; color: ansi_default;
        & > .input--cursor, & > .input--selection {
            background: ansi_default; color: ansi_default; text-style: reverse;
        }
    }
    """

    def __init__(self, title: str, advice: str, read: Callable[[str], T], default: str = "") -> None:
        super().__init__(title, "Enter takes it, Esc goes back")
        self._advice, self._line, self._read = Static(advice, markup=False), Input(default), read

    def compose(self) -> ComposeResult:
        with self.box:
            yield from (self._advice, self._line)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.dismiss(self._read(event.value.strip()))
        except SapperError as error:
            self._advice.update(f"{error}.")


class Paused(Dialog[bool]):
    """A dialog that hides the board. It is dismissed with True if the player wants to leave the game."""

    DEFAULT_CSS = "Paused Static { padding: 1 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "dismiss(None)"), Binding("q,Q", "dismiss(True)")]

    def __init__(self, text: str) -> None:
        super().__init__("", "Esc or Enter goes on, Q leaves")
        self._text = text

    def compose(self) -> ComposeResult:
        with self.box:
            yield Static(self._text)

    def on_click(self) -> None:
        self.dismiss(None)


class Page(Dialog[None]):
    DEFAULT_CSS = "Page > Vertical { width: 80; height: 20; padding: 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,i,I,f1", "dismiss(None)"),
        Binding("tab,space", "turn_page"),
    ]

    def __init__(self, title: str, *paragraphs: str) -> None:
        super().__init__(title, "Esc goes back")
        self._panel, self._paragraphs = Panel(), paragraphs

    def compose(self) -> ComposeResult:
        with self.box:
            yield self._panel

    def on_mount(self) -> None:
        self._panel.show(self._paragraphs, [])

    def action_turn_page(self) -> None:
        self._panel.turn_page()

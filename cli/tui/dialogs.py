"""A dialog lies over the board for a moment. It is a menu, a question, or a page of help."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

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
    DEFAULT_CSS = """
    Menu OptionList, Menu OptionList:focus {
        height: auto; max-height: 20; border: none; background: ansi_default; color: ansi_default;
        & > .option-list--option-highlighted { background: ansi_default; color: ansi_default; text-style: reverse; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("j", "step(1)"), Binding("k", "step(-1)")]

    def __init__(self, title: str, choices: Mapping[str, T]) -> None:
        super().__init__(title, "Enter picks, Esc goes back")
        self._options, self._values = OptionList(*map(Text, choices)), list(choices.values())

    def compose(self) -> ComposeResult:
        with self.box:
            yield self._options

    def action_step(self, by: int) -> None:
        self._options.highlighted = ((self._options.highlighted or 0) + by) % len(self._values)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._values[event.option_index])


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

"""A screen lists its keys once. Its bindings, its bar and its help page are all made from that list."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import NamedTuple

from textual.binding import Binding, BindingType

HELP_WIDTH = 76


class Shortcut(NamedTuple):
    name: str
    meaning: str
    """The words on the help page. With none, it is not listed there."""
    actions: Mapping[str, str] = {}
    """The action for each key, as Textual spells both. The mouse needs none."""
    short: str | None = None
    """The word in the bar. With none, it is not listed there."""
    modes: tuple[str, ...] = ()
    """The bar lists it only in these modes of the screen, or with none, in all."""


def bindings(shortcuts: Iterable[Shortcut]) -> list[BindingType]:
    return [Binding(keys, action) for each in shortcuts for keys, action in each.actions.items()]


def in_bar(shortcuts: Iterable[Shortcut], mode: str) -> list[str]:
    listed = (each for each in shortcuts if each.short is not None)
    return [f"{each.name} {each.short}".strip() for each in listed if mode in (each.modes or (mode,))]


def help_text(shortcuts: Iterable[Shortcut]) -> str:
    """List the keys, with two short entries to a line."""
    entries = [f"{each.name}: {each.meaning}" for each in shortcuts if each.meaning]
    half = HELP_WIDTH // 2
    short = [entry for entry in entries if len(entry) < half - 1]
    pairs = zip_longest(short[: (len(short) + 1) // 2], short[(len(short) + 1) // 2 :], fillvalue="")
    return "\n".join(
        [*(entry for entry in entries if entry not in short), *(f"{a:<{half}}{b}".rstrip() for a, b in pairs)]
    )


STEPS = {"h": "step(-1, 0)", "l": "step(1, 0)", "k": "step(0, -1)", "j": "step(0, 1)"}
LONG_STEPS = {"H,shift+left": "step(-4, 0)", "L,shift+right": "step(4, 0)"}
LONG_STEPS |= {"K,shift+up": "step(0, -4)", "J,shift+down": "step(0, 4)"}
MOVING = Shortcut(
    "Arrows, hjkl",
    "move; Shift goes 4",
    STEPS
    | LONG_STEPS
    | dict(zip(("left", "right", "up", "down"), STEPS.values()))
    | {"home": "step(-10, 0)", "end": "step(10, 0)", "pageup": "step(0, -10)", "pagedown": "step(0, 10)"},
)
MORE = Shortcut("Tab", "more of a long text", {"tab": "turn_page"})
LINKS = Shortcut("E", "the reason, step by step", {"e,E": "next_link"})
HELP = Shortcut("I", "", {"i,I,f1": "help"}, "help")
LEAVE = Shortcut("Q", "leave", {"q,Q": "leave"})

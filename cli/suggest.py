"""Suggesting a command to someone who left its name out, as in `sapper expert` or `sapper board.png`."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches

import click

from sapper.cli import terminal
from sapper.engine import formats
from sapper.engine.formats import REPLAY_SUFFIXES
from sapper.engine.formats.records import is_record_file
from sapper.engine.level import NAMED

OTHER_NAMES = {
    "daily": "play --daily",
    "resume": "play --resume",
    "tui": "play --tui",
    "explore": "check --tui",
    "drills": "train",
} | dict.fromkeys(("new", "start", "game", "rules"), "play")
"""Sapper uses these words elsewhere, or a new player may try them."""


def for_unknown_command(arguments: Sequence[str], commands: Collection[str]) -> str | None:
    """Return the command line that was probably meant, or None if there is no telling."""
    return _line(_suggested_words(arguments, commands))


def for_misplaced_options(arguments: Sequence[str], commands: Mapping[str, click.Command]) -> str | None:
    """Suggest a command line when options come first.

    Its command is the one that another word points to, or else the first that takes all the options.
    """
    given = {word.partition("=")[0] for word in arguments if word.startswith("-") and word != "-"}
    for name, command in commands.items():
        options = {flag: each for each in command.params if isinstance(each, click.Option) for flag in each.opts}
        if given <= options.keys():
            with_values = {flag for flag, option in options.items() if not option.is_flag}
            words = _led_by_command(arguments, with_values, commands) or [name, *arguments]
            if words[0] == name:
                return _line(words)
    return None


def _led_by_command(arguments: Sequence[str], with_values: Collection[str], commands: Collection[str]) -> list[str]:
    """Return the arguments led by a command, judging by the first word that is neither an option nor an option's value.

    Return none if that word tells nothing.
    """
    for place, (before, word) in enumerate(zip(["", *arguments], arguments)):
        if not word.startswith("-") and before not in with_values:
            reordered = [word, *arguments[:place], *arguments[place + 1 :]]
            return reordered if word in commands else _suggested_words(reordered, commands)
    return []


def _line(words: Sequence[str]) -> str | None:
    return " ".join(["sapper", *map(terminal.shell_word, words)]) if words else None


def _suggested_words(arguments: Sequence[str], commands: Collection[str]) -> list[str]:
    first, *rest = arguments
    word = first.lower()
    if word == "help":
        return [*(name for name in rest[:1] if name in commands), "--help"]
    if word in NAMED or re.fullmatch(r"[0-9]+x[0-9]+/[0-9]+", word):
        return ["play", *arguments]
    if word in OTHER_NAMES:
        return [*OTHER_NAMES[word].split(), *rest]
    if word.endswith((*REPLAY_SUFFIXES, ".evfs", ".zip")) or _is_a_record(first):
        return ["review", *arguments]
    if word.endswith(".mbf") or formats.is_link(first):
        return ["play", "--board", *arguments]
    if os.path.isfile(first) or os.path.splitext(word)[1]:
        return ["check", *arguments]
    return [*nearest, *rest] if (nearest := get_close_matches(word, commands, 1, cutoff=0.7)) else []


def _is_a_record(name: str) -> bool:
    if os.path.isfile(name):  # and not a pipe, which would be waited for
        with suppress(OSError):
            return is_record_file(name)
    return False

"""The command that someone meant, who left its name out: `sapper expert`, `sapper help` or `sapper board.png`."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from difflib import get_close_matches

from sapper.cli import terminal
from sapper.engine import formats
from sapper.engine.level import NAMED

REPLAY_SUFFIXES = (".avf", ".rmv", ".evf", ".mvf", ".rawvf")
RECORD_START = b"sapper-game"
OTHER_NAMES = {
    "daily": "play --daily",
    "resume": "play --resume",
    "tui": "play --tui",
    "explore": "check --tui",
    "drills": "train",
} | dict.fromkeys(("new", "start", "game", "rules"), "play")
"""Words that sapper uses elsewhere, or that a new player tries."""


def command_meant(arguments: Sequence[str], commands: Collection[str]) -> str | None:
    """As a line to paste. None if there is no telling."""
    words = _words_meant(arguments, commands)
    return " ".join(["sapper", *map(terminal.shell_word, words)]) if words else None


def _words_meant(arguments: Sequence[str], commands: Collection[str]) -> list[str]:
    first, *rest = arguments
    word = first.lower()
    if word == "help":
        return [*(name for name in rest[:1] if name in commands), "--help"]
    if word in NAMED or re.fullmatch(r"[0-9]+x[0-9]+/[0-9]+", word):
        return ["play", *arguments]
    if word in OTHER_NAMES:
        return [*OTHER_NAMES[word].split(), *rest]
    if word.endswith(REPLAY_SUFFIXES) or _is_a_record(first):
        return ["review", *arguments]
    if word.endswith(".mbf") or formats.is_one_liner(first):
        return ["play", "--board", *arguments]
    if os.path.isfile(first) or os.path.splitext(word)[1]:
        return ["check", *arguments]
    return [*nearest, *rest] if (nearest := get_close_matches(word, commands, 1, cutoff=0.7)) else []


def _is_a_record(name: str) -> bool:
    if os.path.isfile(name):  # and not a pipe, which would be waited for
        with suppress(OSError), open(name, "rb") as file:
            return file.read(len(RECORD_START)) == RECORD_START
    return False

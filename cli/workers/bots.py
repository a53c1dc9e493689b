"""Packing the bot that `--bot` or `--player` names, so that any worker can call it.

A worker may have another working folder, or be on another machine, or still hold last run's version of the bot. So the
bot is imported once to see which of the folder's modules it uses, and their source goes with every batch. None of its
code runs in the process that prints the result.

cloudpickle cannot do this job. It drops the file names from a bot's tracebacks, sends functions under `functools.cache`
by name, and fails on a module that holds a lock or a SAT solver.
"""

from __future__ import annotations

import linecache
import os
import sys
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module, invalidate_caches
from importlib.abc import MetaPathFinder, SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_loader
from pathlib import Path
from typing import NamedTuple

from sapper.cli import workers
from sapper.engine.errors import InputError, quoted
from sapper.engine.grid import AnyCell
from sapper.engine.position import Position
from sapper.solver.benching.bot import Bot, BotError, bot_errors_reported
from sapper.solver.benching.series import result_of


class ModuleSource(NamedTuple):
    path: str
    code: bytes


@dataclass(frozen=True)
class PackedBot:
    module: str
    function: str
    folder: str
    sources: dict[str, ModuleSource]
    """The modules' sources, by name."""
    run: bytes
    """Different in each run, so that a worker that lives on imports the bot afresh."""

    def __call__(self, position: Position) -> AnyCell:
        return _IMPORTER.function_of(self)(position)


def pack(name: str, flag: str) -> PackedBot:
    """Pack the bot that is called MODULE:FUNCTION. The flag that named it is for the messages."""
    module, _, function = name.partition(":")
    if not (function.isidentifier() and all(module.split("."))) or module.endswith(".py") or {"/", "\\"} & {*module}:
        raise InputError(
            f"{flag}: expected MODULE:FUNCTION, not {quoted(name)}. For guess() in bots/mine.py, it is bots.mine:guess"
        )
    with workers.local(1) as (executor, _):
        return result_of(executor.submit(_packed, module, function, os.getcwd(), flag))


def _packed(module: str, function: str, folder: str, flag: str) -> PackedBot:
    sys.path.insert(0, folder)
    try:
        with bot_errors_reported(f"{flag}: importing {module}"):
            imported = import_module(module)
    except BotError as error:
        cause = error.__cause__
        if isinstance(cause, ModuleNotFoundError) and f"{module}.".startswith(f"{cause.name}."):
            raise InputError(f"{flag}: there is no module {quoted(module)} in {folder}, nor an installed one") from None
        raise
    if not callable(getattr(imported, function, None)):
        raise InputError(f"{flag}: {getattr(imported, '__file__', None) or module} has no function {quoted(function)}")
    sources = {
        name: ModuleSource(str(path), path.read_bytes() if path.exists() else b"")
        for name, path in _imported_from(folder)
    }
    return PackedBot(module, function, folder, sources, os.urandom(16))


def _imported_from(folder: str) -> Iterator[tuple[str, Path]]:
    """Yield the modules that lie in this folder where their names say, which leaves out a virtual environment's.

    A folder that serves as a package is given the `__init__.py` that it lacks.
    """
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "sapper":
            continue
        place, attributes = Path(folder, *name.split(".")), getattr(module, "__dict__", {})
        file = attributes.get("__file__")
        if file == f"{place}.py":
            yield name, Path(file)
        elif file == str(place / "__init__.py") or (file is None and "__path__" in attributes and place.is_dir()):
            yield name, place / "__init__.py"


class _BotImporter(MetaPathFinder, SourceLoader):  # type: ignore[misc]  # SourceLoader's stubs contradict its base
    """In a worker, this imports a packed bot from its sources, and keeps the bot of the latest run."""

    def __init__(self) -> None:
        self._lock = threading.Lock()  # a Dask worker has several threads
        self._sources: dict[str, ModuleSource] = {}
        self._folder: str | None = None
        self._functions: dict[bytes, Bot] = {}

    def function_of(self, bot: PackedBot) -> Bot:
        with self._lock:
            if bot.run not in self._functions:
                self._forget_last_bot(bot)
                self._functions = {bot.run: getattr(import_module(bot.module), bot.function)}
            return self._functions[bot.run]

    def _forget_last_bot(self, bot: PackedBot) -> None:
        if self._folder is None:
            sys.meta_path.insert(0, self)
        else:
            for name, _ in _imported_from(self._folder):
                del sys.modules[name]
            sys.path.remove(self._folder)
        for name in (*self._sources, *bot.sources):
            sys.modules.pop(name, None)
        self._sources, self._folder = bot.sources, bot.folder
        sys.path.append(bot.folder)  # for what was not packed: a compiled module, or one that is imported late
        invalidate_caches()
        linecache.clearcache()  # or a traceback could quote the old source

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return spec_from_loader(fullname, self) if fullname in self._sources else None

    def get_filename(self, fullname: str) -> str:
        return self._sources[fullname].path

    def get_data(self, path: str) -> bytes:
        packed = dict(self._sources.values())
        return packed[path] if path in packed else Path(path).read_bytes()


_IMPORTER = _BotImporter()

"""A package's public names, each imported when it is first used, so that a command loads only what it needs."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module


def lazily(package: str, homes: dict[str, str]) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """The package's `__getattr__` and `__dir__`. `homes` gives each name's module, within the package."""

    def get(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return get, lambda: sorted({*vars(import_module(package)), *homes})

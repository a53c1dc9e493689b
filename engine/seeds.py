"""A seed gives the same random numbers on every machine and in every release."""

from __future__ import annotations

import hashlib
import os
import re
import struct
from collections.abc import Sequence
from itertools import count
from typing import SupportsIndex, TypeVar

from sapper.engine.errors import InputError, as_integer, quoted

T = TypeVar("T")
AnySeed = str | SupportsIndex
"""A caller may give a seed as text, or as an integer, which stands for its digits."""


def random_words(key: str, length: int) -> tuple[int, ...]:
    """Return the first `length` big-endian 64-bit words of SHAKE-256(key)."""
    data = hashlib.shake_256(key.encode("utf-8", "surrogateescape")).digest(8 * length)
    return struct.unpack(f">{length}Q", data)


def as_seed(value: object) -> str:
    """Check a caller's seed, and return it as text."""
    if not isinstance(value, str):
        return str(as_integer(value, "text or a whole number for the seed"))
    try:
        value.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        raise InputError(f"the seed {quoted(value)} holds half of a character") from None
    return str(value)  # NumPy has strings of its own


def fresh_seed() -> str:
    return str(int.from_bytes(os.urandom(8), "big") % 10**9)


def nth_seed(seed: str, n: int) -> str:
    """Return the seed that is `n` places after this one: 7, 8, 9, ... or word, word-2, word-3, ..."""
    if n == 0:
        return seed
    if re.fullmatch(r"[0-9]{1,1000}", seed):
        return str(int(seed) + n).zfill(len(seed))
    return f"{seed}-{n + 1}"


class Stream:
    """A stream makes random choices without end. Its block n is the first 256 words of the key with `|n` added."""

    def __init__(self, key: str) -> None:
        self._words = (word for block in count() for word in random_words(f"{key}|{block}", 256))

    def below(self, bound: int) -> int:
        return next(self._words) % bound

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

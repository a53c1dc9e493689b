"""A remark that says what the symbols mean, such as `# = closed, F = flag`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from sapper.engine.formats.text.draft import BLANK
from sapper.engine.formats.text.habits import ZERO
from sapper.engine.formats.text.prose import LOOKED_AT
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE

_NOTHING = "nothing"
_MEANINGS = {
    CLOSED: "closed|unknown|hidden|covered|unopened|unrevealed|unclicked|unexplored",
    ZERO: "zero|open 0|no mines? (?:around|nearby|adjacent)",
    _NOTHING: "empty|blank|clear",
    KNOWN_MINE: "known mine",
    FLAG: "flag|flagged",
}
_SYMBOL = r"(?P<symbol>['\"][^\w]?['\"]|['\"]\w['\"]|[^\s,;]|'?blank'?|space)"
_CLAUSE_BREAKS = r"[,;] |\s{2,}|[()]|^\W*(?:legend|key):|\band\b"
_IS = r"(?:=|(?<= )(?:is|are|means|for))"


def read(remarks: Iterable[str]) -> dict[str, str]:
    """Each symbol that a whole clause explains, with its meaning."""
    legend: dict[str, str] = {}
    for text in remarks:
        if re.search("|".join(_MEANINGS.values()), text[:LOOKED_AT], re.IGNORECASE):
            clauses = re.split(_CLAUSE_BREAKS, text[:LOOKED_AT], flags=re.IGNORECASE)
            is_a_key = bool(re.match(r"\W*(?:legend|key):", text, re.IGNORECASE))
            legend.update(entry for clause in clauses if (entry := _entry(clause.strip(), is_a_key)))
    # "Empty" is said of closed cells too, so it is a 0 only beside another symbol for those.
    if CLOSED in legend.values():
        return {symbol: ZERO if meaning == _NOTHING else meaning for symbol, meaning in legend.items()}
    return {symbol: meaning for symbol, meaning in legend.items() if meaning != _NOTHING}


def _entry(clause: str, is_a_key: bool) -> tuple[str, str] | None:
    """Under the word `Key`, a space is enough between a symbol and its meaning."""
    link = rf"(?:{_IS}|:|(?<= ))" if is_a_key else rf"(?:{_IS}|:)"
    for meaning, words in _MEANINGS.items():
        meant = rf"(?:an? )?(?:{words})s?(?: (?:cell|square|tile)s?)?"
        match = re.fullmatch(rf"{_SYMBOL} ?{link} ?{meant}\.?", clause, re.IGNORECASE)
        match = match or re.fullmatch(rf"{meant} ?{_IS} ?{_SYMBOL}", clause, re.IGNORECASE)
        if match and not re.fullmatch("[1-8]", match["symbol"]):
            symbol = match["symbol"] if len(match["symbol"]) == 1 else match["symbol"].strip("'\"")
            return BLANK if symbol.lower() in ("", "blank", "space") else symbol, meaning
    return None

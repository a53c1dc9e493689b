"""A remark that says what the symbols mean, such as `# = closed, F = flag`."""

from __future__ import annotations

import re

from sapper.engine.formats.text.draft import BLANK
from sapper.engine.formats.text.habits import ZERO
from sapper.engine.position import CLOSED, FLAG, KNOWN_MINE

_MEANINGS = {
    CLOSED: "closed|unknown|hidden|covered|unopened|unrevealed|unclicked|unexplored",
    ZERO: "zero|open 0",  # "empty" and "blank" are said of closed cells too
    KNOWN_MINE: "known mine",
    FLAG: "flag|flagged",
}
_SYMBOL = r"(?P<symbol>['\"][^\w]?['\"]|['\"]\w['\"]|[^\s,;]|blank|space)"


def read(text: str) -> dict[str, str]:
    """Each symbol that a whole clause explains, with its meaning."""
    legend: dict[str, str] = {}
    if not re.search("|".join(_MEANINGS.values()), text, re.IGNORECASE):
        return legend
    for clause in re.split(r"[,;] |\s{2,}|[()]|^\W*(?:legend|key):|\band\b", text[:400], flags=re.IGNORECASE):
        for meaning, words in _MEANINGS.items():
            meant = rf"(?:an? )?(?:{words})s?(?: (?:cell|square|tile)s?)?"
            match = re.fullmatch(rf"{_SYMBOL} ?(?:[=:]|(?<= )(?:is|are|means|for)) ?{meant}\.?", clause.strip(), re.I)
            match = match or re.fullmatch(rf"{meant} ?(?:=|(?<= )(?:is|are)) ?{_SYMBOL}", clause.strip(), re.I)
            if match and not re.fullmatch("[1-8]", match["symbol"]):
                symbol = match["symbol"]
                is_blank = symbol.lower() in ("blank", "space")
                legend[BLANK if is_blank else symbol if len(symbol) == 1 else symbol[1:-1] or BLANK] = meaning
    return legend

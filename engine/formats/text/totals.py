"""A mine total among words. It counts only in a clause that says nothing else: `Stuck here, 10 mines`."""

from __future__ import annotations

import re

from sapper.engine.level import NAMED

_MINES = r"(?:n|num)?(?:mine|bomb)s?(?:count|total)?|total(?:mine|bomb)s"
_FILLERS = f"""a an the this my of on in is are there has have with contains and all total count number no num n
    altogether overall hidden board game puzzle grid field minefield minesweeper size level difficulty custom cells
    it's it stuck here mode find {" ".join(NAMED)}"""
_COUNTER = r"\b(?:left|remaining|remain|to go|found|counter|unflagged)\b"
_HEDGE = rf"{_COUNTER}|\b(?:so far|not counting|besides|excluding|apart from|maybe|probably|i think|at least|at most)\b"
_TIMER = r"\b(?:time|timer|elapsed)\b"
_PLACE = r"\b(?:[a-z]{1,2}[0-9]{1,2}|corner|row|column|edge|wall|near|around|next to|area|region|pocket|those|these)\b"
_CLAUSE_BREAKS = (
    r"\.(?: |$)| -+ | / "
    r"|(?<=[0-9]) (?=[a-z ]+[:=])(?!(?:mine|bomb)s? [a-z])"  # between two `key: value` pairs
)


def totals_in(text: str) -> list[int]:
    """The text must be in lower case, with any size taken out."""
    if re.search(_TIMER, text) and not re.search("total|flags", text):
        return []  # beside a clock this is a game's counter, unless the flags are counted apart
    text = re.sub(r"^(\W*[a-z ]+)[,;] ?([0-9]+)[,; ]*$", r"\1 \2", text)  # a spreadsheet's two cells
    text = re.sub(_CLAUSE_BREAKS, ",", text)
    if any(re.search(_HEDGE, clause) for clause in re.split(r"[,;()|]", text) if not re.search("[0-9]", clause)):
        return []  # `1 mine (remaining)`
    totals = []
    for clause in re.finditer(r"[^,;()|!?\[\]]+\??", text):
        if re.search(_PLACE, text[: clause.start()]) and re.search(r"\b(?:there|it|has)\b", clause[0]):
            continue  # `in the corner, there are 2 mines`
        total = _total_in(clause[0])
        topic, _, said = clause[0].rpartition(":")
        if total is None and topic and not re.search(f"{_PLACE}|{_HEDGE}|guess", topic):
            total = _total_in(said)
        if total is not None:
            totals.append(total)
    return totals


def says_total(text: str) -> bool:
    """Whether the words rule out a count of the mines left. `#mines 10` is sat-minesweeper's way to give the total."""
    return bool(re.search(r"total(?! (?:flags|time|moves))|\bin all\b|altogether|^#mines [0-9]", text))


def why_not_a_total(text: str) -> str | None:
    """For a text that gives no total: the reason, if it does count some mines."""
    if not re.search(r"[0-9] (?:mine|bomb)|(?:mine|bomb)s\W[a-z :=]{0,12}[0-9]", text):
        return None
    return "may be the counter" if re.search(f"{_COUNTER}|{_TIMER}", text) else "says more than a total"


def _total_in(clause: str) -> int | None:
    words = re.findall(r"-?[0-9]+(?:[./-][0-9]+)*|[^\W\d][\w']*", clause.strip("- "))
    numbers = [word for word in words if word.isascii() and word.isdigit() and len(word) <= 12]
    others = [word for word in words if word not in numbers and word not in _FILLERS.split()]
    is_named = all(re.fullmatch(_MINES, word) for word in others) and (others or words[:1] == ["total"])
    is_doubtful = re.search(r"\bit (?:has|is|have)|[~<>≈%?]|hidden (?:mine|bomb)", clause)
    return int(numbers[0]) if len(numbers) == 1 and is_named and not is_doubtful else None

"""The text reader on positions in random styles: python tests/benchmarks/reading.py [COUNT [FIRST_SEED]]"""

import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from common import SAPPER, file, process, yardstick

import marking


def prose(words_a_line):
    """Return 3.9 million characters of the manual's words, in random order."""
    words = re.findall(r"[A-Za-z]+[,.]?", (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8"))
    draw = Random(1)
    lines = (" ".join(draw.choices(words, k=words_a_line)) for _ in range(1_000_000 // words_a_line))
    return "\n".join(lines)[:3_900_000]


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 40_000
    first = int(sys.argv[2]) if len(sys.argv) > 2 else 6_000_000
    seeds = range(first, first + count)
    with ProcessPoolExecutor() as executor:
        marks = dict(zip(seeds, executor.map(marking.mark, seeds, chunksize=500)))
    for mark, number in Counter(marks.values()).most_common():
        print(f"{mark:<8}{number:>8,}{number / count:>9.2%}")
    misread = [seed for seed, mark in marks.items() if mark == "misread"]
    for seed in misread:
        print(f"\nseed {seed}:\n{marking.written(seed).text[:1000]}")
    for words in (5, 15, 200):
        refusal = process(SAPPER, "check", file("prose", prose(words)))
        print(f"refusing prose, {words} words a line: {refusal.seconds / yardstick():.1f} Y")
    sys.exit(bool(misread))

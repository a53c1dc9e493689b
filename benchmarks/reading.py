"""The text reader on positions in random styles: python benchmarks/reading.py [COUNT [FIRST_SEED]]"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import common  # noqa: F401  (it puts the tests' helpers on the path)

import marking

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
    sys.exit(bool(misread))

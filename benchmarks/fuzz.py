"""Fuzz one reader, or the prompt: python benchmarks/fuzz.py TARGET [-max_total_time=SECONDS]

It needs atheris. The targets, and the inputs that they start from, are those of tests/test_fuzz.py.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["sapper"]):
    from common import SCRATCH

    from test_fuzz import TARGETS

    target, seeds = TARGETS[sys.argv[1]]
    for seed in seeds:  # a format's module is imported on first use, and is watched only if that happens here
        target(seed)

if __name__ == "__main__":
    corpus = Path(SCRATCH.name, "corpus")
    corpus.mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], "-max_total_time=600", "-timeout=20", *sys.argv[2:], str(corpus)], target)
    atheris.Fuzz()

"""The start of the `sapper` command. Its imports are inside `main`, so that Ctrl-C is quiet even while they load."""

import gc
import os

OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""Starting up makes fewer objects than this. At Python's 700, collecting garbage takes a tenth of a short run."""


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy starts far quicker, and nothing here needs more
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        from sapper.cli.main import sapper

        sapper(prog_name="sapper")
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    finally:
        gc.freeze()  # nor is there any use in looking for it on the way out


if __name__ == "__main__":
    main()

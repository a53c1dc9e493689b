"""The `sapper` command. Its imports are inside, so that Ctrl-C is quiet even while they load."""

import os


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy starts far quicker, and nothing here needs more
    try:
        from sapper.cli.main import sapper

        sapper(prog_name="sapper")
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()

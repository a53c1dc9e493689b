"""The `sapper` command. Its imports are inside, so that Ctrl-C is quiet even while they load."""


def main() -> None:
    try:
        from sapper.cli.main import sapper

        sapper(prog_name="sapper")
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()

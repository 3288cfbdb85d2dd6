import signal


def main() -> None:
    # While the commands load there is nothing to clear up, so Ctrl-C may end the process at once.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from mathaudit import cli

    cli.main()


if __name__ == "__main__":
    main()

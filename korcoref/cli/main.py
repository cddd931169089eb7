"""Parsing the command line, and turning bad input into one line and exit status 2."""

from __future__ import annotations

import argparse
import logging
import os
import pkgutil
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from korcoref import __version__
from korcoref.cli import commands
from korcoref.cli.output import report_error
from korcoref.core.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("korcoref", description="Korean coreference resolution.")
    parser.add_argument("--version", action="version", version=f"korcoref {__version__}")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for _, name, _ in pkgutil.iter_modules(commands.__path__):
        module = import_module(f"{commands.__name__}.{name}")
        command = subparsers.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    arguments = parser.parse_args(argv)
    logging.basicConfig(format="warning: %(message)s", level=logging.WARNING)
    try:
        with _cleaning_up_on_signals():
            return int(arguments.run(arguments) or 0)
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Without this, Python's last flush complains.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, OSError) as error:
        report_error(error)
        return 2
    except KeyboardInterrupt:
        return 130


@contextmanager
def _cleaning_up_on_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP still end the process, but after half-written files are removed."""
    process, received = os.getpid(), []

    def stop(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        if os.getpid() != process:  # A forked worker has no file of ours to remove.
            signal.raise_signal(number)
        received.append(number)
        raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    ending = [s for s in signal.Signals if is_main and s.name in ("SIGTERM", "SIGHUP")]
    unhandled = [number for number in ending if signal.getsignal(number) == signal.SIG_DFL]
    for number in unhandled:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])

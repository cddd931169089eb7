"""Parsing the command line, and turning bad input into one line and exit status 2."""

from __future__ import annotations

import argparse
import logging
import os
import sys
from collections.abc import Sequence

from korcoref import __version__
from korcoref.cli import (
    bench,
    compare,
    convert,
    data,
    export,
    init,
    install,
    predict,
    pretrain,
    score,
)
from korcoref.cli.output import report_error
from korcoref.errors import InputError

_COMMANDS = {
    "predict": predict,
    "score": score,
    "convert": convert,
    "data": data,
    "compare": compare,
    "bench": bench,
    "export": export,
    "pretrain": pretrain,
    "setup": install,
    "init": init,
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("korcoref", description="Korean coreference resolution.")
    parser.add_argument("--version", action="version", version=f"korcoref {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, module in _COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    arguments = parser.parse_args(argv)
    logging.basicConfig(format="warning: %(message)s", level=logging.WARNING)
    try:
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

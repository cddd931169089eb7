"""Options that several commands have."""

from __future__ import annotations

import argparse


def add_precision_argument(parser: argparse.ArgumentParser, help: str) -> None:
    parser.add_argument("--precision", choices=("float32", "int8", "bfloat16"), help=help)


def add_ray_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--ray",
        nargs="?",
        const="local",
        metavar="ADDRESS",
        help="spread the work over a Ray cluster; with no address, one started on this machine",
    )

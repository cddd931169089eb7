"""Options that several commands have."""

from __future__ import annotations

import argparse

from korcoref.encoders.precisions import PRECISIONS


def add_precision_argument(parser: argparse.ArgumentParser, help: str) -> None:
    parser.add_argument("--precision", choices=PRECISIONS, help=help)


def add_package_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--include-package",
        action="append",
        default=[],
        metavar="PACKAGE",
        help="import this module first, so that it registers its systems; can be repeated",
    )


def add_ray_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--ray",
        nargs="?",
        const="local",
        metavar="ADDRESS",
        help="spread the work over a Ray cluster; with no address, one started on this machine",
    )

"""Write a model and its encoder to a folder that loads with no network."""

from __future__ import annotations

import argparse
from pathlib import Path

from korcoref.cli.options import add_package_argument
from korcoref.cli.output import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a name, a model.tar.gz or a model's folder")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR")
    add_package_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    from korcoref.predict.offline import write_with_encoders
    from korcoref.systems.registry import include_packages

    include_packages(arguments.include_package)
    write_with_encoders(arguments.model, arguments.output)
    show(f"Use it with: korcoref predict --model {arguments.output}")

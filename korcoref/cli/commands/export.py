"""Turn a trained archive into a packaged model: a folder with safetensors weights."""

from __future__ import annotations

import argparse
from dataclasses import replace
from pathlib import Path

from korcoref.cli.options import add_precision_argument
from korcoref.cli.output import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", metavar="ARCHIVE", help="a model.tar.gz")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR")
    parser.add_argument("--notice", default="", help="shown on first use, such as the licence")
    parser.add_argument("--float16", action="store_true", help="store the weights at half the size")
    parser.add_argument(
        "--include-package",
        action="append",
        default=[],
        metavar="PKG",
        help="registers the network",
    )
    add_precision_argument(parser, "what the model runs in by default (default: float32)")


def run(arguments: argparse.Namespace) -> None:
    from korcoref.saved.closing import TrainedWith
    from korcoref.saved.loading import SIEVE, open_saved
    from korcoref.saved.package import write_package
    from korcoref.systems.registry import include_packages

    include_packages(arguments.include_package)
    with open_saved(arguments.archive) as saved:
        weights, settings = {}, saved.description.settings
        if saved.description.kind != SIEVE:
            network = saved.network()
            weights, settings = network.state_dict(), TrainedWith.of(network).close(settings)
        precision = arguments.precision or "float32"
        description = replace(saved.description, settings=settings, precision=precision)
        write_package(
            arguments.output,
            description,
            weights,
            saved.folder,
            arguments.notice,
            arguments.float16,
        )
    show(f"Use it with: korcoref predict --model {arguments.output}")

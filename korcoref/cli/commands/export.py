"""Turn a trained model into a packaged model: a folder with safetensors weights."""

from __future__ import annotations

import argparse
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from korcoref.cli.options import add_precision_argument
from korcoref.cli.output import show
from korcoref.core.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", metavar="MODEL", help="a model.tar.gz or a model's folder")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR")
    parser.add_argument("--notice", default="", help="shown on first use, such as the licence")
    parser.add_argument("--float16", action="store_true", help="store the weights at half the size")
    parser.add_argument(
        "--onnx",
        action="store_true",
        help="for a model like `small`: int8 weights, and graphs that run on a CPU without torch",
    )
    parser.add_argument(
        "--include-package",
        action="append",
        default=[],
        metavar="PKG",
        help="registers the network",
    )
    add_precision_argument(
        parser, "what the model runs in by default (default: float32, or int8 with --onnx)"
    )


def run(arguments: argparse.Namespace) -> None:
    from korcoref.saved.closing import TrainedWith
    from korcoref.saved.loading import SIEVE, open_saved
    from korcoref.saved.package import notice_of, write_package
    from korcoref.systems.registry import include_packages

    include_packages(arguments.include_package)
    with open_saved(arguments.archive) as saved:
        network, weights, settings = None, {}, saved.description.settings
        if saved.description.kind != SIEVE:
            network = saved.network()
            weights, settings = network.state_dict(), TrainedWith.of(network).close(settings)
        precision = arguments.precision or ("int8" if arguments.onnx else "float32")
        description = replace(saved.description, settings=settings, precision=precision)
        write_package(
            arguments.output,
            description,
            weights,
            saved.folder,
            arguments.notice or notice_of(saved.folder),
            arguments.float16,
            _graphs(network) if arguments.onnx else None,
        )
    show(f"Use it with: korcoref predict --model {arguments.output}")


def _graphs(network: Any) -> dict[str, bytes]:
    if not find_spec("onnx"):
        raise InputError("--onnx needs the package onnx; run `pip install onnx`")
    from korcoref.systems.neural.head_linker.onnx.export import build_graphs

    return build_graphs(network)

"""Find the coreference clusters of texts."""

from __future__ import annotations

import argparse
from dataclasses import fields
from functools import partial

from korcoref.cli import batch
from korcoref.cli.options import add_package_argument, add_precision_argument, add_ray_argument
from korcoref.core.errors import require_fraction, require_positive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    batch.add_arguments(parser, needs_target=False)
    parser.add_argument(
        "--model",
        default="wiki",
        metavar="NAME|PATH",
        help="wiki (the default; non-commercial), novel, sieve, sieve-people, a registered "
        "function, a model.tar.gz or an exported folder",
    )
    add_package_argument(parser)
    parser.add_argument(
        "--singletons", action="store_true", help="keep the mentions that link to nothing"
    )
    parser.add_argument(
        "--threshold", type=float, default=0.0, help="leave out links with less confidence (0 to 1)"
    )
    parser.add_argument("--use-speakers", action="store_true", help="take speakers from the input")
    parser.add_argument(
        "--use-mentions", action="store_true", help="cluster the mentions of the input's clusters"
    )
    parser.add_argument("--device", default="cpu", help="a torch device, such as cuda")
    add_precision_argument(parser, "the encoder's (default: int8 for wiki and novel, else float32)")
    parser.add_argument(
        "--batch-size",
        type=int,
        metavar="N",
        help="texts encoded together (default: 32 for files in int8, else 1)",
    )
    add_ray_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    from korcoref.predict.batches import Job

    require_fraction(threshold=arguments.threshold)
    if arguments.batch_size is not None:
        require_positive(batch_size=arguments.batch_size)
    arguments.include_package = tuple(arguments.include_package)
    job = Job(**{field.name: getattr(arguments, field.name) for field in fields(Job)})
    if arguments.ray:
        from korcoref.integrations.ray_predict import RayPrediction

        with RayPrediction(job, arguments.ray, arguments.output) as prediction:
            return batch.process(arguments, prediction.start)
    job = job.reading(arguments.files or ["-"])
    return batch.process(arguments, lambda: partial(job.run, job.load()))

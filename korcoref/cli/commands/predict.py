"""Find the coreference clusters of texts."""

from __future__ import annotations

import argparse
import json
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from korcoref.cli import batch
from korcoref.cli.options import add_package_argument, add_precision_argument, add_ray_argument
from korcoref.core.errors import InputError, located, require_fraction, require_positive
from korcoref.predict import DEFAULT_MODEL

if TYPE_CHECKING:
    from korcoref.predict.aliases import Aliases


def add_arguments(parser: argparse.ArgumentParser) -> None:
    batch.add_arguments(parser, needs_target=False)
    parser.add_argument(
        "--model",
        default=DEFAULT_MODEL,
        metavar="NAME|PATH",
        help="a packaged model, sieve, sieve-people, a registered function, a model.tar.gz or an "
        "exported folder (default: %(default)s)",
    )
    add_package_argument(parser)
    parser.add_argument(
        "--singletons", action="store_true", help="keep the mentions that link to nothing"
    )
    parser.add_argument(
        "--threshold", type=float, default=0.0, help="leave out links with less confidence (0 to 1)"
    )
    parser.add_argument(
        "--aliases", metavar="FILE", help='names to link, as JSON: {"NAME": ["OTHER NAME", ...]}'
    )
    parser.add_argument("--use-speakers", action="store_true", help="take speakers from the input")
    parser.add_argument(
        "--use-mentions", action="store_true", help="cluster the mentions of the input's clusters"
    )
    parser.add_argument("--device", default="cpu", help="a torch device, such as cuda")
    add_precision_argument(
        parser, "the encoder's (default: int8 for packaged models, else float32)"
    )
    parser.add_argument(
        "--batch-size",
        type=int,
        metavar="N",
        help="texts taken together (default: the model's own number for files, else 1)",
    )
    parser.add_argument(
        "--threads", type=int, metavar="N", help="for the network (default: one a core)"
    )
    add_ray_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    from korcoref.predict.batches import Job

    require_fraction(threshold=arguments.threshold)
    options = {field.name: getattr(arguments, field.name) for field in fields(Job)}
    require_positive(**{x: options[x] for x in ("batch_size", "threads") if options[x] is not None})
    options["include_package"] = tuple(arguments.include_package)
    options["aliases"] = _read_aliases(arguments.aliases)
    job = Job(**options)
    if arguments.ray:
        from korcoref.integrations.ray_predict import RayPrediction

        with RayPrediction(job, arguments.ray, arguments.output) as prediction:
            return batch.process(arguments, prediction.start)
    job = job.reading(arguments.files or ["-"])
    return batch.process(arguments, lambda: partial(job.run, job.load()))


def _read_aliases(path: str | None) -> Aliases:
    from korcoref.predict.aliases import Aliases

    try:
        table = json.loads(Path(path).read_bytes()) if path else {}
    except ValueError as error:
        example = '{"한빛전자": ["한빛", "HBE"]}'
        raise InputError(f"aliases are JSON in UTF-8, such as {example} ({error})", path) from None
    with located(path):
        return Aliases().extended(table)

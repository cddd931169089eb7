"""Find the coreference clusters of texts."""

from __future__ import annotations

import argparse
from collections.abc import Callable

from korcoref.cli import batch
from korcoref.document import Document


def add_arguments(parser: argparse.ArgumentParser) -> None:
    batch.add_arguments(parser, needs_target=False)
    parser.add_argument(
        "--model",
        default="wiki",
        metavar="NAME|PATH",
        help="wiki (the default; non-commercial), novel, sieve, sieve-people, a model.tar.gz "
        "or an exported folder",
    )
    parser.add_argument(
        "--threshold", type=float, default=0.0, help="leave out links with less confidence (0 to 1)"
    )
    parser.add_argument("--use-speakers", action="store_true", help="take speakers from the input")
    parser.add_argument(
        "--use-mentions", action="store_true", help="cluster the mentions of the input's clusters"
    )
    parser.add_argument("--device", default="cpu", help="a torch device, such as cuda")


def run(arguments: argparse.Namespace) -> int:
    def prepare() -> Callable[[Document], Document]:
        from korcoref.resolver import load

        resolver = load(arguments.model, threshold=arguments.threshold, device=arguments.device)
        return lambda document: resolver(
            document,
            speakers=(document.speakers or None) if arguments.use_speakers else None,
            mentions=[m.span for m in document.mentions] if arguments.use_mentions else None,
        )

    return batch.process(arguments, prepare)

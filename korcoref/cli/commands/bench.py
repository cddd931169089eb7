"""Measure speed and memory, from text to clusters."""

from __future__ import annotations

import argparse
import json
import os

from korcoref.cli.output import show
from korcoref.core.errors import require_positive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--data",
        default=f"{os.environ.get('KORCOREF_CORPUS') or 'ecmt'}:train",
        help="a file or CORPUS:SPLIT (default: the training split of KORCOREF_CORPUS, else ecmt)",
    )
    add(
        "--systems",
        nargs="+",
        metavar="NAME[:PRECISION]",
        help="kiwi, encoder, e2e, c2f, c2f_wide, headptr, headptr_plus or any model "
        "(default: all built in)",
    )
    add("--documents", type=int, default=10, help="how many of the usual length (default: 10)")
    add(
        "--lengths",
        nargs="+",
        type=int,
        default=[1, 10, 100],
        help="multiples of the usual length (default: 1 10 100)",
    )
    add("--device", default="cpu", help="a torch device, such as cuda")
    add("--json", action="store_true", help="one JSON object")


def run(arguments: argparse.Namespace) -> None:
    from korcoref.bench.subjects import DEFAULT_SUBJECTS
    from korcoref.bench.suite import run_suite
    from korcoref.bench.table import lines

    require_positive(documents=arguments.documents, lengths=min(arguments.lengths))
    subjects = list(dict.fromkeys(arguments.systems or DEFAULT_SUBJECTS))
    figures = run_suite(
        arguments.data, subjects, arguments.documents, arguments.lengths, arguments.device
    )
    show(json.dumps(figures) if arguments.json else "\n".join(lines(figures)))

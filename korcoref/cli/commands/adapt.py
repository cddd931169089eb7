"""Go on training a model on your own labels, and print held-out scores before and after."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

from korcoref.cli.options import add_package_argument
from korcoref.cli.output import show
from korcoref.core.errors import require_positive

_MEASURES = {"conll": "CoNLL F1", "dropped_subjects": "Dropped subjects, F1"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("labels", nargs="+", metavar="LABELS", help="labelled files, in any format")
    parser.add_argument("--model", default="general", metavar="NAME|PATH", help="default: general")
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR")
    parser.add_argument("--dev", metavar="LABELS", help="to score on (default: a fifth, held out)")
    parser.add_argument("--epochs", type=int, default=12, help="default: 12")
    parser.add_argument("--learning-rate", type=float, default=3e-4, help="default: 3e-4")
    parser.add_argument("--json", action="store_true", help="print the scores as JSON")
    add_package_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    require_positive(epochs=arguments.epochs, learning_rate=arguments.learning_rate)

    from korcoref.systems.registry import include_packages
    from korcoref.training.adapt import adapt

    include_packages(arguments.include_package)
    given = (arguments.model, arguments.labels, arguments.dev, arguments.output)
    result = adapt(*given, arguments.epochs, arguments.learning_rate)
    lines = [
        f"Trained on {result['training']} documents, and scored on {result['held_out']} others."
    ]
    for name, before in result["before"].items():
        lines.append(f"{_MEASURES[name]}: {before:.1f} before, {result['after'][name]:.1f} after")
    show(json.dumps(result) if arguments.json else "\n".join(lines))
    print(f"Use it with: korcoref predict --model {arguments.output}", file=sys.stderr)

"""Score a system's clusters against the gold."""

from __future__ import annotations

import argparse
import json

from korcoref.cli.output import show

_NAMES = {
    **{"muc": "MUC", "bcub": "B-cubed", "ceafe": "CEAF-e", "ceafm": "CEAF-m"},
    **{"blanc": "BLANC", "lea": "LEA", "mentions": "mentions"},
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="a file, a folder or CORPUS:SPLIT")
    parser.add_argument("system", metavar="SYSTEM", help="likewise, or - for standard input")
    parser.add_argument("--match", choices=("head", "exact"), default="head", help="default: head")
    parser.add_argument(
        "--singletons", choices=("drop", "keep"), default="drop", help="default: drop"
    )
    parser.add_argument("--json", action="store_true", help="one JSON object, in fractions of 1")


def run(arguments: argparse.Namespace) -> None:
    from korcoref.core.errors import located
    from korcoref.corpora.sources import load_documents, load_labelled
    from korcoref.scoring.scorer import score

    gold, system = load_labelled(arguments.gold), list(load_documents(arguments.system))
    with located(arguments.system):
        scores = score(gold, system, arguments.match, arguments.singletons)
    if arguments.json:
        show(json.dumps(scores))
        return
    show(f"{'':10}{'precision':>10}{'recall':>10}{'F1':>10}")
    for key, name in _NAMES.items():
        show(f"{name:10}" + "".join(f"{100 * value:10.2f}" for value in scores[key].values()))
    show(f"{'CoNLL':30}{100 * scores['conll']:10.2f}")
    show(f"({arguments.match} match; singletons: {arguments.singletons})")

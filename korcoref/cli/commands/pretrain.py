"""Train a BERT over morpheme/POS subwords on your text, or train an encoder further."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from korcoref.cli.output import show
from korcoref.core.errors import InputError, require_positive
from korcoref.pretrain.presets import FURTHER_LEARNING_RATE, PRESETS

_OVERRIDES = {"steps": int, "batch_size": int, "vocabulary_size": int, "learning_rate": float}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="+", metavar="TEXT", help="files, folders or CORPUS:SPLIT")
    add(
        "-o", "--output", required=True, type=Path, metavar="DIR", help="repeat a command to resume"
    )
    add("--preset", choices=PRESETS, default="small", help="default: small")
    add("--encoder", metavar="NAME|DIR", help="go on from this encoder, with masked tokens alone")
    for name, kind in _OVERRIDES.items():
        add(f"--{name.replace('_', '-')}", type=kind, help="default: the preset's")
    add("--seed", type=int, default=1, help="default: 1")


def run(arguments: argparse.Namespace) -> None:
    changes = {n: value for n in _OVERRIDES if (value := getattr(arguments, n)) is not None}
    # No steps leave the encoder as it starts: a control for what the training is worth.
    require_positive(**{n: value for n, value in changes.items() if (n, value) != ("steps", 0)})
    if arguments.encoder and arguments.vocabulary_size:
        raise InputError("--encoder keeps its own vocabulary; leave out --vocabulary-size")
    if arguments.encoder:
        changes.setdefault("learning_rate", FURTHER_LEARNING_RATE)

    from korcoref.encoders.sources import find_pretrained
    from korcoref.pretrain.pipeline import pretrain

    start = find_pretrained(arguments.encoder) if arguments.encoder else None
    preset = PRESETS[arguments.preset]._replace(**changes)
    if losses := pretrain(arguments.sources, arguments.output, preset, arguments.seed, start):
        show(json.dumps(losses))

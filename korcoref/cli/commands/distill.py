"""Label raw texts with a teacher, and train a student on them. Run it again to resume."""

from __future__ import annotations

import argparse
from dataclasses import fields
from pathlib import Path

from korcoref.cli.output import show
from korcoref.core.errors import require_positive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("texts", nargs="*", metavar="TEXTS", help="files, folders or CORPUS:SPLIT")
    add("--teacher", action="append", default=[], metavar="MODEL", help="several share the texts")
    add("-o", "--output", required=True, type=Path, metavar="DIR")
    add("--student", default="small", metavar="MODEL|CONFIG", help="default: small")
    add("--start", metavar="MODEL", help="the student takes those of its weights that fit")
    add("--gold", action="append", default=[], metavar="LABELS", help="labelled texts to learn too")
    add("--gold-share", type=float, default=0.3, help="of the texts drawn (default: 0.3)")
    add("--dev", metavar="LABELS", help="scored on the way, and used to calibrate confidence")
    add("--updates", type=int, default=1000, help="default: 1000")
    add("--minutes", type=float, help="end the schedule in this time, if that is sooner")
    add("--batch-morphemes", type=int, default=2000, metavar="N", help="default: 2000")
    add("--learning-rate", type=float, default=3e-4, help="default: 3e-4")
    add("--encoder-learning-rate", type=float, default=5e-5, help="default: 5e-5")
    add("--seed", type=int, default=1)
    add("--device", default="cpu", help="a torch device, such as cuda")
    add("--jobs", type=int, default=1, help="processes that analyse the texts (default: 1)")


def run(arguments: argparse.Namespace) -> None:
    require_positive(jobs=arguments.jobs)

    from korcoref.training.distill import Course, distill
    from korcoref.training.loop import Recipe

    recipe = Recipe(**{field.name: getattr(arguments, field.name) for field in fields(Recipe)})
    sources = (arguments.teacher, arguments.texts, arguments.gold, arguments.gold_share)
    course = Course(arguments.student, *sources, arguments.dev, recipe, arguments.start)
    distill(course, arguments.output, arguments.device, arguments.jobs)
    show(f"Use it with: korcoref predict --model {arguments.output}")

"""Train what is missing, score it, and write the comparison report."""

from __future__ import annotations

import argparse
import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING

from korcoref.cli.commands.setup import installed_allennlp
from korcoref.cli.options import add_package_argument, add_ray_argument
from korcoref.cli.output import report_error, show
from korcoref.core.errors import InputError, require_positive

if TYPE_CHECKING:
    from korcoref.compare.runs.plan import Plan
    from korcoref.compare.runs.run import Run

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--corpus",
        default=os.environ.get("KORCOREF_CORPUS") or "sample",
        help="a name, a folder of splits, or a test file (default: KORCOREF_CORPUS, else sample)",
    )
    add(
        "--profile",
        default=os.environ.get("KORCOREF_PROFILE") or "cpu",
        help="default: KORCOREF_PROFILE, else cpu",
    )
    add(
        "--tables",
        nargs="+",
        metavar="TABLE",
        help="3 to 7 (the default), curve, decoding, gold, ner, plus, extra, encoders, pruning, "
        "cheaper",
    )
    add(
        "--systems",
        nargs="+",
        default=[],
        metavar="NAME",
        help="run only these: rows of the tables, ready models, registered systems, or "
        "NAME=PATH for a saved model or a .jsonnet file",
    )
    add_package_argument(parser)
    add(
        "--seeds",
        nargs="+",
        type=int,
        default=[1, 2, 3],
        help="for the main systems (default: 1 2 3)",
    )
    add("--variant-seeds", nargs="+", type=int, help="for the others (default: the first seed)")
    add(
        "--add",
        action="append",
        default=[],
        metavar="NAME=FILE",
        help="a row for another system's test predictions; files of one name are its seeds",
    )
    add("--match", choices=("head", "exact"), default="head", help="default: head")
    add("--singletons", choices=("drop", "keep"), default="drop", help="default: drop")
    add("--folds", type=int, metavar="N", help="cross-validate over all the documents")
    add(
        "--against",
        default="headptr",
        metavar="NAME",
        help="the row of the paired test (default: headptr)",
    )
    add(
        "--own-example",
        action="store_true",
        help="show a test document of the corpus, not the sample's",
    )
    add("--jobs", type=int, default=1, help="runs at a time, which share the cores (default: 1)")
    add("--threads", type=int, help="for each run (default: its share; 1 on Ray)")
    add_ray_argument(parser)
    add("--report-only", action="store_true", help="train nothing; report the finished runs")
    add(
        "--runs",
        type=Path,
        default=Path("runs/compare"),
        metavar="DIR",
        help="for weights and logs (default: runs/compare)",
    )
    add(
        "-o",
        "--output",
        type=Path,
        default=Path("runs/reports"),
        metavar="DIR",
        help="for reports and records (default: runs/reports)",
    )
    add("--name", help="of the report's files (default: the corpus's)")


def run(arguments: argparse.Namespace) -> int:
    from korcoref.compare.reports.files import write_report
    from korcoref.compare.runs.added import added_rows
    from korcoref.compare.runs.collection import Collector
    from korcoref.compare.runs.sweep import missing_runs

    plan = _plan(arguments)
    definitions = plan.definitions
    tables = definitions.choose(arguments.tables, arguments.systems, bool(arguments.add))
    names = definitions.names()
    added = added_rows(arguments.add, names, plan.corpus.documents("test"), arguments.singletons)
    if arguments.against not in {*names, *(row.system for row in added)}:
        raise InputError(f"--against is {arguments.against!r}, which is no system and no added row")
    if not plan.corpus.can_train and not arguments.systems:
        logger.warning("the corpus has no train file, so rows that need training are left out")
    missing = [] if arguments.report_only else missing_runs(plan.wanted(tables, arguments.systems))
    failures = _sweep(missing, arguments) if missing else {}
    try:
        collector = Collector(plan, arguments.match, arguments.singletons, arguments.report_only)
        comparison = collector.collect(tables, added, arguments.own_example)
        for path in write_report(comparison, arguments.against, failures, arguments.output):
            show(str(path))
    finally:
        for name, cause in failures.items():
            report_error(InputError(f"the run {name} failed: {cause}"))
    return 1 if failures else 0


def _plan(arguments: argparse.Namespace) -> Plan:
    from korcoref.compare.runs.corpus import Corpus
    from korcoref.compare.runs.plan import Plan
    from korcoref.systems.registry import include_packages

    require_positive(jobs=arguments.jobs, threads=arguments.threads or 1)
    if arguments.folds is not None and arguments.folds < 2:
        raise InputError(f"--folds is {arguments.folds}; use 2 or more")
    include_packages(arguments.include_package)
    corpus = Corpus(arguments.corpus, arguments.folds or 0)
    seeds = list(dict.fromkeys(arguments.seeds))
    return Plan(
        *(corpus.name(arguments.name), corpus, arguments.profile, seeds),
        list(dict.fromkeys(arguments.variant_seeds or seeds[:1])),
        *(arguments.runs, arguments.output, tuple(arguments.include_package)),
    )


def _sweep(runs: list[Run], arguments: argparse.Namespace) -> dict[str, str]:
    from korcoref.compare.runs.sweep import ProcessLauncher, run_all
    from korcoref.integrations.ray_cluster import connected
    from korcoref.integrations.ray_sweep import RayLauncher

    trains = any(run.trains for run in runs)
    if trains and not installed_allennlp():
        raise InputError("training needs AllenNLP; run `korcoref setup`")
    if not arguments.ray:
        return run_all(runs, ProcessLauncher(arguments.jobs, arguments.threads, trains))
    with connected(arguments.ray) as ray:
        return run_all(runs, RayLauncher(ray, arguments.threads or 1))

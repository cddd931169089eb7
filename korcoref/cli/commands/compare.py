"""Train what is missing, score it, and write the comparison report."""

from __future__ import annotations

import argparse
import os
from pathlib import Path
from typing import Any

from korcoref.cli.commands.setup import installed_allennlp
from korcoref.cli.options import add_ray_argument
from korcoref.cli.output import report_error, show
from korcoref.core.errors import InputError, require_positive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--corpus",
        default=os.environ.get("KORCOREF_CORPUS") or "sample",
        help="default: KORCOREF_CORPUS, else sample",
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
        help="3 to 7 (the default), gold, ner, plus, extra, encoders, pruning, cheaper",
    )
    add("--systems", nargs="+", default=[], metavar="NAME", help="only these rows")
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
        help="a row for another system's test predictions",
    )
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


def run(arguments: argparse.Namespace) -> int:
    from korcoref.compare.reports.files import write_report
    from korcoref.compare.runs.collection import collect, score_outsider
    from korcoref.compare.runs.plan import Plan
    from korcoref.compare.runs.sweep import missing_runs

    require_positive(jobs=arguments.jobs, threads=arguments.threads or 1)
    seeds = list(dict.fromkeys(arguments.seeds))
    variant_seeds = list(dict.fromkeys(arguments.variant_seeds or seeds[:1]))
    plan = Plan(
        arguments.corpus, arguments.profile, seeds, variant_seeds, arguments.runs, arguments.output
    )
    tables = plan.tables(arguments.tables or plan.definitions["default_tables"], arguments.systems)
    outsiders = [score_outsider(plan, entry) for entry in arguments.add]
    if arguments.against not in (*plan.definitions["systems"], *(o["system"] for o in outsiders)):
        raise InputError(f"--against is {arguments.against!r}, which is no system and no added row")
    runs = (run for table in tables.values() for row in table["rows"] for run in row["runs"])
    failures = {}
    if not arguments.report_only and (missing := missing_runs(runs)):
        if not installed_allennlp():
            raise InputError("training needs AllenNLP; run `korcoref setup`")
        failures = _train(missing, arguments)
    comparison = collect(plan, list(tables), outsiders, arguments.own_example)
    for path in write_report(comparison, arguments.against, failures, arguments.output):
        show(str(path))
    for name, cause in failures.items():
        report_error(InputError(f"the run {name} failed: {cause}"))
    return 1 if failures else 0


def _train(runs: list[Any], arguments: argparse.Namespace) -> dict[str, str]:
    from korcoref.compare.runs.sweep import ProcessLauncher, run_all
    from korcoref.integrations.ray_cluster import connected
    from korcoref.integrations.ray_sweep import RayLauncher

    if not arguments.ray:
        return run_all(runs, ProcessLauncher(arguments.jobs, arguments.threads))
    with connected(arguments.ray) as ray:
        return run_all(runs, RayLauncher(ray, arguments.threads or 1))

"""Check a corpus, or split one."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from korcoref.cli.batch import add_format_argument, add_reading_arguments, reading_options
from korcoref.cli.output import report_error, show
from korcoref.core.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    check = actions.add_parser("check", help="counts, the head model's ceiling, and every problem")
    check.add_argument("--json", action="store_true", help="one JSON object")
    split = actions.add_parser("split", help="write train, dev and test files, by source document")
    split.add_argument("-o", "--output", required=True, type=Path, metavar="DIR")
    split.add_argument("--seed", type=int, default=1, help="default: 1")
    split.add_argument("--dev", type=float, default=0.1, help="share of sources (default: 0.1)")
    split.add_argument("--test", type=float, default=0.2, help="share of sources (default: 0.2)")
    for action, work in ((check, _check), (split, _split)):
        action.add_argument("paths", nargs="+", metavar="PATH", help="files, folders or corpora")
        add_format_argument(action)
        add_reading_arguments(action)
        action.set_defaults(work=work)


def run(arguments: argparse.Namespace) -> int:
    return int(arguments.work(arguments))


def _check(arguments: argparse.Namespace) -> int:
    from korcoref.corpora.inspection import inspect, parts_of

    reports, status = {}, 0
    for part in (part for path in arguments.paths for part in parts_of(path)):
        counts, problems = inspect(part, arguments.source_format, **reading_options(arguments))
        reports[part] = counts | {"problems": [str(problem) for problem in problems]}
        for problem in problems:
            report_error(problem)
            status = 2
        if not arguments.json:
            show(part)
            for name, value in (counts | {"problems": len(problems)}).items():
                figure = f"{value:.2%}" if name.endswith("share") else round(value, 3)
                show(f"  {name.replace('_', ' '):28}{figure:>10}")
    if arguments.json:
        show(json.dumps(reports, ensure_ascii=False))
    return status


def _split(arguments: argparse.Namespace) -> int:
    from korcoref.corpora.sources import SPLITS, load_documents
    from korcoref.corpora.splitting import split_documents
    from korcoref.formats.writing import write

    targets = {split: arguments.output / f"{split}.jsonl" for split in SPLITS}
    if taken := next((path for path in targets.values() if path.exists()), None):
        raise InputError("exists already; remove it, or name another folder", str(taken))
    documents = [
        d
        for path in arguments.paths
        for d in load_documents(path, arguments.source_format, **reading_options(arguments))
    ]
    splits = split_documents(documents, arguments.seed, arguments.dev, arguments.test)
    for split, members in splits.items():
        write(members, targets[split])
        show(f"{targets[split]}: {len(members)} documents")
    return 0

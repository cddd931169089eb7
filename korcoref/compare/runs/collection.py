"""Gathering finished runs, and other systems' predictions, for a report."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from korcoref.compare.reports.comparison import Comparison, Row, Table
from korcoref.compare.runs.plan import Plan
from korcoref.compare.runs.records import RunRecord, example_document
from korcoref.core.errors import InputError, located
from korcoref.corpora.sources import load_documents, load_labelled
from korcoref.document import Document
from korcoref.saved.archive import describe
from korcoref.scoring.evaluation import evaluate
from korcoref.scoring.scorer import pair_documents


def score_outsider(plan: Plan, entry: str) -> RunRecord:
    name, _, path = entry.partition("=")
    if not name or not path or name in plan.definitions["systems"]:
        raise InputError(f"--add is {entry!r}; use NAME=FILE, with a name that no system has")
    gold = load_labelled(f"{plan.corpus}:test")
    with located(path):
        return {"system": name, "test": evaluate(pair_documents(gold, load_documents(path)))}


def collect(
    plan: Plan, asked: Sequence[str], outsiders: Sequence[RunRecord], own_example: bool
) -> Comparison:
    """The tables asked for, and any other whose every row has a run from before."""
    names = [
        n for n, t in plan.definitions["tables"].items() if n in asked or _has_records(plan, t)
    ]
    planned = plan.tables(names)
    tables = []
    for name, table in planned.items():
        rows = [row for entry in table["rows"] if (row := _row(plan, entry)).records]
        if table["setting"] == "text" and table["split"] == "test":
            rows += [Row(record["system"], [record], "added from a file") for record in outsiders]
        if rows:
            tables.append(Table(name, table["title"], table["setting"], table["split"], rows))
    if not tables:
        raise InputError(f"no run has finished; the logs are in {plan.work / plan.name}")
    entries: list[Any] = next((t["rows"] for t in planned.values() if t["setting"] == "text"), [])
    runs = [e["runs"][0] for e in entries if plan.definitions["systems"][e["system"]].get("main")]
    gold = load_labelled(f"{plan.corpus}:test")[0] if own_example else example_document()
    examples: dict[str, Document] = {"gold": gold}
    for run in runs:
        if (record := run.record()) and not own_example:
            examples[run.system] = gold.with_clusters(record["example"])
        elif record and (path := run.folder / "test.jsonl").is_file():
            examples[run.system] = next(load_documents(str(path)))
    return Comparison(plan.name, plan.profile, tables, examples)


def _has_records(plan: Plan, table: dict[str, Any]) -> bool:
    folder = plan.output / "records" / plan.name
    return all(
        any(folder.glob(f"{row['system']}.{table['setting']}.*.json")) for row in table["rows"]
    )


def _row(plan: Plan, entry: dict[str, Any]) -> Row:
    system = plan.definitions["systems"][entry["system"]]
    records = [record for run in entry["runs"] if (record := run.record())]
    config = entry["runs"][0].config
    notes = [system.get("note")]
    if layers := describe(config).analyser.file_layers:
        notes.append(f"not text only: reads the file's {' and '.join(layers)}")
    if isinstance(sources := config["train_data_path"], list):
        notes.append(f"trained on {' and '.join(sources)}")
    note = "; ".join(filter(None, notes))
    return Row(entry["system"], records, note, entry["paper"], system.get("heads_only", False))

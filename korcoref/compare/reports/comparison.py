"""What a report is made from, and its summary over seeds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

import numpy as np

from korcoref.document import Document
from korcoref.scoring.metrics import METRICS
from korcoref.scoring.significance import bootstrap_interval, paired_test

Summary = dict[str, Any]

_COSTS = ("parameters", "training_seconds", "documents_per_second", "peak_megabytes")
_ORIGIN = ("system", "setting", "seed", "data_hash", "commit", "versions", "config")


@dataclass(frozen=True)
class Row:
    system: str
    records: Sequence[dict[str, Any]]
    note: str = ""
    paper: float | None = None
    heads_only: bool = False


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    setting: str
    split: str
    rows: Sequence[Row]


@dataclass(frozen=True)
class Comparison:
    corpus: str
    profile: str
    tables: Sequence[Table]
    examples: Mapping[str, Document]


def summarise(comparison: Comparison, against: str, failures: Mapping[str, str]) -> Summary:
    """The JSON report. Scores are fractions of 1."""
    rows = {(row.system, t.setting): row for t in comparison.tables for row in t.rows}
    return {
        "corpus": comparison.corpus,
        "profile": comparison.profile,
        "rows": [
            {"system": system, "setting": setting, "seeds": _seeds(row)}
            | {"conll": _mean_conll(row, "test"), "dev_conll": _mean_conll(row, "dev")}
            for (system, setting), row in rows.items()
        ],
        "tables": [_table(table, against) for table in comparison.tables],
        "runs": [
            {key: record[key] for key in _ORIGIN}
            for row in rows.values()
            for record in row.records
            if "config" in record
        ],
        "failures": dict(failures),
    }


def _seeds(row: Row) -> list[int]:
    return [record["seed"] for record in row.records if "seed" in record]


def _mean_conll(row: Row, split: str) -> float | None:
    values = [record[split]["head"]["conll"] for record in row.records if split in record]
    return round(fmean(values), 5) if values else None


def _table(table: Table, against: str) -> Summary:
    reference = next((row for row in table.rows if row.system == against), table.rows[0])
    return {
        **{key: getattr(table, key) for key in ("name", "title", "setting", "split")},
        "against": reference.system,
        "rows": [_row(row, reference, table.split) for row in table.rows],
    }


def _row(row: Row, reference: Row, split: str) -> Summary:
    costs = {key: [r.get("cost", {}).get(key) for r in row.records] for key in _COSTS}
    known = {key: [value for value in values if value is not None] for key, values in costs.items()}
    outcomes = sum((Counter(r[split]["outcomes"]) for r in row.records), Counter[str]())
    return {
        **{"system": row.system, "note": row.note, "seeds": _seeds(row), "paper": row.paper},
        "head": _scores(row, reference, split, "head"),
        "exact": None if row.heads_only else _scores(row, reference, split, "exact"),
        "cost": {key: round(fmean(values), 2) if values else None for key, values in known.items()},
        "outcomes": {key: round(count / len(row.records), 1) for key, count in outcomes.items()},
    }


def _scores(row: Row, reference: Row, split: str, match: str) -> Summary:
    results = [record[split][match] for record in row.records]
    conll = [result["conll"] for result in results]
    counts = _counts(row, split, match)
    has_test = row is not reference and not (match == "exact" and reference.heads_only)
    return {
        **{
            m: {k: round(fmean(r[m][k] for r in results), 5) for k in results[0][m]}
            for m in METRICS
        },
        "conll": round(fmean(conll), 5),
        "deviation": round(stdev(conll), 5) if len(conll) > 1 else None,
        "interval": [round(bound, 5) for bound in bootstrap_interval(counts)],
        "p": round(paired_test(counts, _counts(reference, split, match)), 4) if has_test else None,
    }


def _counts(row: Row, split: str, match: str) -> np.ndarray:
    """[seeds, documents, MUC and B³ and CEAF-e, 4]"""
    counts = np.array([record[split][match]["documents"] for record in row.records])
    return counts.reshape(len(counts), -1, 3, 4)

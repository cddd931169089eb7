"""A comparison summed up over seeds, with its intervals and tests: the JSON report."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from statistics import stdev

import numpy as np

from korcoref.compare.reports.comparison import Comparison, Row, Table
from korcoref.compare.reports.rows import Summary, details, identify, mean
from korcoref.corpora.splitting import source_of
from korcoref.document import Document
from korcoref.scoring.matching import MATCHES
from korcoref.scoring.metrics import METRICS, conll
from korcoref.scoring.scorer import genre_of
from korcoref.scoring.significance import bootstrap_interval, holm, paired_test, too_few_units

_ORIGIN = ("system", "setting", "seed", "data_hash", "commit", "versions", "config")


def summarise(comparison: Comparison, against: str, failures: Mapping[str, str]) -> Summary:
    """Scores are fractions of 1."""
    tables = [_table(comparison, table, against) for table in comparison.tables]
    rows: dict[tuple[str, str], Summary] = {}
    # A row's p is that of the first table that tests it, on the test split if any does.
    pairs = zip(comparison.tables, tables, strict=True)
    for table, summary in sorted(
        pairs, key=lambda pair: (pair[0].by_share, pair[0].split == "dev")
    ):
        for row, scores in zip(table.rows, summary["rows"], strict=True):
            if row.share == 1 and (key := (row.system, table.setting)) not in rows:
                p = (scores[comparison.match] or {}).get("p")
                test = {"p": p, "table": table.name, "against": summary["against"]}
                rows[key] = identify(row) | {"setting": table.setting} | test
                rows[key] |= _headlines(comparison, row)
    runs = {
        (r["system"], r["fingerprint"]): {key: r[key] for key in _ORIGIN} | {"share": row.share}
        for table in comparison.tables
        for row in table.rows
        for r in row.records
        if "config" in r
    }
    return {
        **{key: getattr(comparison, key) for key in ("corpus", "profile", "match", "singletons")},
        "model_labelled": comparison.is_model_labelled,
        "folds": comparison.folds or None,
        "rows": list(rows.values()),
        "tables": tables,
        "runs": list(runs.values()),
        "failures": dict(failures),
    }


def _headlines(comparison: Comparison, row: Row) -> Summary:
    match, gold = comparison.match, comparison.gold.get("test", ())
    if row.heads_only and match == "exact":
        return {"conll": None, "dev_conll": None, "by_genre": {}, "by_document": []}
    scores = conll(_counts(row, "test", match)).mean(axis=0).round(4).tolist()
    return {
        "conll": mean(record["test"][match]["conll"] for record in row.records),
        "dev_conll": mean(r["dev"][match]["conll"] for r in row.records if "dev" in r),
        "by_genre": _by_genre(_counts(row, "test", match), gold),
        "by_document": [{"id": d.id, "conll": x} for d, x in zip(gold, scores, strict=False)],
    }


def _table(comparison: Comparison, table: Table, against: str) -> Summary:
    gold = comparison.gold.get(table.split, ())
    sources = [source_of(d) or f"#{number}" for number, d in enumerate(gold)] or None
    rows = [identify(row) | details(row, table.split) for row in table.rows]
    reference = next((row for row in table.rows if row.system == against), table.rows[0])
    for match in MATCHES:
        tested = []
        for row, summary in zip(table.rows, rows, strict=True):
            summary[match] = None
            if match == "head" or not row.heads_only:
                counts = _counts(row, table.split, match)
                summary[match] = _scores(row, table.split, match, sources)
                summary[match]["by_genre"] = _by_genre(counts, gold)
                is_comparable = not table.by_share and (match == "head" or not reference.heads_only)
                if is_comparable and row is not reference:
                    baseline = _counts(reference, table.split, match)
                    tested.append((summary[match], paired_test(counts, baseline, sources)))
        for (scores, p), corrected in zip(tested, holm([p for _, p in tested]), strict=True):
            scores |= {"p": round(corrected, 4), "p_uncorrected": round(p, 4)}
    units = len(set(sources)) if sources else _counts(reference, table.split, "head").shape[1]
    comparisons = 1 if table.by_share else max(len(rows) - 1, 1)
    return {
        **{key: getattr(table, key) for key in ("name", "title", "setting", "split", "by_share")},
        **{"against": reference.system, "units": units},
        "warning": too_few_units(units, comparisons),
        "rows": rows,
    }


def _scores(row: Row, split: str, match: str, sources: Sequence[str] | None) -> Summary:
    results = [record[split][match] for record in row.records]
    scores = [result["conll"] for result in results]
    interval = bootstrap_interval(_counts(row, split, match), sources)
    return {
        **{m: {k: mean(r[m][k] for r in results) for k in results[0][m]} for m in METRICS},
        "conll": mean(scores),
        "deviation": round(stdev(scores), 5) if len(scores) > 1 else None,
        "interval": interval and [round(bound, 5) for bound in interval],
        **{"p": None, "p_uncorrected": None},
    }


def _by_genre(counts: np.ndarray, gold: Sequence[Document]) -> dict[str, float | None]:
    genres = np.array([genre_of(document) for document in gold], dtype=object)
    return {
        genre: mean(conll(counts[:, genres == genre].sum(axis=1)).tolist())
        for genre in sorted(set(filter(None, genres)))
    }


def _counts(row: Row, split: str, match: str) -> np.ndarray:
    """[seeds, documents, MUC and B³ and CEAF-e, 4]"""
    counts = np.array([record[split][match]["documents"] for record in row.records])
    return counts.reshape(len(counts), -1, 3, 4)

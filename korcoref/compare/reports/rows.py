"""What a row is, what it cost and how it erred, as means over its seeds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from statistics import fmean
from typing import Any

from korcoref.compare.reports.comparison import Row

Summary = dict[str, Any]

COSTS = {
    "parameters": "Trained parameters",
    "training_seconds": "Training (s)",
    "documents_per_second": "Documents/s",
    "peak_megabytes": "Peak memory (MB)",
    "updates": "Updates",
    "seconds_per_update": "Seconds an update",
    "characters_per_second": "Characters/s",
}
RISE = 0.005


def mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), 5) if known else None


def name_with_share(row: Summary) -> str:
    """Tells a learning curve's runs apart."""
    return f"{row['system']}" + f" on {100 * row['share']:.3g}%" * (row["share"] < 1)


def identify(row: Row) -> Summary:
    return {
        "system": row.system,
        "description": describe(row.records[0]),
        "seeds": [record["seed"] for record in row.records if record.get("seed") is not None],
        "outdated": row.is_outdated,
    }


def details(row: Row, split: str) -> Summary:
    results = [record[split] for record in row.records]
    outcomes = sum((Counter(result["outcomes"]) for result in results), Counter[str]())
    curves = [curve for record in row.records for curve in record.get("curves", ())]
    return {
        **{"note": row.note, "paper": row.paper, "share": row.share},
        "dropped_subjects": _means(result.get("dropped_subjects") for result in results),
        "cost": {key: mean(r.get("cost", {}).get(key) for r in row.records) for key in COSTS},
        "outcomes": {key: round(count / len(results), 1) for key, count in outcomes.items()},
        "counts_merged": "singletons" in results[0],  # Early records have neither key.
        "curves": [curve | {"still_rising": is_still_rising(curve)} for curve in curves],
        "answers": _means(record.get("answers") for record in row.records),
    }


def describe(record: dict[str, Any]) -> str:
    """From the config that the run had, as in "frozen encoder, 200 units"."""
    if "config" not in record:
        return "outside system"
    if not record["config"]:
        return "function" if record["is_function"] else "ready model"
    model = record["config"]["model"]
    if "network" not in model:
        return "rules" if model["type"] == "sieve" else model["type"]
    members = model["network"].get("members", [model["network"]])
    encoder, rnn = members[0].get("encoder", {}), members[0].get("rnn") or {}
    parts = [f"ensemble of {len(members)}"] if len(members) > 1 else []
    parts.append("fine-tuned encoder" if encoder.get("fine_tune") else "frozen encoder")
    return ", ".join(parts + ([f"{rnn['size']:g} units"] if "size" in rnn else []))


def is_still_rising(curve: dict[str, Any]) -> bool:
    """Whether the budget ran out while the last quarter of the updates still gained."""
    points = list(zip(curve["updates"], curve["conll"], strict=True))
    before = [score for updates, score in points if updates <= 0.75 * curve["updates"][-1]]
    return not curve["stopped_early"] and max(curve["conll"]) - max(before, default=0) > RISE


def _means(entries: Iterable[Summary | None]) -> Summary | None:
    known = [entry for entry in entries if entry]
    return {key: mean(entry[key] for entry in known) for key in known[0]} if known else None

"""A record's scores of one split: without singletons, and with them."""

from __future__ import annotations

from collections.abc import Sequence

from korcoref.compare.runs.records import RunRecord
from korcoref.document import Document
from korcoref.scoring.evaluation import evaluate
from korcoref.scoring.heads import analysed
from korcoref.scoring.matching import SINGLETONS

_KEYS = {"drop": "{}", "keep": "{}_with_singletons"}


def score_both_ways(split: str, pairs: Sequence[tuple[Document, Document]]) -> RunRecord:
    pairs = [(analysed(gold), system) for gold, system in pairs]
    return {_KEYS[way].format(split): evaluate(pairs, way) for way in SINGLETONS}


def scored(record: RunRecord, singletons: str) -> RunRecord | None:
    """The record with these scores as its `dev` and `test`. Early records have only one kind."""
    keys = {split: _KEYS[singletons].format(split) for split in ("dev", "test")}
    found = {split: record[key] for split, key in keys.items() if key in record}
    return record | found if found else None

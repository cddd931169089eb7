"""Rows from files of predictions that other systems made, or of a language model's answers."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from korcoref.compare.reports.comparison import Row
from korcoref.core.errors import InputError, located
from korcoref.corpora.sources import load_documents
from korcoref.document import Document
from korcoref.formats.answers import is_answers_file, read_answers
from korcoref.scoring.evaluation import evaluate
from korcoref.scoring.heads import analysed
from korcoref.scoring.pairing import pair_documents


def added_rows(
    entries: Sequence[str], taken: Collection[str], gold: Sequence[Document], singletons: str
) -> list[Row]:
    """One for each name of the `NAME=FILE` entries. Files of one name are its seeds."""
    gold = [analysed(document) for document in gold] if entries else []
    rows: dict[str, Row] = {}
    for entry in dict.fromkeys(entries):
        name, _, path = entry.partition("=")
        if not name or not path or name in taken:
            raise InputError(f"--add is {entry!r}; use NAME=FILE, with a name that no system has")
        with located(path):
            is_answers = is_answers_file(path)
            found, counts = read_answers(path, gold) if is_answers else (load_documents(path), {})
            pairs = pair_documents(gold, found)
            record = {"system": name, "test": evaluate(pairs, singletons), "answers": counts}
        predictions = [system for _, system in pairs]
        row = rows.get(name) or Row(name, [], "added from a file", predictions=predictions)
        rows[name] = replace(row, records=[*row.records, record | {"seed": len(row.records) + 1}])
    return list(rows.values())

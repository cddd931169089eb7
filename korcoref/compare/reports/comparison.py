"""What a report is made from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from korcoref.document import Document


@dataclass(frozen=True)
class Row:
    system: str
    records: Sequence[dict[str, Any]]
    """One for each seed."""
    note: str = ""
    paper: float | None = None
    heads_only: bool = False
    share: float = 1
    """Of the training documents."""
    is_outdated: bool = False
    predictions: Sequence[Document] = ()
    """Of one seed on the test documents, where they are at hand."""


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    setting: str
    split: str
    rows: Sequence[Row]
    by_share: bool = False
    """Whether it is a learning curve."""


@dataclass(frozen=True)
class Comparison:
    corpus: str
    profile: str
    tables: Sequence[Table]
    examples: Mapping[str, Document]
    gold: Mapping[str, Sequence[Document]] = field(default_factory=dict)
    """Each split's documents, in the order of the records' counts."""
    match: str = "head"
    singletons: str = "drop"
    is_model_labelled: bool = False
    folds: int = 0

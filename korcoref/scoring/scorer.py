"""Scoring a system's documents against the gold's."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from korcoref.core.errors import InputError
from korcoref.document import Document
from korcoref.scoring.matching import match_mentions
from korcoref.scoring.metrics import count, no_counts, summarise

logger = logging.getLogger(__name__)


def score(
    gold: Iterable[Document],
    system: Iterable[Document],
    match: str = "head",
    singletons: str = "drop",
) -> dict[str, Any]:
    """Every metric over the corpus, as fractions of 1. Documents pair by id."""
    pairs = pair_documents(gold, system)
    counts = sum((count_document(*pair, match, singletons) for pair in pairs), no_counts())
    return summarise(counts) | {"match": match, "singletons": singletons}


def count_document(
    gold: Document, system: Document, match: str = "head", singletons: str = "drop"
) -> np.ndarray:
    matched = match_mentions(gold, system, match, singletons)
    return count(matched.gold, matched.system)


def pair_documents(
    gold: Iterable[Document], system: Iterable[Document]
) -> list[tuple[Document, Document]]:
    keys, responses = _by_id(gold, "gold"), _by_id(system, "system")
    if not any(document.annotated for document in keys.values()):
        raise InputError("the gold has no document with a coreference layer")
    pairs, missing = [], []
    for name, document in keys.items():
        # e2e-coref calls part 0 of CoNLL's document X "X_0".
        aliases = (a for a in (f"{name}_0", name.removesuffix("_0")) if a not in keys)
        found = next((a for a in (name, *aliases) if a in responses), None)
        if found is None:
            missing.append(name)
        pairs.append((document, Document(document.text) if found is None else responses.pop(found)))
    _warn(missing, "gold document(s) missing from the system's file count as all missed")
    _warn(list(responses), "system document(s) not in the gold are ignored")
    return pairs


def _by_id(documents: Iterable[Document], side: str) -> dict[str, Document]:
    listed = list(documents)
    for name, times in Counter(document.id for document in listed).most_common(1):
        if times > 1:
            raise InputError(f"the {side} has {times} documents with the id {name!r}")
    return {document.id: document for document in listed}


def _warn(names: list[str], what: str) -> None:
    if names:
        logger.warning(
            "%d %s: %s", len(names), what, ", ".join(names[:5] + ["..."] * (len(names) > 5))
        )

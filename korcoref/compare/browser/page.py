"""The page's data, and the one file that holds it with its style and script."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template

from korcoref.compare.browser.columns import SUBJECT, gold_column, system_column
from korcoref.core.errors import InputError
from korcoref.core.storage import replacing
from korcoref.document import Document
from korcoref.scoring.breakdown import DISTANCES, TYPES
from korcoref.scoring.heads import analysed
from korcoref.scoring.matching import match_mentions
from korcoref.scoring.metrics import conll, count, no_counts
from korcoref.scoring.pairing import pair_documents
from korcoref.scoring.scorer import genre_of


def write_browser(
    path: str | Path,
    gold: Iterable[Document],
    systems: Mapping[str, Iterable[Document]],
    match: str = "head",
    singletons: str = "drop",
) -> None:
    """Write a page that shows each gold document beside the answers of the named systems."""
    if not systems:
        raise InputError("the error browser needs the answers of at least one system")
    keys = list(gold)
    paired = {name: pair_documents(keys, found) for name, found in systems.items()}
    write_paired(path, paired, match, singletons)


def write_paired(
    path: str | Path,
    systems: Mapping[str, Sequence[tuple[Document, Document]]],
    match: str,
    singletons: str,
) -> None:
    """For each system, its documents as `pair_documents` gave them for one gold."""
    totals = [no_counts() for _ in systems]
    documents, has_subjects = [], False
    for pairs in zip(*systems.values(), strict=True):
        key, columns = analysed(pairs[0][0]), []
        has_subjects |= key.subjects_annotated
        for (_, response), total in zip(pairs, totals, strict=True):
            matched = match_mentions(key, response, match, singletons)
            total += (counts := count(matched.gold, matched.system))
            columns.append(system_column(key, response, matched) | {"conll": float(conll(counts))})
        described = {"id": key.id, "genre": genre_of(key), "text": key.text}
        documents.append(described | {"gold": gold_column(key, matched), "systems": columns})
    data = {
        "systems": [
            {"name": name, "conll": float(conll(total))}
            for name, total in zip(systems, totals, strict=True)
        ],
        "method": f"{match} match; singletons: {singletons}",
        "types": [*TYPES, *[SUBJECT] * has_subjects],
        "distances": DISTANCES,
        "documents": documents,
    }
    page = Template(_resource("page.html")).substitute(
        style=_resource("page.css"),
        script=_resource("page.js"),
        # Without "<", no text can end the element that holds the data.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c"),
    )
    with replacing(Path(path)) as scratch:
        scratch.write_text(page, "utf-8", "backslashreplace")


def _resource(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")

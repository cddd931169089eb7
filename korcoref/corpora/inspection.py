"""Counts, the head model's ceiling, and problems, for a corpus."""

from __future__ import annotations

import re
from collections import Counter
from pathlib import Path
from typing import Any

from korcoref.analysis.structure import Structure, morphology
from korcoref.analysis.targets import LOSSES, count_ceiling
from korcoref.core.errors import InputError
from korcoref.corpora.named import NAMED
from korcoref.corpora.sources import SPLIT_OF_CORPUS, SPLITS, load_documents, split_of
from korcoref.formats.reading import data_files

_HANGUL = re.compile(r"[가-힣\u1100-\u11ff\u3131-\u318e]")
_LEAST_HANGUL = 0.05


def parts_of(source: str) -> list[str]:
    """A corpus's splits, or else the source itself."""
    path = Path(source)
    if not path.exists() and source.partition(":")[0] in NAMED:
        is_split = SPLIT_OF_CORPUS.fullmatch(source)
        return [source] if is_split else [f"{source}:{split}" for split in SPLITS]
    present = {split_of(file) for file in data_files(path)} if path.is_dir() else set()
    return [f"{source}:{split}" for split in SPLITS if split in present] or [source]


def inspect(
    source: str, format: str | None = None, **options: Any
) -> tuple[dict[str, Any], list[InputError]]:
    problems: list[InputError] = []
    counts: Counter[str] = Counter()
    ceiling: Counter[str] = Counter()
    ids: Counter[str] = Counter()
    for document in load_documents(source, format, problems.append, **options):
        if _lacks_hangul(document.text):
            cause = f"the document {document.id!r} has next to no Hangul: {document.text[:30]!r}"
            problems.append(InputError(f"{cause}. Check its format and encoding", source))
        structure = Structure(document.text, *morphology(document))
        ceiling += count_ceiling(structure, document)
        ids[document.id] += 1
        counts.update(
            documents=1,
            without_coreference_layer=not document.annotated,
            characters=len(document.text),
            sentences=len(structure.sentences),
            morphemes=len(structure),
            clusters=len(document.clusters),
            singletons=sum(len(cluster) == 1 for cluster in document.clusters),
            mentions=len(document.mentions),
            repeated_spans=len(document.mentions) - len({m.span for m in document.mentions}),
            dropped_subjects=len(document.dropped_subjects),
        )
    repeated = (name for name, times in ids.items() if times > 1)
    problems += [
        InputError(f"{ids[name]} documents have the id {name!r}", source) for name in repeated
    ]
    if not counts and not problems:
        problems.append(InputError("holds no documents", source))
    lost = {cause: ceiling[cause] for cause in LOSSES}
    return {
        **{name: int(count) for name, count in counts.items()},
        "candidates_per_morpheme": ceiling["candidates"] / max(ceiling["morphemes"], 1),
        **lost,
        "inexpressible_share": sum(lost.values()) / max(ceiling["mentions"], 1),
    }, problems


def _lacks_hangul(text: str) -> bool:
    """The sign of a misread file: a column of numbers, or garbled bytes."""
    return len(_HANGUL.findall(text)) < _LEAST_HANGUL * len("".join(text.split()))

"""Train, dev and test splits in which no source document is on two sides."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable

from korcoref.core.errors import InputError
from korcoref.document import Document


def split_documents(
    documents: Iterable[Document], seed: int, dev: float, test: float
) -> dict[str, list[Document]]:
    """`dev` and `test` are shares of the sources. The order of the files does not matter."""
    if not (dev > 0 and test > 0 and dev + test < 1):
        raise InputError("--dev and --test must be above 0 and together below 1")
    groups: defaultdict[str, list[Document]] = defaultdict(list)
    source_of_text: dict[str, str] = {}
    for document in sorted(documents, key=lambda d: (d.id, d.text)):
        groups[source_of_text.setdefault(document.text, source_of(document))].append(document)
    dev_size, test_size = (max(1, round(share * len(groups))) for share in (dev, test))
    if len(groups) <= dev_size + test_size:
        raise InputError(f"{len(groups)} source document(s) are too few for three splits")
    order = sorted(groups, key=lambda name: hashlib.sha256(ascii((seed, name)).encode()).digest())
    sides = {
        "train": order[dev_size + test_size :],
        "dev": order[:dev_size],
        "test": order[dev_size : dev_size + test_size],
    }
    return {
        split: [d for name in sorted(names) for d in groups[name]] for split, names in sides.items()
    }


def source_of(document: Document) -> str:
    """Its `source` key, or else its id without the number of a part or a scene."""
    if "source" in document.extra:
        return str(document.extra["source"])
    name = re.sub(r"/[0-9]+$", "", document.id)
    if document.source and document.source.format in ("conll", "jsonlines"):
        name = re.sub(r"(?<=[0-9])-[0-9]+(?=(\.json)?$)", "", re.sub(r"_[0-9]+$", "", name))
    return name

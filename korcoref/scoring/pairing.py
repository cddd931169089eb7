"""Deciding which system document answers which gold document."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterable, Sequence

from korcoref.core.errors import InputError
from korcoref.document import Document
from korcoref.scoring.matching import require_scorable

logger = logging.getLogger(__name__)


def pair_documents(
    gold: Iterable[Document], system: Iterable[Document]
) -> list[tuple[Document, Document]]:
    """Each gold document with the system's of that id or, where ids are missing, that position."""
    keys, responses = list(gold), list(system)
    if not any(document.annotated or document.subjects_annotated for document in keys):
        raise InputError("the gold has no document with a coreference layer")
    require_scorable(*keys, *responses)
    in_order = list(zip(keys, responses, strict=False))
    if not all(document.id for document in (*keys, *responses)) and responses:
        if len(keys) == len(responses) and all(a.id in ("", b.id) or not b.id for a, b in in_order):
            return in_order
        if not all(any(document.id for document in side) for side in (keys, responses)):
            raise InputError(
                f"documents without ids pair by position, but the gold has {len(keys)} and the "
                f"system has {len(responses)}"
            )
    return _pair_by_id(_by_id(keys, "gold"), _by_id(responses, "system"))


def _pair_by_id(
    keys: dict[str, Document], responses: dict[str, Document]
) -> list[tuple[Document, Document]]:
    pairs, missing = [], []
    for name, document in keys.items():
        # e2e-coref calls part 0 of CoNLL's document X "X_0".
        aliases = (a for a in (f"{name}_0", name.removesuffix("_0")) if a not in keys)
        found = next((a for a in (name, *aliases) if a in responses), None)
        if found is None:
            missing.append(name)
        pairs.append((document, Document(document.text) if found is None else responses.pop(found)))
    if responses and len(missing) == len(keys):
        raise InputError(
            f"no document of the system has an id of the gold: the system's first is "
            f"{next(iter(responses))!r} and the gold's is {missing[0]!r}"
        )
    _warn(missing, "gold document(s) missing from the system's file count as all missed")
    _warn(list(responses), "system document(s) not in the gold are ignored")
    return pairs


def _by_id(documents: Sequence[Document], side: str) -> dict[str, Document]:
    for name, times in Counter(document.id for document in documents).most_common(1):
        if times > 1:
            raise InputError(f"the {side} has {times} documents with the id {name!r}")
    return {document.id: document for document in documents}


def _warn(names: list[str], what: str) -> None:
    if names:
        logger.warning(
            "%d %s: %s", len(names), what, ", ".join(names[:5] + ["..."] * (len(names) > 5))
        )

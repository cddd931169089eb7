"""From a request's texts to its answer, with no HTTP."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from korcoref.core.errors import located
from korcoref.document import Document
from korcoref.predict.resolver import Resolver
from korcoref.server.messages import Question, Text
from korcoref.server.offsets import Offsets


def answer(resolver: Resolver, question: Question) -> list[dict[str, Any]]:
    """A record for each text."""
    if question.threshold is not None:
        resolver = replace(resolver, threshold=question.threshold)
    batch = question.batch
    # Texts with no spans of their own are quicker together.
    together = resolver.stream([each.text for each in batch if _is_plain(each)])
    records = []
    for number, each in enumerate(batch):
        offsets = Offsets(each.text, question.offsets)
        with located(None if question.texts is None else f"texts[{number}]"):
            protect = offsets.spans_in("protect", each.protect)
            speakers = offsets.spans_in("speakers", each.speakers)
            mentions = offsets.spans_in("mentions", each.mentions)
            if _is_plain(each):
                document = next(together)
            else:
                document = resolver(each.text, speakers=speakers, mentions=mentions)
        record = offsets.record_out(document.to_dict())
        if each.id is not None:
            record["id"] = each.id
        if question.representatives:
            record["representatives"] = [c.representative.text for c in document.clusters]
        if question.rewrites:
            record |= _rewritten(document, question, protect or (), offsets)
        records.append(record)
    return records


def _is_plain(text: Text) -> bool:
    return text.speakers is None and text.mentions is None


def _rewritten(
    document: Document, question: Question, protect: Any, offsets: Offsets
) -> dict[str, Any]:
    resolved = document.resolved(
        subjects=question.subjects,
        quotations=question.quotations,
        protect=protect,
        kinds=question.kinds,
        annotate=question.annotate,
        threshold=question.rewrite_threshold,
    )
    new = Offsets(resolved, question.offsets)
    replacements = [new.span_out(r[:2]) + offsets.span_out(r[2:]) for r in resolved.replacements]
    return {"resolved": resolved.text, "replacements": replacements}

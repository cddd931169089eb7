"""From one answer to clusters in the text that the model was asked about."""

from __future__ import annotations

import re

from korcoref.core.errors import InputError
from korcoref.core.values import Span
from korcoref.formats.answers.bracketed import read_bracketed
from korcoref.formats.answers.listed import read_listed
from korcoref.formats.letters import spell

MAX_ANSWER = 200_000
COUNTS = ("answers", "unreadable", "mentions", "unaligned")
"""An unreadable answer is in neither form. An unaligned mention has no place in the text."""


def align_answer(text: str, answer: str) -> tuple[list[list[Span]], dict[str, int]]:
    """The clusters, without the mentions that have no place in `text`, and `COUNTS`."""
    answer = answer.rpartition("</think>")[2]  # A reasoning model's drafts come first.
    if len(answer) > MAX_ANSWER:
        raise InputError(
            f"the answer has {len(answer):,} characters and the limit is {MAX_ANSWER:,}; split "
            "the document"
        )
    found = read_bracketed(text, answer) or read_listed(text, answer)
    says_none = not found and (re.search(r"\[\s*\]", answer) or spell(text) in spell(answer))
    # A span belongs to the first cluster that claims it.
    cluster_of: dict[Span, int] = {}
    for number, cluster in enumerate(found):
        for span in filter(None, cluster):
            cluster_of.setdefault(span, number)
    clusters: list[list[Span]] = [[] for _ in found]
    for span, number in cluster_of.items():
        clusters[number].append(span)
    mentions = sum(map(len, found))
    counts = (1, int(not found and not says_none), mentions, mentions - len(cluster_of))
    return [cluster for cluster in clusters if cluster], dict(zip(COUNTS, counts, strict=True))

"""Deciding which system mention is which gold mention."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scipy.optimize import linear_sum_assignment

from korcoref.core.errors import InputError, require_choice
from korcoref.core.values import Mention, Span
from korcoref.document import Document
from korcoref.scoring.heads import GoldView
from korcoref.scoring.projection import project

MATCHES = ("head", "exact")
SINGLETONS = ("drop", "keep")
MAX_MENTIONS = 500_000
MAX_SHARING_A_HEAD = 500


@dataclass(frozen=True)
class Matched:
    """Clusters of mention numbers. A system mention that matches has its gold mention's number."""

    gold: list[set[int]]
    system: list[set[int]]
    mentions: list[Mention]
    answers: dict[int, Mention]
    """The system's mentions by number, with the spans that it gave them."""


def require_scorable(*documents: Document) -> None:
    for document in documents:
        if (mentions := sum(map(len, document.clusters))) > MAX_MENTIONS:
            raise InputError(
                f"the document {document.id!r} has {mentions:,} mentions and the scorer's limit is "
                f"{MAX_MENTIONS:,}; split it"
            )


def match_mentions(gold: Document, system: Document, match: str, singletons: str) -> Matched:
    require_choice("match", match, MATCHES)
    require_choice("singletons", singletons, SINGLETONS)
    require_scorable(gold, system)
    view = GoldView(gold)
    keys = _distinct(view, gold.clusters, singletons)
    responses = _distinct(view, project(system, gold), singletons)
    mentions = [mention for cluster in (*keys, *responses) for mention in cluster]
    boundary = sum(map(len, keys))
    rivals: defaultdict[Span, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for number, mention in enumerate(mentions):
        place = view.head(mention) if match == "head" else view.span(mention)
        rivals[place][number >= boundary].append(number)
    if (most := max((len(s) for g in rivals.values() for s in g), default=0)) > MAX_SHARING_A_HEAD:
        raise InputError(
            f"the document {gold.id!r} has {most:,} mentions with one head and the limit is "
            f"{MAX_SHARING_A_HEAD}; use exact match"
        )
    spans = [view.span(mention) for mention in mentions]
    partner = {r: k for group in rivals.values() for k, r in _pair(view, spans, *group)}
    numbers = iter(partner.get(number, number) for number in range(len(mentions)))
    return Matched(
        [{next(numbers) for _ in cluster} for cluster in keys],
        [{next(numbers) for _ in cluster} for cluster in responses],
        mentions,
        {partner.get(n, n): mentions[n] for n in range(boundary, len(mentions))},
    )


def _distinct(
    view: GoldView, clusters: Sequence[Sequence[Mention]], singletons: str
) -> list[list[Mention]]:
    """Of a repeated mention, keeps the copy whose bracket opens first."""
    entries = [(n, mention) for n, cluster in enumerate(clusters) for mention in cluster]
    kept: dict[Span, tuple[int, Mention]] = {}
    for number, mention in sorted(entries, key=lambda entry: entry[1].repeat):
        kept.setdefault(view.span(mention), (number, mention))
    result: list[list[Mention]] = [[] for _ in clusters]
    for number, mention in kept.values():
        result[number].append(mention)
    return [cluster for cluster in result if len(cluster) > (singletons == "drop")]


def _pair(
    view: GoldView, spans: list[Span], keys: list[int], responses: list[int]
) -> list[tuple[int, int]]:
    """Among mentions with one head: equal spans first, then the rest by overlap."""
    pairs = [(k, r) for k in keys for r in responses if spans[k] == spans[r]]
    taken = {number for pair in pairs for number in pair}
    keys, responses = (
        sorted((n for n in side if n not in taken), key=spans.__getitem__)
        for side in (keys, responses)
    )
    if not keys or not responses:
        return pairs

    def overlap(key: Span, response: Span) -> float:
        shared = view.size(max(key[0], response[0]), min(key[1], response[1]))
        return shared / max(view.size(*key), 1)

    costs = [[-overlap(spans[k], spans[r]) for r in responses] for k in keys]
    return pairs + [
        (keys[i], responses[j]) for i, j in zip(*linear_sum_assignment(costs), strict=True)
    ]

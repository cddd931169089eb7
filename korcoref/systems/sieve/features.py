"""The sieve's decisions, as features for a network."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Extent, Link
from korcoref.systems.sieve.passes import PASSES
from korcoref.systems.sieve.sieve import Sieve

_REASONS = (None, *PASSES)
STATUSES = 1 + len(_REASONS)
RELATIONS = 3
# A rule gives no probability. With this one, a threshold above a half removes its links.
RULE_CONFIDENCE = 0.5


class SieveView(NamedTuple):
    """Each array has an entry for each morpheme, about the mention that it heads."""

    status: np.ndarray
    """0 for no mention, 1 for one without a link, and above that the pass that linked it."""
    antecedent: np.ndarray
    entity: np.ndarray
    links: list[Link]

    def fill(
        self, links: list[Link], known: Sequence[Extent], passes: Collection[str]
    ) -> list[Link]:
        """The links of `passes` for mentions that `links` gives no antecedent, in `known` spans."""
        by_head = {extent[1]: extent for extent in known}
        linked = {link.mention[1] for link in links}
        return [
            Link(
                by_head.get(link.mention[1], link.mention),
                by_head.get(link.antecedent[1], link.antecedent),
                RULE_CONFIDENCE,
                link.reason,
            )
            for link in self.links
            if link.antecedent and link.reason in passes and link.mention[1] not in linked
        ]

    def relation(self, heads: np.ndarray, others: np.ndarray) -> np.ndarray:
        """1 for one entity, and 2 if they are also linked directly."""
        is_direct = (self.antecedent[heads] == others) | (self.antecedent[others] == heads)
        return np.asarray((self.entity[heads] == self.entity[others]).astype(np.int64) + is_direct)


def view_sieve(text: Analysis, mentions: str) -> SieveView:
    size, links = len(text), Sieve(mentions=mentions)(text)
    view = SieveView(np.zeros(size, np.int64), np.full(size, -1), np.arange(size), links)
    for link in links:
        head = link.mention[1]
        view.status[head] = 1 + _REASONS.index(link.reason)
        if link.antecedent:
            view.antecedent[head] = link.antecedent[1]
            view.entity[view.entity == view.entity[head]] = view.entity[link.antecedent[1]]
    return view

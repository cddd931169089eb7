"""The sieve's decisions, as features for a network."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.inventories import Inventories, label_ids
from korcoref.core.links import Link
from korcoref.systems.sieve.passes import PASSES
from korcoref.systems.sieve.sieve import Sieve

INVENTORIES = Inventories(tuple(PASSES))
"""Today's, which a new network is trained with."""
RELATIONS = 3


class SieveView(NamedTuple):
    """Each array has an entry for each morpheme, about the mention that it heads."""

    status: np.ndarray
    """0 for no mention, 1 for one without a link, and above that the pass that linked it."""
    antecedent: np.ndarray
    entity: np.ndarray
    links: list[Link]

    def relation(self, heads: np.ndarray, others: np.ndarray) -> np.ndarray:
        """1 for one entity, and 2 if they are also linked directly."""
        is_direct = (self.antecedent[heads] == others) | (self.antecedent[others] == heads)
        return np.asarray((self.entity[heads] == self.entity[others]).astype(np.int64) + is_direct)


def count_statuses(passes: tuple[str, ...]) -> int:
    return 2 + len(passes)


def view_sieve(text: Analysis, mentions: str, passes: tuple[str, ...]) -> SieveView:
    """Runs a network's own `passes`: one that is newer would change what the others link."""
    sieve = Sieve(tuple(name for name in passes if name in PASSES), mentions)
    size, links = len(text), [link for link in sieve(text) if not link.is_dropped_subject]
    reasons = label_ids((link.reason or "" for link in links), ("", *passes))
    view = SieveView(np.zeros(size, np.int64), np.full(size, -1), np.arange(size), links)
    for link, reason in zip(links, reasons, strict=True):
        head = link.mention[1]
        view.status[head] = 1 + reason
        if link.antecedent:
            view.antecedent[head] = link.antecedent[1]
            view.entity[view.entity == view.entity[head]] = view.entity[link.antecedent[1]]
    return view

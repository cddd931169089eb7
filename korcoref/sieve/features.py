"""The sieve's decisions, as features for a network."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from korcoref.korean.analysis import Analysis
from korcoref.sieve.passes import PASSES
from korcoref.sieve.sieve import Sieve

_REASONS = (None, *PASSES)
STATUSES = 1 + len(_REASONS)
RELATIONS = 3


class SieveView(NamedTuple):
    """Each array has an entry for each morpheme, about the mention that it heads."""

    status: np.ndarray
    """0 for no mention, 1 for one without a link, and above that the pass that linked it."""
    antecedent: np.ndarray
    entity: np.ndarray

    def relation(self, heads: np.ndarray, others: np.ndarray) -> np.ndarray:
        """1 for one entity, and 2 if they are also linked directly."""
        is_direct = (self.antecedent[heads] == others) | (self.antecedent[others] == heads)
        return np.asarray((self.entity[heads] == self.entity[others]).astype(np.int64) + is_direct)


def view_sieve(text: Analysis, mentions: str) -> SieveView:
    view = SieveView(np.zeros(len(text), np.int64), np.full(len(text), -1), np.arange(len(text)))
    for link in Sieve(mentions=mentions)(text):
        head = link.mention[1]
        view.status[head] = 1 + _REASONS.index(link.reason)
        if link.antecedent:
            view.antecedent[head] = link.antecedent[1]
            view.entity[view.entity == view.entity[head]] = view.entity[link.antecedent[1]]
    return view

"""The mentions that a head ranker keeps, and the features of their pairs."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.features import BUCKETS, bucket
from korcoref.analysis.inventories import Inventories
from korcoref.analysis.pairs import match_table, pair_features
from korcoref.systems.neural.head_ranker.mention_finder import CandidateMentions
from korcoref.systems.neural.layers.antecedents import Pairs
from korcoref.systems.sieve.features import RELATIONS, view_sieve


class PairPlan(NamedTuple):
    """Which pairs a ranker scores, and what it reads of each besides their distance."""

    max_antecedents: int
    match_words: bool
    sieve: str | None
    of_heads: tuple[str, ...]
    inventories: Inventories

    def sizes(self) -> list[int]:
        sizes = [BUCKETS, *[len(self.inventories.matches)] * self.match_words]
        sizes += [RELATIONS] * bool(self.sieve)
        return sizes + [pair_features(self.inventories)[name].size for name in self.of_heads]


class Shortlist:
    """`rows` are those of `found`. An ensemble's members share one, and so its features."""

    def __init__(self, text: Analysis, found: CandidateMentions, rows: np.ndarray) -> None:
        self.rows = rows
        self.extents = found.extents(rows)
        self.keys = [text.key(*extent) for extent in self.extents]
        self._text, self._heads = text, found.heads[rows]
        self._described: dict[PairPlan, tuple[Pairs, list[np.ndarray]]] = {}

    def pairs(self, plan: PairPlan) -> tuple[Pairs, list[np.ndarray]]:
        if plan not in self._described:
            pairs = Pairs.nearest(len(self.rows), plan.max_antecedents)
            self._described[plan] = pairs, self._features(plan, pairs.mentions, pairs.antecedents)
        return self._described[plan]

    def _features(self, plan: PairPlan, i: np.ndarray, j: np.ndarray) -> list[np.ndarray]:
        text, heads = self._text, (self._heads[i], self._heads[j])
        features = [bucket(i - j)]
        if plan.match_words:
            numbers, table = match_table(self.keys, plan.inventories.matches)
            features.append(table[numbers[i], numbers[j]])
        if plan.sieve:
            view = text.derived(view_sieve, plan.sieve, plan.inventories.passes)
            features.append(view.relation(*heads))
        known = pair_features(plan.inventories)
        return features + [known[name].compute(text, *heads) for name in plan.of_heads]

"""Categorical features of pairs of morphemes. Positions are arrays that broadcast together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.features import (
    BUCKETS,
    Feature,
    bucket,
    morpheme_features,
    run_key,
    word_key,
)
from korcoref.analysis.inventories import Inventories, label_ids
from korcoref.korean.matching import Match, match

Compute = Callable[[Analysis, np.ndarray, np.ndarray], np.ndarray]


class PairFeature(NamedTuple):
    size: int
    compute: Compute
    """From the text, the positions of mentions' heads and those of their antecedents'."""


def number_keys(keys: Iterable[Hashable]) -> np.ndarray:
    """Equal numbers for equal keys, from 0 in order of appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)


def match_table(keys: Sequence[str], matches: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """A row number for each key, and the place in `matches` of how every two rows match.

    The key "" matches nothing."""
    distinct = list(dict.fromkeys(keys))
    table = np.diag(np.array([Match.EQUAL * bool(key) for key in distinct], dtype=np.int8))
    # Strings that match at all share an end or two adjacent letters, so try only those.
    sharing: defaultdict[str, list[int]] = defaultdict(list)
    for row, key in enumerate(distinct):
        parts = {f"^{key[:1]}", f"{key[-1:]}$", *(key[i : i + 2] for i in range(len(key) - 1))}
        for other in set().union(*(sharing[part] for part in parts)):
            table[row, other] = table[other, row] = match(distinct[other], key)
        for part in parts:
            sharing[part].append(row)
    ids = np.zeros(max(Match) + 1, dtype=np.int8)
    ids[list(Match)] = label_ids((kind.name for kind in Match), matches)
    return number_keys(keys), ids[table]


def _string_match(key_of: Callable[[Analysis, int], str], matches: Sequence[str]) -> PairFeature:
    def compute(text: Analysis, mentions: np.ndarray, antecedents: np.ndarray) -> np.ndarray:
        # The table grows with the square of its keys, so it has only the heads asked about.
        is_asked = np.zeros(len(text), dtype=bool)
        is_asked[mentions] = is_asked[antecedents] = True
        heads = [head for head in text.heads if is_asked[head]]
        numbers, table = match_table(("", *(key_of(text, head) for head in heads)), matches)
        rows = np.zeros(len(text), dtype=np.int64)
        rows[heads] = numbers[1:]
        return np.asarray(table[rows[mentions], rows[antecedents]])

    return PairFeature(len(matches), compute)


def _sentence_distance(text: Analysis, mentions: np.ndarray, antecedents: np.ndarray) -> np.ndarray:
    sentence_of = np.array(text.sentence_of)
    return bucket(sentence_of[mentions] - sentence_of[antecedents])


def _offset(text: Analysis, mentions: np.ndarray, antecedents: np.ndarray) -> np.ndarray:
    return bucket(mentions - antecedents) + BUCKETS * (antecedents > mentions)


def _both(feature: Feature) -> PairFeature:
    def compute(text: Analysis, mentions: np.ndarray, antecedents: np.ndarray) -> np.ndarray:
        ids = feature.ids(text)
        return np.asarray(ids[mentions] * feature.size + ids[antecedents])

    return PairFeature(feature.size**2, compute)


def _voices(text: Analysis) -> np.ndarray:
    """[4, morphemes]: numbers for the speaker, the listener, its own words and the turn."""
    turns, heads = text.quotation_of, set(text.heads)
    speakers = [turn.speaker if turn else "" for turn in turns]
    listeners = [(turn and turn.listener) or "?listener" for turn in turns]
    words = [run_key(text, p) if p in heads else "?word" for p in range(len(text))]
    firsts = [turn.first if turn else -1 for turn in turns]
    names = number_keys([*speakers, *listeners, *words]).reshape(3, -1)
    return np.vstack([names, firsts])


def _same_speaker(text: Analysis, mentions: np.ndarray, antecedents: np.ndarray) -> np.ndarray:
    speaker = text.derived(_voices)[0]
    return np.asarray(speaker[mentions] == speaker[antecedents], dtype=np.int64)


def _dialogue(text: Analysis, mentions: np.ndarray, antecedents: np.ndarray) -> np.ndarray:
    """How the two stand to each other's speakers, for each way of being in or out of quotes."""
    speaker, listener, words, turn = text.derived(_voices)
    i, j = mentions, antecedents
    relation = np.select(
        [
            turn[i] == turn[j],
            (speaker[i] == words[j]) | (speaker[j] == words[i]),
            (listener[i] == words[j]) | (listener[j] == words[i]),
            speaker[i] == speaker[j],
            (listener[i] == speaker[j]) | (listener[j] == speaker[i]),
        ],
        [1, 2, 3, 4, 5],
    )
    return np.asarray(relation * 4 + 2 * (turn[i] >= 0) + (turn[j] >= 0))


@cache
def pair_features(inventories: Inventories) -> dict[str, PairFeature]:
    of_morphemes, matches = morpheme_features(inventories), inventories.matches
    return {
        "run_match": _string_match(run_key, matches),
        "word_match": _string_match(word_key, matches),
        "head_match": _string_match(lambda text, head: text.forms[head], matches),
        "sentence_distance": PairFeature(BUCKETS, _sentence_distance),
        "offset": PairFeature(2 * BUCKETS, _offset),
        "same_speaker": PairFeature(2, _same_speaker),
        "dialogue": PairFeature(24, _dialogue),
        "kinds": _both(of_morphemes["kind"]),
        "numbers": _both(of_morphemes["number"]),
        "genders": _both(of_morphemes["gender"]),
        "animacies": _both(of_morphemes["animacy"]),
    }


# What the `pairs` switch gives every network: these, and whether a head's string repeats.
STRING_AND_DISTANCE = ("run_match", "word_match", "head_match", "sentence_distance", "offset")
REPEATS = ("run_repeats", "word_repeats")

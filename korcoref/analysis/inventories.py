"""The lists that embeddings index. A saved model holds its own, and is read by them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from korcoref.analysis.attributes import KINDS
from korcoref.analysis.dependency import LABELS
from korcoref.analysis.entities import TYPES
from korcoref.korean.matching import Match
from korcoref.korean.tags import TAGS


class Inventories(NamedTuple):
    passes: tuple[str, ...]
    """The sieve's, in the order in which they run."""
    tags: tuple[str, ...] = TAGS
    dependencies: tuple[str, ...] = LABELS
    entities: tuple[str, ...] = TYPES
    kinds: tuple[str, ...] = KINDS
    matches: tuple[str, ...] = tuple(Match.__members__)


def label_ids(labels: Iterable[str], inventory: Sequence[str]) -> list[int]:
    """A label that is newer than the inventory counts as its first, which stands for none."""
    index = {label: number for number, label in enumerate(inventory)}
    return [index.get(label, 0) for label in labels]

"""What every system returns: links between mentions."""

from __future__ import annotations

from typing import NamedTuple

Extent = tuple[int, int]
"""The first and last morpheme of a mention, both included."""


class Link(NamedTuple):
    """What a network decodes. Each end is a `(first, last)` pair of morphemes, both included."""

    mention: Extent
    antecedent: Extent | None
    """None for a mention that starts an entity."""
    confidence: float | None = None
    reason: str | None = None
    is_dropped_subject: bool = False
    """Then `mention` is a predicate's word, and `antecedent` a mention of its missing subject."""

"""Cutting a stream into batches."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def groups(
    items: Iterable[T], size_of: Callable[[T], int], enough: int, most_items: float = math.inf
) -> Iterator[list[T]]:
    """A group ends with the item that fills it, so none waits for an item of the next."""
    group, size = [], 0
    for item in items:
        group.append(item)
        size += size_of(item)
        if size >= enough or len(group) >= most_items:
            yield group
            group, size = [], 0
    if group:
        yield group

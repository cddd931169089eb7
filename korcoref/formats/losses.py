"""What a reader or a writer could not keep, said in one warning."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)

Losses = Counter[str]
"""Counts by a phrase that follows the number, such as `dropped object(s) left out`."""

NOT_A_SUBJECT = "dropped object(s) or other argument(s) left out"
NOT_IN_TEXT = "dropped subject(s) left out, whose antecedent is not in the text"
MISPLACED = "dropped subject(s) left out, whose place does not fit the text"


@contextmanager
def counting_losses(file: str) -> Iterator[Losses]:
    losses: Losses = Counter()
    try:
        yield losses
    finally:
        if +losses:
            logger.warning(
                "%s: %s", file, "; ".join(f"{n} {what}" for what, n in (+losses).items())
            )


def count_unread(record: dict[str, object], known: tuple[str, ...], losses: Losses) -> None:
    """Counts the entries of each list under a key that is not `known`."""
    for key, value in record.items():
        if isinstance(value, list) and key not in known:
            losses[f"entries of the layer {key[:40]!r} left out"] += len(value)

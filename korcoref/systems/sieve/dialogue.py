"""The pass for 나 and 너, whose referents are whoever speaks and listens."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from korcoref.systems.sieve.mention import Candidate

_NARRATOR = "?narrator"
_READER = "?reader"


def voice(mention: Candidate) -> str:
    """Whom it stands for, in the keys that quotations use for speakers."""
    turn = mention.quotation
    if mention.kind == "first":
        return turn.speaker if turn else _NARRATOR
    if mention.kind == "second":
        return (turn.listener or f"?{turn.speaker}") if turn else _READER
    return mention.text.key(mention.text.run_starts[mention.head], mention.head)


def speaker(mention: Candidate, other: Candidate) -> bool:
    if mention.attributes.plural != other.attributes.plural:
        return False
    turn = mention.quotation
    if mention.kind == "first" and turn and turn.speaker_head == other.head:
        return True
    if turn and turn.speaker_head is not None and mention.kind == "first" and other.kind == "third":
        return False  # Another 그 need not be the one who speaks.
    return voice(mention) == voice(other) and other.kind != "third"


def must_differ(mentions: Sequence[Candidate]) -> Iterator[tuple[Candidate, Candidate]]:
    """The 나 and 너 of one turn, and speakers under different labels, however like they look."""
    for one, other in pairwise(m for m in mentions if m.kind in ("first", "second")):
        if one.kind != other.kind and one.quotation is other.quotation:
            yield one, other
    turns = mentions[0].text.quotations if mentions else []
    labels = {turn.speaker_head for turn in turns if turn.is_labelled}
    for one, other in pairwise(m for m in mentions if m.head in labels):
        if one.key != other.key:
            yield one, other

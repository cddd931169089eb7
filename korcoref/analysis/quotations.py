"""Quotations, and who says them to whom."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from korcoref.analysis.attribution import Attribution
from korcoref.analysis.structure import Structure
from korcoref.core.values import Labelled
from korcoref.korean.cleaning import clean
from korcoref.korean.transcripts import find_turns

_CLOSERS = {"“": '”"', "‘": "’'", "「": "」", "『": "』", '"': '"”', "'": "'’"}
_SAME_CONVERSATION = 3  # Sentences of narration that may stand between two turns.


@dataclass(frozen=True)
class Quotation:
    first: int
    last: int
    speaker: str = ""
    """A key that is equal for the turns of one speaker."""
    listener: str = ""
    speaker_head: int | None = None
    """The head of the phrase in the narration, or before the turn, that names the speaker."""
    is_labelled: bool = False
    """Whether it is a turn of a chat or a script, with its speaker's name in front."""


def find_quotations(text: Structure, is_person: Callable[[int], bool]) -> list[Quotation]:
    """In order. A quotation inside a labelled turn comes after that turn."""
    labelled = _labelled_turns(text)
    in_turns = {position for turn in labelled for position in range(turn.first, turn.last + 1)}
    extents = list(_extents(text))
    attribution = Attribution(text, is_person, extents)
    turns: list[Quotation] = []
    for first, last in extents:
        recent = _conversation(text, turns, first)
        head = attribution.stated(first, last)
        if first in in_turns and (head not in in_turns or last not in in_turns):
            continue  # With nobody else to say them, these are the words of the turn's speaker.
        if head is None and len(recent) > 1 and recent[-2].speaker != recent[-1].speaker:
            turns.append(replace(recent[-2], first=first, last=last))
            continue
        if head is None:
            head = attribution.last_subject(first, recent[-1].last if recent else -1)
        turns.append(_spoken_by(text, head, first, last))
    return sorted([*labelled, *_with_listeners(turns)], key=lambda turn: turn.first)


def _spoken_by(text: Structure, head: int | None, first: int, last: int) -> Quotation:
    speaker = f"?{first}" if head is None else text.key(text.run_starts[head], head)
    return Quotation(first, last, speaker, speaker_head=head)


def _labelled_turns(text: Structure) -> list[Quotation]:
    """`이름: 글` and the like."""
    if not len(text):
        return []
    offset, end = text.span(0, len(text) - 1)
    readable = clean(text.raw[offset:end])
    turns = []
    for turn in find_turns(readable.text):
        name, speech = (
            text.index.cover(*(offset + position for position in readable.to_source(*span)))
            for span in (turn.name, turn.speech)
        )
        if name and speech:
            turns.append(_spoken_by(text, name[1], *speech))
    # A speaker may send any number of messages in a row.
    groups = [list(group) for _, group in groupby(turns, key=lambda turn: turn.speaker)]
    firsts = _with_listeners([group[0] for group in groups])
    return [
        replace(turn, listener=first.listener, is_labelled=True)
        for first, group in zip(firsts, groups, strict=True)
        for turn in group
    ]


def given_quotations(text: Structure, speakers: Iterable[Labelled]) -> list[Quotation]:
    """Turns whose speakers a file or a caller names."""
    covers = ((text.index.cover(start, end), name) for start, end, name in sorted(speakers))
    return _with_listeners([Quotation(*cover, name) for cover, name in covers if cover])


def _extents(text: Structure) -> Iterator[tuple[int, int]]:
    """Outermost quotation marks round speech; round a title or a term they hold no ending."""
    opened: int | None = None
    for position, form in enumerate(text.forms):
        if opened is None:
            opened = position if form in _CLOSERS and _can_open(text, position) else None
        elif form in _CLOSERS[text.forms[opened]] and not text.starts_line(position):
            inside = text.tags[opened + 1 : position]
            if text.starts_line(opened) or not {"EF", "SF", "JKV", "IC"}.isdisjoint(inside):
                yield opened, position
            opened = None
        elif form in _CLOSERS and text.starts_line(position):
            opened = position  # The earlier mark was never closed.


def _can_open(text: Structure, position: int) -> bool:
    return (
        text.forms[position] not in "\"'"
        or text.starts_word[position]
        or (text.tags[position - 1] == "SP")
    )


def _conversation(text: Structure, turns: list[Quotation], first: int) -> list[Quotation]:
    recent: list[Quotation] = []
    for turn in reversed(turns[-2:]):
        if text.sentence_of[first] - text.sentence_of[turn.last] > _SAME_CONVERSATION:
            break
        recent.insert(0, turn)
        first = turn.first
    return recent


def _with_listeners(turns: list[Quotation]) -> list[Quotation]:
    """The listener is the nearest other speaker, an earlier one first."""
    result = []
    for number, turn in enumerate(turns):
        near = [*reversed(turns[max(0, number - 3) : number]), *turns[number + 1 : number + 3]]
        others = (other.speaker for other in near if other.speaker != turn.speaker)
        result.append(replace(turn, listener=next(others, "")))
    return result

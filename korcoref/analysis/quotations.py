"""Quotations, and who says them to whom."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from korcoref.analysis.structure import Structure
from korcoref.core.values import Labelled
from korcoref.korean import lexicon

_CLOSERS = {"“": '”"', "‘": "’'", "「": "」", "『": "』", '"': '"”', "'": "'’"}
_QUOTATIVES = lexicon.words("라고 이라고 고 하고 하 며 라며 하며")
_SUBJECT_PARTICLES = lexicon.words("은 는 ᆫ 이 가 도 께서")
_SAME_CONVERSATION = 3  # Sentences of narration that may stand between two turns.


@dataclass(frozen=True)
class Quotation:
    first: int
    last: int
    speaker: str = ""
    """A key that is equal for the turns of one speaker."""
    listener: str = ""
    speaker_head: int | None = None
    """The head of the phrase in the narration that names the speaker."""


def find_quotations(text: Structure, entities: Sequence[str]) -> list[Quotation]:
    extents = list(_extents(text))
    quoted = {position for first, last in extents for position in range(first, last + 1)}
    attribution = _Attribution(text, entities, quoted)
    turns: list[Quotation] = []
    for first, last in extents:
        recent = _conversation(text, turns, first)
        head = attribution.stated(first, last)
        if head is None and len(recent) > 1 and recent[-2].speaker != recent[-1].speaker:
            turns.append(replace(recent[-2], first=first, last=last))
            continue
        if head is None:
            head = attribution.last_subject(first, recent[-1].last if recent else -1)
        speaker = f"?{first}" if head is None else text.key(text.run_starts[head], head)
        turns.append(Quotation(first, last, speaker, speaker_head=head))
    return _with_listeners(text, turns)


def given_quotations(text: Structure, speakers: Iterable[Labelled]) -> list[Quotation]:
    """Turns whose speakers a file or a caller names."""
    covers = ((text.index.cover(start, end), name) for start, end, name in sorted(speakers))
    return _with_listeners(text, [Quotation(*cover, name) for cover, name in covers if cover])


def _extents(text: Structure) -> Iterator[tuple[int, int]]:
    """Outermost quotation marks round speech; round a title or a term they hold no ending."""
    opened: int | None = None
    for position, form in enumerate(text.forms):
        if opened is None:
            opened = position if form in _CLOSERS and _can_open(text, position) else None
        elif form in _CLOSERS[text.forms[opened]] and not _starts_line(text, position):
            inside = text.tags[opened + 1 : position]
            if _starts_line(text, opened) or not {"EF", "SF", "JKV", "IC"}.isdisjoint(inside):
                yield opened, position
            opened = None
        elif form in _CLOSERS and _starts_line(text, position):
            opened = position  # The earlier mark was never closed.


def _can_open(text: Structure, position: int) -> bool:
    return (
        text.forms[position] not in "\"'"
        or text.starts_word[position]
        or (text.tags[position - 1] == "SP")
    )


def _starts_line(text: Structure, position: int) -> bool:
    if position == 0:
        return True
    return "\n" in text.raw[text.morphemes[position - 1].end : text.morphemes[position].start]


def _conversation(text: Structure, turns: list[Quotation], first: int) -> list[Quotation]:
    recent: list[Quotation] = []
    for turn in reversed(turns[-2:]):
        if text.sentence_of[first] - text.sentence_of[turn.last] > _SAME_CONVERSATION:
            break
        recent.insert(0, turn)
        first = turn.first
    return recent


def _with_listeners(text: Structure, turns: list[Quotation]) -> list[Quotation]:
    """The listener is the nearest other speaker, an earlier one first."""
    result = []
    for number, turn in enumerate(turns):
        near = [*reversed(turns[max(0, number - 3) : number]), *turns[number + 1 : number + 3]]
        others = (other.speaker for other in near if other.speaker != turn.speaker)
        result.append(replace(turn, listener=next(others, "")))
    return result


class _Attribution:
    def __init__(self, text: Structure, entities: Sequence[str], quoted: set[int]) -> None:
        self._text = text
        self._quoted = quoted
        self._subjects = {
            head
            for head in text.heads
            if head not in quoted
            and head + 1 < len(text)
            and text.forms[head + 1] in _SUBJECT_PARTICLES
            and text.tags[head + 1] in ("JX", "JKS")
            and (entities[head] == "PER" or "NNP" in text.tags[text.word_start(head) : head + 1])
        }

    def stated(self, first: int, last: int) -> int | None:
        """The subject of the sentence that reports the quotation, if there is one."""
        text = self._text
        before, after = self._narration(first - 1, -1), self._narration(last + 1, 1)
        leads_in = bool(before) and text.tags[first - 1] not in ("SF", "EF")
        is_reported = bool(after) and text.forms[last + 1] in _QUOTATIVES
        trails = bool(after) and (
            not _starts_line(text, last + 1)
            or not lexicon.SPEECH_VERBS.isdisjoint(text.forms[after[0] : after[-1] + 1])
        )
        places = (before if leads_in else [], after if is_reported or trails else [])
        return next((p for place in places for p in sorted(place) if p in self._subjects), None)

    def last_subject(self, first: int, floor: int) -> int | None:
        """The first subject of the latest sentence of narration since `floor` that has one."""
        text = self._text
        number = text.sentence_of[first]
        for sentence in reversed(text.sentences[max(0, number - 3) : number + 1]):
            for position in sentence:
                if floor < position < first and position in self._subjects:
                    return position
        return None

    def _narration(self, position: int, step: int) -> list[int]:
        """The unquoted morphemes from `position` to the edge of its sentence."""
        found: list[int] = []
        sentence_of = self._text.sentence_of
        while 0 <= position < len(sentence_of) and position not in self._quoted:
            if found and sentence_of[position] != sentence_of[found[0]]:
                break
            found.append(position)
            position += step
        return found

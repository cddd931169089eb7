"""The rule for dropped subjects: a sentence without one goes on about the most salient entity.

The weights were chosen on the training split of the open corpus.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.predicates import predicate_without_subject
from korcoref.core.links import Extent, Link
from korcoref.korean import lexicon
from korcoref.systems.sieve.dialogue import voice
from korcoref.systems.sieve.entities import Entities
from korcoref.systems.sieve.mention import Candidate

_MOST_CANDIDATES = 150
_TOPIC = 3.0
_PROMISES = lexicon.words("ᆯ게 을게 ᆯ게요 을게요 ᆯ래 을래 겠")


class _Seen(NamedTuple):
    """A mention, or the subject that a sentence dropped."""

    mention: Candidate
    sentence: int
    weight: float


def find_dropped_subjects(
    text: Analysis, mentions: Sequence[Candidate], entities: Entities
) -> Iterator[Link]:
    """`mentions` are in the order of their heads."""
    # A predicate noun or a gloss describes an entity; it is nothing to restore a subject from.
    mentions = [m for m in mentions if m.tag_at(m.after) != "VCP" and m.form_at(m.first - 1) != "("]
    heads = [mention.head for mention in mentions]
    theme = next((entities[m] for m in mentions if m.is_topic), None)

    def seen(mention: Candidate, sentence: int, role: float) -> _Seen:
        entity = entities[mention]
        is_somebody = mention.kind == "name" or mention.is_pronoun
        standing = 4.0 * (entity is theme) + 0.5 * min(len(entity.mentions), 4)
        return _Seen(mention, sentence, role + standing + is_somebody + 0.5 * bool(entity.animate))

    overt = [seen(m, m.sentence, _TOPIC * m.is_topic + m.is_subject) for m in mentions]
    last_dropped: list[_Seen] = []
    for number, sentence in enumerate(text.sentences):
        if not (predicate := predicate_without_subject(text, sentence)):
            continue
        turn = text.quotation_of[predicate[1]]
        stop = bisect_left(heads, max(sentence.start, turn.first if turn else 0))
        earlier = overt[max(0, stop - _MOST_CANDIDATES) : stop][::-1]
        salience = partial(_salience, text, predicate, _participant(text, predicate))
        best = max([*last_dropped, *earlier], key=salience, default=None)
        if best is None or salience(best) < 0:
            continue
        same = (s.mention for s in earlier if entities[s.mention] is entities[best.mention])
        nearest = next(same, best.mention)
        last_dropped = [seen(nearest, number, _TOPIC)]
        yield Link(predicate, nearest.extent, reason="dropped_subject", is_dropped_subject=True)


def _participant(text: Analysis, predicate: Extent) -> tuple[str, float]:
    """In speech, whom the predicate is likely about, and how strongly its ending says so."""
    first, last = predicate
    if not (turn := text.quotation_of[last]):
        return "", 0.0
    if "?" in text.forms[last + 1 : last + 2] or "시" in text.forms[first + 1 : last]:
        return turn.listener, 4.0
    return turn.speaker, 4.0 if _PROMISES.isdisjoint(text.forms[first : last + 1]) else 12.0


def _salience(
    text: Analysis, predicate: Extent, participant: tuple[str, float], seen: _Seen
) -> float:
    name, strength = participant
    is_only_quoted = seen.mention.quotation and not text.quotation_of[predicate[1]]
    return (
        seen.weight
        + strength * (bool(name) and voice(seen.mention) == name)
        - 2.0 * min(text.sentence_of[predicate[1]] - seen.sentence, 6)
        - 2.0 * bool(is_only_quoted)
    )

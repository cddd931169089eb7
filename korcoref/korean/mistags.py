"""Mending the analyser's errors that would hide a mention, or make one of what is none."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from korcoref.core.values import Morpheme, Span
from korcoref.korean.cleaning import clean
from korcoref.korean.kiwi import tokenize
from korcoref.korean.lexicon import PERSONAL_PRONOUNS, words
from korcoref.korean.names import name_mends
from korcoref.korean.respelling import overlay
from korcoref.korean.symbols import symbol_mends
from korcoref.korean.tags import FUNCTIONAL, HEADS, NOUNS, PARTICLES, PUNCTUATION
from korcoref.korean.transcripts import Turn, find_turns

_AFTER_VOWEL = words("는 가 를 와 의 도 에게 한테 ᆫ ᆯ")
_NOTHING = Morpheme(-1, -1, "", "SF")
_DOUBTFUL = words("MM MAG XR XPN IC")


def read_morphemes(source: str) -> tuple[tuple[Morpheme, ...], tuple[Span, ...]]:
    """Kiwi's morphemes and sentences, mended."""
    readable = clean(source)
    found, spans = tokenize(readable.text)
    morphemes = _mend(readable.text, found)
    sentences: list[Span] = []
    for start, end in spans:
        is_inside_word = (
            sentences and start == sentences[-1][1] and readable.text[start - 1].isalnum()
        )
        sentences.append((sentences.pop()[0] if is_inside_word else start, end))
    if readable.origins:
        morphemes = [Morpheme(*readable.to_source(m.start, m.end), *m[2:]) for m in morphemes]
        sentences = [readable.to_source(*span) for span in sentences]
    return tuple(morphemes), tuple(sentences)


def _mend(text: str, morphemes: Sequence[Morpheme]) -> list[Morpheme]:
    morphemes = overlay(text, morphemes, symbol_mends(text, morphemes))
    labels = [m for turn in find_turns(text) for m in _label_mends(text, morphemes, turn)]
    morphemes = overlay(text, morphemes, labels)
    speakers = (m.form for m in labels if m.tag == "NNP" and len(m.form) > 1)
    morphemes = overlay(text, morphemes, name_mends(text, morphemes, speakers))
    padded = [_NOTHING, *morphemes, _NOTHING]
    return [
        m._replace(tag=tag)
        if (m.tag in _DOUBTFUL or m.form in ("이", "네")) and (tag := _right_tag(before, m, after))
        else m
        for before, m, after in zip(padded, morphemes, padded[2:], strict=False)
    ]


def _label_mends(text: str, morphemes: Sequence[Morpheme], turn: Turn) -> Iterator[Morpheme]:
    """The name before a turn is a run of nouns, and its time is no mention."""

    def between(start: int, end: int) -> Sequence[Morpheme]:
        first, stop = (bisect_left(morphemes, p, key=lambda m: m.start) for p in (start, end))
        return morphemes[first:stop]

    for morpheme in [*between(turn.start, turn.name[0]), *between(turn.name[1], turn.speech[0])]:
        if morpheme.tag in HEADS and re.fullmatch(r"\d.*|오[전후]|[년월일]|[AP]M", morpheme.form):
            yield morpheme._replace(tag="SW")
    for word in re.compile(r"\S+").finditer(text, *turn.name):
        parts = between(*word.span())
        tags = {part.tag for part in parts}
        is_cut = not parts or (parts[0].start, parts[-1].end) != word.span()
        is_spelled = len(parts) > 1 and len(word[0]) == len(parts) and "SN" not in tags
        is_surname = "NP" in tags and word.span() != turn.name
        if is_cut or is_spelled or is_surname or tags == {"NNP"} or not tags <= HEADS:
            yield Morpheme(*word.span(), word[0], "NNP")


def may_end_name(morphemes: Sequence[Morpheme], index: int) -> bool:
    """In 형철이 왔다, nothing in the sentence tells the name's 이 from the subject particle.

    Only a given name takes that 이: 김형철이 is 김형철.
    """
    if morphemes[index].form != "이" or not index:
        return False
    *earlier, before, morpheme = morphemes[max(0, index - 2) : index + 1]
    # Kiwi spells a name that it does not know as two nouns of one syllable.
    is_spelled = any(m.tag in NOUNS and m.start + 2 == m.end + 1 == before.end for m in earlier)
    is_name = before.tag == "NNP" or (is_spelled and before.tag in HEADS)
    return is_name and len(before.form) < 3 and before.end == morpheme.start


def _right_tag(before: Morpheme, morpheme: Morpheme, after: Morpheme) -> str | None:
    start, end, form, tag = morpheme
    if form == "네" and tag in ("NP", "MM") and after.tag in PUNCTUATION:
        return "IC"  # "Yes", not "your".
    if tag == "MM" and form in PERSONAL_PRONOUNS and (after.tag in PARTICLES or after.tag == "SF"):
        return "NP"  # A determiner needs a noun after it.
    if before.end != start or before.tag not in NOUNS or start == end:
        return None
    has_particle = end == after.start and after.tag in PARTICLES
    if form == "이":
        if has_particle and (tag in FUNCTIONAL or tag == "MM"):
            return "XSN" if after.form in _AFTER_VOWEL else None
        return "JKS" if tag in ("MM", "IC") and end != after.start else None
    # The last syllable of 한동욱은 or 다이토구, which no adverb or determiner could be.
    ends_noun = has_particle or (end != after.start and before.tag == "NNP")
    return "NNG" if tag in _DOUBTFUL and len(form) == 1 and form != "그" and ends_noun else None

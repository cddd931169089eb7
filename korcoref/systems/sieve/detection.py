"""Mentions from morphology."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.attributes import PRONOUN_KINDS, attributes
from korcoref.core.links import Extent
from korcoref.korean import lexicon
from korcoref.korean.tags import NAMES, PARTICLES
from korcoref.systems.sieve.mention import Candidate, is_determiner

_PERSONAL_PARTICLES = lexicon.words("에게 한테 더러 께서 께")
_VOWEL_PARTICLES = lexicon.words("는 가 를 와")
_GENERIC_PEOPLE = lexicon.words("사람 남자 여자 인물 중 양 군 씨 님 댁 년 놈 대리 상무 시장 자식")
_NOT_IN_A_NAME = lexicon.words("등 간 측 적 씩 쯤 째 하 상 내 중")
_PERSONAL_KINDS = ("first", "second", "third", "reflexive")
_LONGEST_NAME = 8


def detect(text: Analysis, people_only: bool) -> list[Candidate]:
    labels = {turn.speaker_head for turn in text.quotations if turn.is_labelled}
    speakers = {turn.speaker for turn in text.quotations if turn.is_labelled}
    if text.given is not None:
        extents = set(text.given)
    else:
        runs = list(_runs(text))
        extents = set(_people(text, runs) if people_only else _all_entities(text, runs))
        named = {text.run_starts[head]: head for head in labels if head is not None}
        extents = {e for e in extents if text.run_starts[e[1]] not in named} | set(named.items())
    ordered = sorted(extents, key=lambda extent: (extent[1], -extent[0]))
    mentions = [
        Candidate(text, first, head, is_character=people_only or head in labels)
        for first, head in ordered
    ]
    counts = Counter(mention.key for mention in mentions)
    topics = {m.key for m in mentions if m.is_topic and len(m.key) > 1 and counts[m.key] > 3}
    topics |= speakers
    for mention in mentions:
        mention.is_protagonist = people_only or text.given is not None or mention.key in topics
    return mentions


def _runs(text: Analysis) -> Iterator[Extent]:
    """Longest runs of nouns, without the stem of a verb such as 창제하다."""
    lasts = {text.run_starts[head]: head for head in text.heads if text.tags[head] not in PARTICLES}
    for first, last in lasts.items():
        if text.tags[last + 1 : last + 2] in (["XSV"], ["XSA"]):
            last = text.word_start(last) - 1
        while last >= first and text.forms[last] in _NOT_IN_A_NAME and text.tags[last] != "NNP":
            last -= 1
        if last >= first:
            yield first, last


def _with_determiner(text: Analysis, first: int, last: int) -> Extent:
    return first - (first > 0 and is_determiner(text, first - 1)), last


def _all_entities(text: Analysis, runs: list[Extent]) -> Iterator[Extent]:
    """Each run, and within it the longest names that stand elsewhere in the text too."""
    parts = {run: [(a, b, text.key(a, b)) for a, b in _name_parts(text, *run)] for run in runs}
    counts = Counter(key for found in parts.values() for _, _, key in found)
    for (first, last), found in parts.items():
        taken: set[int] = set()
        for start, end, key in sorted(found, key=lambda part: part[0] - part[1]):
            if counts[key] > 1 and taken.isdisjoint(range(start, end + 1)):
                if end == last and NAMES.issuperset(text.tags[first:start]) and first not in taken:
                    start = first  # 퀴리 is not a mention of its own in 마리 퀴리.
                taken.update(range(start, end + 1))
                yield _with_determiner(text, start, end) if start == first else (start, end)
        if last not in taken and text.entities[last] not in ("TIME", "NUM"):
            yield _with_determiner(text, first, last)


def _name_parts(text: Analysis, first: int, last: int) -> Iterator[Extent]:
    for start in range(first, last + 1):
        if text.tags[start] in NAMES and (start == first or text.starts_word[start]):
            if last in text.asides:
                yield from [(start, last)] if start < text.asides[last] else []
                continue
            for end in range(start, min(last + 1, start + _LONGEST_NAME)):
                # Before other nouns a name mostly modifies them, as in 독일 정책.
                is_titled = end < last and text.forms[end + 1] in lexicon.TITLES
                is_english = start > first and text.tags[start - 1] == "SL"
                if (end == last or (is_titled and text.starts_word[end + 1])) and not is_english:
                    yield start, end


def _people(text: Analysis, runs: list[Extent]) -> Iterator[Extent]:
    names = _personal_names(text, runs)
    for first, last in runs:
        heads = [p for p in range(first, last + 1) if p == last or text.starts_word[p + 1]]
        if last in text.asides:
            yield text.word_start(text.asides[last] - 1), last
            continue
        for head in heads:
            word_start = text.word_start(head)
            word, kind = text.key(word_start, head), attributes(text, head).kind
            if kind in PRONOUN_KINDS:
                if kind in _PERSONAL_KINDS:
                    yield word_start, head
            elif word.removesuffix("이") in names:
                is_titled = head < last and text.forms[head + 1] in lexicon.TITLES
                yield from [] if is_titled else [(word_start, head)]
            elif text.entities[head] == "PER" and head == last:
                is_titled = head > first and text.forms[word_start] in lexicon.TITLES
                start = (
                    text.word_start(word_start - 1)
                    if is_titled and word_start > first
                    else word_start
                )
                extent = _with_determiner(text, start, head)
                is_bare = extent[0] == head and word in _GENERIC_PEOPLE
                yield from [] if is_bare or text.forms[head] == "들" else [extent]


def _personal_names(text: Analysis, runs: list[Extent]) -> set[str]:
    """Words that somewhere take a particle of persons, or the 이 that follows a given name."""
    names = set()
    subjects: Counter[str] = Counter()
    for _, last in runs:
        start = text.word_start(last)
        word, following = text.key(start, last), "".join(text.forms[last + 1 : last + 2])
        has_name_suffix = (
            last > start and text.forms[last] == "이" and following in _VOWEL_PARTICLES
        )
        # Kiwi spells many an unknown given name as nouns of one syllable.
        is_spelled = last > start and len(word) == last + 1 - start and word[-1] not in "들것"
        is_name = is_spelled or "NNP" in text.tags[start : last + 1]
        is_subject = text.dependencies[last].endswith("SBJ")
        subjects[word] += is_subject and is_name and text.entities[last] in ("O", "PER", "OTHER")
        acts = subjects[word] > is_spelled
        is_person = has_name_suffix or following in _PERSONAL_PARTICLES
        if (is_person or acts) and len(word) > 1:
            names.add(word.removesuffix("이"))
    # A person is not somewhere to be: that takes 에게, not 에.
    places = {
        text.key(text.word_start(last), last)
        for _, last in runs
        if text.forms[last + 1 : last + 2] in (["에"], ["에서"])
    }
    return {
        name for name in names - places if name not in lexicon.PERSON_NOUNS and name[-1] != "들"
    }

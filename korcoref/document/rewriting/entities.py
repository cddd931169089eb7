"""Clusters cut at their doubtful links, each with the name that may be written for it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from korcoref.analysis.heads import last_content
from korcoref.core.values import Mention, Span
from korcoref.document.kinds import HONORIFICS, is_title, personal_name
from korcoref.document.representative import Rank, choose_representative, rank
from korcoref.document.rewriting.context import Context
from korcoref.document.rewriting.options import Options
from korcoref.document.rewriting.protection import ADDRESS
from korcoref.korean.cleaning import clean
from korcoref.korean.particles import are_particles, is_copula
from korcoref.korean.tags import HEADS, NOUNS

_LONGEST_NAME = 80
_LEAD_IN = re.compile(
    r"(?:(?:(?:\d+[.)])+|\d+:\d\d(?::\d\d)?|[가나다라마][.)]|[-*•①-⑳])\s+)+"
    r"|(?:한|어느|어떤) (?=\S{2})"
)
_HONORIFIC = re.compile(r"(?:\([^()\n]{1,20}\) ?)?씨")
_UNSPECIFIC = re.compile(r"(?:일부|모든|다른|여러|몇몇?|약|아무|각) ")
_BRACKETS = ("()", "[]", "《》", "〈〉", "『』", "「」", "“”")


@dataclass(frozen=True, eq=False)
class Entity:
    mentions: Sequence[Mention]
    _cluster: Sequence[Mention]
    _context: Context
    rank: Callable[[str], Rank]

    @cached_property
    def name(self) -> Mention | None:
        """Its best mention that can stand anywhere, unless all only point."""
        distinct: dict[str, Mention] = {}
        for mention in self.mentions:
            if mention.text not in distinct and (name := self._as_name(mention)):
                distinct[mention.text] = name
        return choose_representative([*distinct.values()], self.rank) if distinct else None

    @property
    def is_named(self) -> bool:
        """Whether its name is a proper one."""
        return self.name is not None and not self.rank(self.name.text).is_common

    @cached_property
    def _has_proper_name(self) -> bool:
        return any(not self.rank(mention.text).is_common for mention in self._cluster)

    def _as_name(self, mention: Mention) -> Mention | None:
        context, faults, words = self._context, self.rank(mention.text), clean(mention.text)
        if faults.is_pointer or _UNSPECIFIC.match(words.text) or _is_fragment(mention, context):
            return None
        if faults.is_title and (self._has_proper_name or _follows_name(mention, context)):
            return None
        if faults.is_common and is_copula(context.tail(mention).text):
            return None  # 학생 of 그는 학생이다 describes him.
        start, end = mention.span
        if honorific := _HONORIFIC.match(context.document.text, end):
            end = honorific.end()
        # The 한 of 한 노인 is an article, and that of 한 대표 a surname.
        if (lead_in := _LEAD_IN.match(words.text)) and not is_title(words.text[lead_in.end() :]):
            start += words.to_source(0, lead_in.end())[1]
        if words.text.endswith("이") and not (honorific or context.tail(mention).text):
            inside = context.morphemes(start, end)
            if len(inside) > 1 and inside[-1].form == "이" and inside[-1].tag not in NOUNS:
                end = inside[-1].start  # A particle: 김민석이 글을 썼다.
        return context.document.mention(start, end) if start < end else None


def find_entities(context: Context, options: Options) -> dict[Span, Entity]:
    """The entity of each mention, and of each antecedent of a dropped subject."""
    document, ranks = context.document, cache(rank)
    alone = [(subject.antecedent,) for subject in document.dropped_subjects]
    found: dict[Span, Entity] = {}
    for cluster in (*alone, *document.clusters):
        for part in _trusted_parts(cluster, options, ranks):
            entity = Entity([_without_particle(m, context) for m in part], cluster, context, ranks)
            found.update((mention.span, entity) for mention in part)
    return found


def _trusted_parts(
    cluster: Sequence[Mention], options: Options, rank: Callable[[str], Rank]
) -> Iterator[list[Mention]]:
    """Mentions stay together if every link on the way from one to the other is trusted.

    However sure a model is, no link from a second person's full name is trusted.
    """
    people = {
        mention.span: name
        for mention in cluster
        if (name := personal_name(mention.text)) and not rank(name).is_common
    }
    first = next(iter(people.values()), None)
    by_span = {mention.span: mention for mention in cluster}
    cuts: dict[Span, Span | None] = {}  # The first doubtful link on a mention's way back, if any.
    parts: defaultdict[Span | None, list[Mention]] = defaultdict(list)
    for mention in by_span.values():
        path, step = [], mention
        while step.span not in cuts:
            path.append(step.span)
            is_sure = options.trusts(step.confidence, by_rule=step.reason is not None)
            is_trusted = is_sure and people.get(step.span, first) == first
            cuts[step.span] = None if is_trusted else step.span
            if is_trusted and step.antecedent:
                step = by_span.get(step.antecedent, step)
        cuts.update(dict.fromkeys(path, cuts[step.span]))
        parts[cuts[mention.span]].append(mention)
    yield from parts.values()


def _without_particle(mention: Mention, context: Context) -> Mention:
    """Where tokens are whole words, mentions include particles, which must not be copied."""
    document = context.document
    if not document.tokens or len(document.tokens) == len(document.morphemes):
        return mention
    if inside := context.morphemes(*mention.span):
        end = inside[last_content(inside, range(len(inside)))].end
        if mention.start < end < mention.end:
            return replace(mention, end=end, text=document.text[mention.start : end])
    return mention


def _is_fragment(mention: Mention, context: Context) -> bool:
    """Part of a word or of an address, or more than a phrase."""
    text, rest = mention.text, context.tail(mention).text
    return bool(
        len(clean(text).text) > _LONGEST_NAME
        or "\n" in text
        or not re.search(r"\w", text)
        or re.search(r"(?:[^\W_]|[○◯●△□×]|\w[-/@])$", context.before(mention.start))
        or re.match(r"[○◯●△□×]|-?[A-Za-z0-9]", context.after(mention.end))
        or not (are_particles(rest) or rest.startswith(("들", *HONORIFICS)))
        or ADDRESS.search(text)
        or any(text.count(pair[0]) != text.count(pair[1]) for pair in _BRACKETS)
    )


def _follows_name(title: Mention, context: Context) -> bool:
    previous = context.previous(title)
    return bool(
        clean(title.text).text in HONORIFICS[:2]
        or context.before(title.start).rstrip().endswith((")", "○", "*"))
        or (previous and previous.tag in HEADS)
    )

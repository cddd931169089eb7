"""Names that the user knows to mean one entity, linked after any system has run."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property

from korcoref.core.errors import InputError
from korcoref.core.values import Mention, Span
from korcoref.document import Document
from korcoref.korean.cleaning import clean
from korcoref.korean.kiwi import tokenize
from korcoref.korean.tags import ENDINGS, PARTICLES

AliasTable = Mapping[str, Iterable[str]]

_SUFFIX = re.compile(r" ?[씨님측]|들")
_LAST_PARTICLES = ("도", "은", "는")  # Kiwi may read 도로 as 도 and 로.
_AFTER_A_NOUN = PARTICLES | ENDINGS | {"VCP"}
# Kiwi may not know a name, so it is shown the rest of the word after a noun of each final sound.
_STAND_INS = ("학교", "병원", "마을")
_CONJUNCTION = re.compile(r"(?:[과와및,·]|이?[랑나]|하고|또는|그리고)\s*$")


@dataclass(frozen=True)
class Aliases:
    entity_of: tuple[tuple[str, str], ...] = ()
    """Each name, with the main name of its entity."""

    def extended(self, table: AliasTable) -> Aliases:
        if not isinstance(table, Mapping):
            raise InputError('aliases must map each name to its others: {"한빛전자": ["한빛"]}')
        entity_of = dict(self.entity_of)
        for main, others in table.items():
            is_list = isinstance(others, Iterable) and not isinstance(others, str | Mapping)
            names = [_checked(name) for name in (main, *(others if is_list else [others]))]
            entity = entity_of.get(names[0], names[0])
            for name in names:
                if (known := entity_of.setdefault(name, entity)) != entity:
                    raise InputError(f"the alias {name!r} is given to {known!r} and to {main!r}")
        return Aliases(tuple(entity_of.items()))

    def link(self, document: Document, adds_mentions: bool = True) -> Document:
        """Join the clusters of each entity's names, and split one that holds two entities."""
        if not self.entity_of:
            return document
        entity_of: dict[Span, str] = {}
        by_end, added = defaultdict(list), []
        for mention in sorted(document.mentions, key=lambda m: -m.start):
            by_end[mention.end].append(mention)
        for (start, end), entity in self._occurrences(document.text):
            suffix = _SUFFIX.match(document.text, end)
            ending_here = by_end[end] + (by_end[suffix.end()] if suffix else [])
            # A longer mention that ends in the name is that entity, unless it is a list.
            hosts = (m for m in ending_here if m.start <= start)
            host = next(
                (m for m in hosts if not _CONJUNCTION.search(m.text[: start - m.start])), None
            )
            if not host and adds_mentions:
                host = document.mention(start, end)
                added.append([host])
            if host:
                entity_of[host.span] = entity
        return document.with_clusters(_regrouped([*document.clusters, *added], entity_of))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        longest_first = sorted(dict(self.entity_of), key=len, reverse=True)
        names = (" *".join(map(re.escape, name.split())) for name in longest_first)
        return re.compile(rf"(?<![^\W_])({'|'.join(names)})(?=([^\W_]*))")

    @cached_property
    def _by_letters(self) -> dict[str, str]:
        return {name.replace(" ", ""): entity for name, entity in self.entity_of}

    def _occurrences(self, text: str) -> Iterator[tuple[Span, str]]:
        readable, may_follow = clean(text), cache(_may_follow_a_name)
        for match in self._pattern.finditer(readable.text):
            if may_follow(match[2]):
                yield readable.to_source(*match.span()), self._by_letters[match[1].replace(" ", "")]


def _checked(name: object) -> str:
    if not isinstance(name, str) or not (words := clean(name).text.split()):
        raise InputError(f"the alias {name!r} is not a name; give strings that are not empty")
    return " ".join(words)


def _may_follow_a_name(rest_of_word: str) -> bool:
    """The 은 of 한빛은 may, but not the 은행 of 한빛은행."""
    suffix = _SUFFIX.match(rest_of_word)
    rest = rest_of_word[suffix.end() :] if suffix else rest_of_word
    if rest.startswith(_LAST_PARTICLES) and rest[1:] not in ("", "요"):
        return False
    readings = (tokenize(noun + rest)[0] for noun in _STAND_INS)
    return not rest or any(
        noun.form in _STAND_INS and all(morpheme.tag in _AFTER_A_NOUN for morpheme in following)
        for noun, *following in readings
    )


def _regrouped(
    clusters: Iterable[Iterable[Mention]], entity_of: dict[Span, str]
) -> Iterator[Iterable[Mention]]:
    """A mention that is no known name goes with its antecedent, else with the mention before it."""
    members: defaultdict[str, list[Mention]] = defaultdict(list)
    for cluster in clusters:
        entity = next((entity_of[m.span] for m in cluster if m.span in entity_of), None)
        if entity is None:
            yield cluster
            continue
        for mention in cluster:
            inherited = entity_of.get(mention.antecedent or mention.span, entity)
            entity = entity_of.setdefault(mention.span, inherited)
            members[entity].append(mention)
    for entity, mentions in members.items():
        mentions.sort(key=lambda mention: mention.span)
        yield [
            mention
            if mention.antecedent and entity_of.get(mention.antecedent) == entity
            else replace(mention, antecedent=before, confidence=None, reason=before and "alias")
            for mention, before in zip(mentions, [None, *(m.span for m in mentions)], strict=False)
        ]

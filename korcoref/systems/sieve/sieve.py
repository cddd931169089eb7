"""Running the passes over a text, entity by entity."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from korcoref.analysis.analysis import Analysis
from korcoref.core.errors import InputError, require_choice
from korcoref.core.links import Link
from korcoref.systems.sieve.anaphors import salience
from korcoref.systems.sieve.detection import detect
from korcoref.systems.sieve.dialogue import must_differ
from korcoref.systems.sieve.entities import Entities
from korcoref.systems.sieve.mention import Candidate
from korcoref.systems.sieve.passes import PASSES, Pass
from korcoref.systems.sieve.subjects import find_dropped_subjects

_MOST_CANDIDATES = 300  # For one mention in one pass, which keeps a long text's time linear.


@dataclass(frozen=True)
class Sieve:
    passes: Sequence[str] = tuple(PASSES)
    mentions: str = "all"
    dropped_subjects: bool = False

    def __post_init__(self) -> None:
        require_choice("rules.mentions", self.mentions, ("all", "people"))
        if not isinstance(self.dropped_subjects, bool):
            raise InputError("rules.dropped_subjects must be true or false")
        for name in self.passes:
            require_choice("an entry of rules.passes", name, PASSES)

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> Sieve:
        for key in settings:
            require_choice("a key of model.rules", key, [field.name for field in fields(cls)])
        if not isinstance(passes := settings.get("passes", tuple(PASSES)), list | tuple):
            raise InputError("rules.passes must be a list of names")
        return cls(**{**settings, "passes": tuple(passes)})

    def __call__(self, text: Analysis) -> list[Link]:
        mentions = detect(text, people_only=self.mentions == "people")
        entities, search = Entities(mentions), _Search(mentions)
        for one, other in must_differ(mentions):
            entities.keep_apart(one, other)
        links: dict[Candidate, Link] = {}
        for name in self.passes:
            rule = PASSES[name]
            for position, mention in enumerate(mentions):
                # Only a mention that has no antecedent yet looks for one.
                if mention in links or not rule.applies_to(mention):
                    continue
                if found := _choose(mention, search.around(position, rule), rule, entities):
                    entities.join(mention, found)
                    links[mention] = Link(mention.extent, found.extent, reason=name)
        overt = [links.get(mention) or Link(mention.extent, None) for mention in mentions]
        if not self.dropped_subjects:
            return overt
        return [*overt, *find_dropped_subjects(text, mentions, entities)]


def _choose(
    mention: Candidate, others: Iterable[Candidate], rule: Pass, entities: Entities
) -> Candidate | None:
    fitting = (
        o for o in others if rule.links(mention, o, entities) and entities.may_join(mention, o)
    )
    if rule.by_salience:
        return max(fitting, key=lambda other: salience(mention, other, entities), default=None)
    return next(fitting, None)


class _Search:
    """The mentions that a pass compares one with, nearest first."""

    def __init__(self, mentions: Sequence[Candidate]) -> None:
        self._mentions = mentions
        self._sentences = [mention.sentence for mention in mentions]
        self._alike: list[list[int]] = []
        sharing: defaultdict[str, list[int]] = defaultdict(list)
        for position, mention in enumerate(mentions):
            parts = set() if mention.is_pronoun else _parts(mention)
            found = {
                earlier for part in parts for earlier in sharing[part][-_MOST_CANDIDATES // 6 :]
            }
            self._alike.append(sorted(found, reverse=True))
            for part in parts:
                sharing[part].append(position)

    def around(self, position: int, rule: Pass) -> Iterable[Candidate]:
        if rule.reach is None:
            return (self._mentions[earlier] for earlier in self._alike[position])
        sentence = self._sentences[position]
        first = max(
            bisect_left(self._sentences, sentence - rule.reach), position - _MOST_CANDIDATES
        )
        stop = min(bisect_right(self._sentences, sentence + 3), position + _MOST_CANDIDATES)
        later = self._mentions[position + 1 : stop] if rule.looks_ahead else []
        return [*reversed(self._mentions[first:position]), *later]


def _parts(mention: Candidate) -> set[str]:
    """Strings of which two mentions share one whenever a pass on their words could link them."""
    key = mention.key.casefold()
    parts = {key, key[:2], mention.words[-1]}
    if mention.kind == "name" or mention.entity_type == "PER":
        parts |= {
            f"^{key[0]}",
            key[1:3],
            *(name[:1] + "^" for name in mention.names),
            *mention.names,
        }
    return parts

"""The entities built so far, with what earlier passes settled about them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from korcoref.systems.sieve.mention import Candidate


@dataclass(eq=False)
class Entity:
    mentions: list[Candidate]
    plural: bool
    female: bool | None
    animate: bool | None
    apart: set[Candidate] = field(default_factory=set)
    """Mentions that it can never join."""

    def agrees_with(self, other: Entity) -> bool:
        return (
            self.plural == other.plural
            and {self.female, other.female} != {True, False}
            and {self.animate, other.animate} != {True, False}
        )


class Entities:
    def __init__(self, mentions: Sequence[Candidate]) -> None:
        self._of = {m: Entity([m], *m.attributes[1:]) for m in mentions}

    def __getitem__(self, mention: Candidate) -> Entity:
        return self._of[mention]

    def keep_apart(self, one: Candidate, other: Candidate) -> None:
        self[one].apart.add(other)
        self[other].apart.add(one)

    def may_join(self, one: Candidate, other: Candidate) -> bool:
        first, second = self[one], self[other]
        return first is not second and not any(self[m] is second for m in first.apart)

    def join(self, one: Candidate, other: Candidate) -> None:
        small, large = sorted((self[one], self[other]), key=lambda entity: len(entity.mentions))
        large.mentions += small.mentions
        large.apart |= small.apart
        large.female = small.female if large.female is None else large.female
        large.animate = small.animate if large.animate is None else large.animate
        self._of.update(dict.fromkeys(small.mentions, large))

"""Rules that follow a network. Each is a step from links to links, listed in the model's config."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, Protocol

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.attributes import attributes
from korcoref.core.errors import require_choice
from korcoref.core.links import Extent, Link
from korcoref.core.settings import Settings
from korcoref.systems.sieve.features import view_sieve
from korcoref.systems.sieve.passes import PASSES
from korcoref.systems.sieve.personal_names import different_people, full_name, join_titles

# A rule gives no probability. With this one, a threshold above a half removes its links.
RULE_CONFIDENCE = 0.5


def _existing_pass(name: str) -> str:
    require_choice("the pass", name, PASSES)
    return name


PassName = Annotated[str, AfterValidator(_existing_pass)]


class Choices(Protocol):
    """What a network chose its links from."""

    @property
    def extents(self) -> Sequence[Extent]: ...

    def links(self, apart: np.ndarray) -> list[Link]:
        """Its links if it may not choose the pairs of `apart`, [mentions, mentions]."""


class Context(NamedTuple):
    text: Analysis
    passes: tuple[str, ...]
    """Those that the sieve had when the network was trained."""
    choices: Choices | None = None


class DifferentPeople(Settings):
    """Keeps 김민수 대표 and 박영희 대표 apart. The mention takes the network's next choice."""

    type: Literal["different_people"] = "different_people"

    def __call__(self, links: list[Link], context: Context) -> list[Link]:
        text, choices = context.text, context.choices
        if choices and (apart := different_people(text, choices.extents)).any():
            others = [link for link in links if link.reason or not _corefers(link)]
            links = choices.links(apart) + others

        def is_wrong(link: Link) -> bool:
            return len({full_name(text, extent[1]) for extent in link[:2] if extent} - {""}) > 1

        return [Link(link.mention, None) if is_wrong(link) else link for link in links]


class Fallback(Settings):
    """The links of the sieve's `passes`, for mentions that have no antecedent yet."""

    type: Literal["fallback"] = "fallback"
    passes: tuple[PassName, ...]
    mentions: Literal["all", "people"] = "all"
    narrow: bool = False
    """Leave plurals, and pronouns and repeated words for things and places, to the network."""

    def __call__(self, links: list[Link], context: Context) -> list[Link]:
        text, passes = context.text, tuple(dict.fromkeys(context.passes + self.passes))
        ruled = text.derived(view_sieve, self.mentions, passes).links
        linked = {link.mention[1] for link in links if _corefers(link)}
        known = context.choices.extents if context.choices else _extents(links)
        by_head = {extent[1]: extent for extent in known}  # The network's spans are the better.
        filled = [
            Link(
                by_head.get(link.mention[1], link.mention),
                by_head.get(link.antecedent[1], link.antecedent),
                RULE_CONFIDENCE,
                link.reason,
            )
            for link in ruled
            if link.antecedent and link.reason in self.passes and link.mention[1] not in linked
            if not self.narrow or _suits_rules(text, link)
        ]
        # A person without a link here may still have one in another segment of a long text.
        people = [Link(x.mention, None) for x in ruled if text.entities[x.mention[1]] == "PER"]
        return links + filled + people


class JoinTitles(Settings):
    """In 김민수 대표, a mention of either word becomes one of both."""

    type: Literal["join_titles"] = "join_titles"

    def __call__(self, links: list[Link], context: Context) -> list[Link]:
        return join_titles(context.text, links) if context.text.given is None else links


Step = Annotated[
    DifferentPeople | Fallback | JoinTitles,
    Field(discriminator="type"),
    BeforeValidator(lambda step: {"type": step} if isinstance(step, str) else step),
]


def run_steps(steps: Sequence[Step], links: list[Link], context: Context) -> list[Link]:
    """A mention that ends up with an antecedent is no longer listed as starting an entity."""
    for step in steps:
        links = step(links, context)
    linked = {link.mention for link in links if _corefers(link)}
    alone = (link for link in links if link.antecedent is None and link.mention not in linked)
    return [link for link in links if link.antecedent] + list(dict.fromkeys(alone))


def _corefers(link: Link) -> bool:
    return link.antecedent is not None and not link.is_dropped_subject


def _extents(links: list[Link]) -> list[Extent]:
    mentions = [link.mention for link in links if not link.is_dropped_subject]
    return mentions + [link.antecedent for link in links if link.antecedent]


def _suits_rules(text: Analysis, link: Link) -> bool:
    head = link.mention[1]
    if link.reason == "exact_string" and text.entities[head] != "PER":
        return False
    found = attributes(text, head)
    return not found.plural and found.kind not in ("place", "thing")

"""The passes by name, in their default order: the most precise first."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from korcoref.systems.sieve import anaphors, constructs, dialogue, names
from korcoref.systems.sieve.entities import Entities
from korcoref.systems.sieve.mention import Candidate

Rule = Callable[[Candidate, Candidate, Entities], bool]


class Pass(NamedTuple):
    applies_to: Callable[[Candidate], bool]
    links: Rule
    reach: int | None = None
    """How many sentences back it looks. Without a limit it looks at mentions with like words."""
    by_salience: bool = False
    looks_ahead: bool = False


def _plain(rule: Callable[[Candidate, Candidate], bool]) -> Rule:
    return lambda mention, earlier, entities: rule(mention, earlier)


def _agreeing(rule: Callable[[Candidate, Candidate], bool]) -> Rule:
    return lambda mention, earlier, entities: (
        rule(mention, earlier) and entities[mention].agrees_with(entities[earlier])
    )


def _of_kind(*kinds: str) -> Callable[[Candidate], bool]:
    return lambda mention: mention.kind in kinds


_NOMINAL = _of_kind("name", "noun")
PASSES = {
    "speaker": Pass(_of_kind("first", "second"), _plain(dialogue.speaker), 30, looks_ahead=True),
    "exact_string": Pass(names.is_specific, _plain(names.exact_string)),
    "relaxed_string": Pass(names.is_specific, _plain(names.relaxed_string)),
    "gloss": Pass(_NOMINAL, _plain(constructs.gloss), 0),
    "name_and_title": Pass(names.is_specific, _agreeing(names.name_and_title)),
    "abbreviation": Pass(_of_kind("name"), _plain(names.abbreviation)),
    "proper_head": Pass(_of_kind("name"), _plain(names.proper_head)),
    "apposition": Pass(_of_kind("name"), _agreeing(constructs.apposition), 0),
    "copula": Pass(_NOMINAL, _agreeing(constructs.copula), 0),
    "strict_head": Pass(names.is_specific, _agreeing(names.strict_head)),
    "relaxed_head": Pass(_of_kind("name"), _plain(names.relaxed_head)),
    "demonstrative": Pass(lambda m: m.is_demonstrative, anaphors.demonstrative, 3, True),
    "reflexive": Pass(_of_kind("reflexive"), anaphors.reflexive, 3, True),
    "pronoun": Pass(_of_kind("third", "place", "thing"), anaphors.pronoun, 8, True),
}

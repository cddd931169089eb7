"""Passes for pronouns and demonstrative phrases, which take the most salient fitting mention."""

from __future__ import annotations

from korcoref.korean import lexicon
from korcoref.korean.tags import PARTICLES
from korcoref.systems.sieve.entities import Entities
from korcoref.systems.sieve.mention import Candidate

_KINDS_OF_THING = {"ORG": ("ORG", "OTHER"), "LOC": ("LOC", "OTHER"), "PER": ("PER", "OTHER")}


def demonstrative(mention: Candidate, earlier: Candidate, entities: Entities) -> bool:
    """이 회사: an earlier mention with that noun, or else a name of that kind."""
    if earlier.is_pronoun or mention.key in lexicon.TIME_NOUNS:
        return False
    if earlier.key.endswith(mention.words[-1]):
        return True
    if mention.title and earlier.title:
        return False  # 이 과장 is no 팀장.
    fits = earlier.entity_type in _KINDS_OF_THING.get(mention.entity_type, ())
    is_named = earlier.kind == "name" and earlier.is_subject
    return fits and is_named and entities[mention].agrees_with(entities[earlier])


def reflexive(mention: Candidate, earlier: Candidate, entities: Entities) -> bool:
    return (
        earlier.is_subject
        and _may_be_person(earlier, entities)
        and (earlier.quotation is mention.quotation and earlier.kind != "reflexive")
    )


def pronoun(mention: Candidate, earlier: Candidate, entities: Entities) -> bool:
    if mention.kind == "place":
        return earlier.entity_type in ("LOC", "ORG") or (
            earlier.kind == "name" and earlier.form_at(earlier.after) in ("에", "에서")
        )
    if mention.kind == "thing":
        is_object = earlier.tag_at(earlier.after) == "JKO"
        return (
            is_object and not entities[earlier].animate and mention.sentence <= earlier.sentence + 1
        )
    return (
        earlier.kind not in ("first", "second")
        and (earlier.quotation is None or mention.quotation is not None)
        and _may_be_person(earlier, entities)
        and entities[mention].agrees_with(entities[earlier])
        and not _are_coarguments(mention, earlier)
        and mention.possessed != earlier.form_at(earlier.head)  # 그의 동생 is not the 동생's.
    )


def salience(mention: Candidate, earlier: Candidate, entities: Entities) -> float:
    """Topics and subjects first, then what is near and what has been mentioned often."""
    entity = entities[earlier]
    return (
        2.0 * earlier.is_subject
        + 1.0 * earlier.is_topic
        + 1.0 * bool(entity.animate and mention.kind in ("third", "reflexive"))
        + 4.0 * (bool(mention.possessed) and mention.possessed == earlier.possessed)
        + 0.5 * min(len(entity.mentions), 5)
        - (3.0 if mention.kind == "reflexive" else 1.0) * (mention.sentence - earlier.sentence)
        - 0.01 * (mention.head - earlier.head)
    )


def _may_be_person(mention: Candidate, entities: Entities) -> bool:
    animate = entities[mention].animate
    return bool(animate) or (animate is None and mention.kind == "name")


def _are_coarguments(mention: Candidate, earlier: Candidate) -> bool:
    """In 영희가 그를 불렀다, 그 is not 영희: that would be 자기."""
    if not earlier.is_subject or earlier.sentence != mention.sentence:
        return False
    tag = mention.tag_at(mention.after)
    between = mention.text.tags[earlier.head : mention.first]
    return tag in PARTICLES and tag != "JKG" and {"EC", "ETM", "EF"}.isdisjoint(between)

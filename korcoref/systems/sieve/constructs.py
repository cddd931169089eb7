"""Passes for constructions that say two phrases are one thing."""

from __future__ import annotations

from korcoref.korean.matching import is_abbreviation
from korcoref.systems.sieve.mention import Candidate


def gloss(mention: Candidate, earlier: Candidate) -> bool:
    """이름(漢字), 이름(Name) and 정식 명칭(약칭)."""
    is_bracketed = mention.first == earlier.head + 2 and mention.form_at(mention.first - 1) == "("
    if not is_bracketed or mention.form_at(mention.head + 1) not in (")", ","):
        return False
    if mention.key.isascii() and mention.key.isupper() and len(mention.words) == 1:
        return len(mention.key) > 1
    # Other brackets in another script mostly explain a word rather than name a thing again.
    is_foreign = mention.tag_at(mention.head) in ("SH", "SL")
    is_named_here = earlier.kind == "name" and earlier.is_topic
    return (is_foreign and is_named_here) or is_abbreviation(mention.key, earlier.key)


def apposition(mention: Candidate, earlier: Candidate) -> bool:
    """아들인 이이: a noun with the copula's adnominal form, before a name."""
    between = [
        earlier.tag_at(p) for p in range(earlier.head + 1, min(mention.first, earlier.head + 4))
    ]
    return (
        between == ["VCP", "ETM"]
        and mention.kind == "name"
        and earlier.kind == "noun"
        and (earlier.form_at(earlier.head + 2) == "ᆫ" and bool(earlier.attributes.animate))
    )


def copula(mention: Candidate, earlier: Candidate) -> bool:
    """세종은 왕이다: a predicate noun is what the topic of its sentence names."""
    is_predicate = (
        mention.tag_at(mention.after) == "VCP" and mention.tag_at(mention.after + 1) != "ETM"
    )
    return (
        is_predicate
        and mention.tag_at(mention.head) in ("NNG", "XSN")
        and earlier.is_topic
        and earlier.kind in ("name", "third")
        and mention.entity_type in ("PER", "ORG", "LOC")
    )

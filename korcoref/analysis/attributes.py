"""Person, number, gender and animacy of a mention, where its words show them."""

from __future__ import annotations

from typing import NamedTuple

from korcoref.analysis.analysis import Analysis
from korcoref.korean import lexicon
from korcoref.korean.tags import NAMES

KINDS = ("noun", "name", "first", "second", "third", "reflexive", "place", "thing")
PRONOUN_KINDS = frozenset(KINDS[2:])

_PRONOUN_KIND = {
    form: kind
    for kind, forms in (
        ("first", lexicon.FIRST_PERSON | lexicon.FIRST_PLURAL),
        ("second", lexicon.SECOND_PERSON | lexicon.SECOND_PLURAL),
        ("third", lexicon.THIRD_PERSON),
        ("reflexive", lexicon.REFLEXIVES),
        ("place", lexicon.PLACE_PRONOUNS),
        ("thing", lexicon.THING_PRONOUNS),
    )
    for form in forms
}
_ALSO_NOUNS = lexicon.words("짐 소인 소생 과인 임자 제 내 네 저 이이 저기")
_INANIMATE = ("LOC", "ORG", "EVT", "TIME", "NUM")


class Attributes(NamedTuple):
    kind: str
    plural: bool
    female: bool | None
    animate: bool | None


def attributes(text: Analysis, head: int) -> Attributes:
    has_plural_suffix = text.forms[head] == "들" and head > 0
    stem = head - has_plural_suffix
    form, word = text.forms[stem], text.key(text.word_start(stem), stem)
    kind = _PRONOUN_KIND.get(word)
    if kind is None or (word in _ALSO_NOUNS and text.tags[stem] in ("NNG", "NNB", "NNP")):
        is_name = not NAMES.isdisjoint(text.tags[text.run_starts[stem] : stem + 1])
        kind = "name" if is_name else "noun"
    entity = text.entities[head]
    animate = None
    if kind in ("place", "thing") or entity in _INANIMATE:
        animate = False
    elif entity == "PER" or kind in ("first", "second", "third"):
        animate = True
    female = None
    if animate and not {word, form}.isdisjoint(lexicon.FEMALE | lexicon.MALE):
        female = word in lexicon.FEMALE or form in lexicon.FEMALE
    plural = has_plural_suffix or word in lexicon.FIRST_PLURAL or word in lexicon.SECOND_PLURAL
    return Attributes(kind, plural, female, animate)

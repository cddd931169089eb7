"""Coarse entity types for runs of nouns, from their tags and last words."""

from __future__ import annotations

from collections.abc import Sequence

from korcoref.core.values import Morpheme
from korcoref.korean import lexicon
from korcoref.korean.tags import NAMES

TYPES = ("O", "PER", "LOC", "ORG", "EVT", "TIME", "NUM", "OTHER")

_FILE_TYPES = {
    **{"PS": "PER", "PERSON": "PER", "LC": "LOC", "LCP": "LOC", "LCG": "LOC", "GPE": "LOC"},
    **{"OG": "ORG", "OGG": "ORG", "EV": "EVT", "EVENT": "EVT", "QT": "NUM"},
    **{"DT": "TIME", "TI": "TIME", "DATE": "TIME"},
}
_BY_LAST_WORD = (
    ("ORG", lexicon.ORGANISATION_NOUNS),
    ("LOC", lexicon.PLACE_NOUNS),
    ("EVT", lexicon.EVENT_NOUNS),
    ("PER", lexicon.PERSON_NOUNS | lexicon.PERSONAL_PRONOUNS),
)
_NAME_ENDINGS = (("LOC", tuple("시군도산강역국섬")), ("ORG", tuple("사당단")))
_NOT_A_HEAD_WORD = ("들", "이", "네")


def entity_type(run: Sequence[Morpheme]) -> str:
    """The type of the thing that a run of nouns names; `O` when nothing shows it."""
    while len(run) > 1 and run[-1].form in _NOT_A_HEAD_WORD:
        run = run[:-1]
    last = run[-1]
    if len(run) > 1 and run[-2].tag in ("SN", "NR") and last.tag != "NNP":
        if last.form == "세" and len(run) > 2 and run[-3].tag == "NNP":
            return "PER"
        if last.tag == "NNB" or len(last.form) == 1:
            return "TIME" if last.form in lexicon.TIME_NOUNS else "NUM"
    if last.tag in ("SN", "NR") and len(run) == 1:
        return "NUM"
    # Analysers split 소설가 and 대학교 in different places, so try both words.
    endings = ["".join(m.form for m in run[-2:]), last.form]
    if last.form in lexicon.TITLES and len(run) > 1 and _is_personal_name(run[-2]):
        return "PER"
    for ending in endings:
        for kind, nouns in _BY_LAST_WORD:
            if ending in nouns:
                return kind
    if endings[0].endswith(lexicon.PERSON_SUFFIXES) or _is_personal_name(last):
        return "PER"
    if last.tag == "NNP":
        for kind, suffixes in _NAME_ENDINGS:
            if last.form.endswith(suffixes):
                return kind
        if any(last.form.endswith(noun) for noun in lexicon.ORGANISATION_NOUNS if len(noun) > 1):
            return "ORG"
    if last.tag in NAMES:
        return "OTHER"
    return "TIME" if last.form in lexicon.TIME_NOUNS else "O"


def type_from_file(label: str) -> str:
    """ETRI, KLUE, OntoNotes and our own labels, as one of `TYPES`."""
    prefix = label.upper().split("_")[0]
    return prefix if prefix in TYPES else _FILE_TYPES.get(prefix, "OTHER")


def _is_personal_name(morpheme: Morpheme) -> bool:
    form = morpheme.form
    is_named = morpheme.tag == "NNP" and len(form) in (1, 3) and form[0] in lexicon.SURNAMES
    return is_named and (len(form) == 1 or form[-1] not in "시군도산강역국섬사당대")

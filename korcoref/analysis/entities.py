"""Coarse entity types for runs of nouns, from their tags and last words."""

from __future__ import annotations

from collections.abc import Sequence

from korcoref.core.values import Morpheme
from korcoref.korean import lexicon
from korcoref.korean.names import is_full_name
from korcoref.korean.tags import NAMES

TYPES = ("O", "PER", "LOC", "ORG", "EVT", "TIME", "NUM", "OTHER")

_FILE_TYPES = {
    **{"PS": "PER", "PERSON": "PER", "LC": "LOC", "LCP": "LOC", "LCG": "LOC", "GPE": "LOC"},
    **{"OG": "ORG", "OGG": "ORG", "EV": "EVT", "EVENT": "EVT", "QT": "NUM"},
    **{"DT": "TIME", "TI": "TIME", "DATE": "TIME"},
}
_BY_LAST_WORD = {  # Of two lists that have a word, the later decides.
    **dict.fromkeys(lexicon.PERSON_NOUNS | lexicon.PERSONAL_PRONOUNS, "PER"),
    **dict.fromkeys(lexicon.EVENT_NOUNS, "EVT"),
    **dict.fromkeys(lexicon.PLACE_NOUNS, "LOC"),
    **dict.fromkeys(lexicon.ORGANISATION_NOUNS, "ORG"),
}
_NAME_ENDINGS = (("LOC", tuple("시군도산강역국섬")), ("ORG", tuple("사당단")))
_ORGANISATION_ENDINGS = tuple(noun for noun in lexicon.ORGANISATION_NOUNS if len(noun) > 1)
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
    ending = run[-2].form + last.form if len(run) > 1 else last.form
    if last.form in lexicon.TITLES and len(run) > 1 and _is_personal_name(run[-2]):
        return "PER"
    if found := _BY_LAST_WORD.get(ending) or _BY_LAST_WORD.get(last.form):
        return found
    if ending.endswith(lexicon.PERSON_SUFFIXES) or _is_personal_name(last):
        return "PER"
    if last.tag == "NNP":
        for kind, suffixes in _NAME_ENDINGS:
            if last.form.endswith(suffixes):
                return kind
        if last.form.endswith(_ORGANISATION_ENDINGS):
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
    return morpheme.tag == "NNP" and (form in lexicon.SURNAMES or is_full_name(form))

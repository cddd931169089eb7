"""ETRI-style dependency labels (NP_SBJ, VP_MOD, ...) for words, from their morphology."""

from __future__ import annotations

from collections.abc import Sequence

from korcoref.core.values import Morpheme
from korcoref.korean.lexicon import words
from korcoref.korean.tags import ENDINGS, HEADS, PARTICLES, PREDICATES, PUNCTUATION

Word = Sequence[Morpheme]

PHRASES = ("X", "NP", "VP", "VNP", "AP", "DP", "IP")
FUNCTIONS = ("", "SBJ", "OBJ", "MOD", "AJT", "CMP", "CNJ")
LABELS = tuple(f"{phrase}_{role}".rstrip("_") for phrase in PHRASES for role in FUNCTIONS)

_CASES = {
    **{"JKS": "SBJ", "JKO": "OBJ", "JKG": "MOD", "JKB": "AJT"},
    **{"JKC": "CMP", "JKQ": "CMP", "JC": "CNJ", "JKV": ""},
}
_ADVERBIAL_PARTICLES = words("까지 부터 마다")
_ADVERBIAL_NOUNS = words(
    """후 뒤 때 당시 이후 이날 오늘 어제 내일 올해 현재 최근 동안 가운데 경우 결과 채 만큼 대로 데
    정도 직후 도중 끝 다음 지금 이상 대신 반면 이래 내내 사실 실제 평소"""
)
_UNIVERSAL_FUNCTIONS = {
    **dict.fromkeys(("nsubj", "csubj", "dislocated"), "SBJ"),
    **dict.fromkeys(("nmod", "acl", "amod"), "MOD"),
    **dict.fromkeys(("obl", "iobj", "advcl", "advmod"), "AJT"),
    **{"obj": "OBJ", "ccomp": "CMP", "xcomp": "CMP", "conj": "CNJ"},
}


def dependency_label(word: Word) -> str:
    phrase = _phrase(word)
    return f"{phrase}_{_function(word, phrase)}".rstrip("_")


def label_from_parse(word: Word, relation: str) -> str:
    """A file's label as it is, or a Universal Dependencies relation in the same terms."""
    if relation in LABELS:
        return relation
    return f"{_phrase(word)}_{_UNIVERSAL_FUNCTIONS.get(relation.split(':')[0], '')}".rstrip("_")


def _phrase(word: Word) -> str:
    for morpheme in reversed(word):
        if morpheme.tag == "VCP":
            return "VNP"
        if morpheme.tag in PREDICATES:
            return "VP"
        if morpheme.tag in HEADS or morpheme.tag in ("XPN", "XR"):
            return "NP"
        if phrase := {"MAG": "AP", "MAJ": "AP", "MM": "DP", "IC": "IP"}.get(morpheme.tag):
            return phrase
    return "X"


def _function(word: Word, phrase: str) -> str:
    core = [morpheme for morpheme in word if morpheme.tag not in PUNCTUATION]
    if not core or phrase in ("AP", "DP", "IP"):
        return ""
    particles = []
    while core and core[-1].tag in PARTICLES:
        particles.append(core.pop())
    if case := next((_CASES[p.tag] for p in particles if p.tag in _CASES), None):
        return case
    if core and core[-1].tag in ENDINGS and not (particles and core[-1].tag == "ETN"):
        return "MOD" if core[-1].tag == "ETM" else ""
    is_adverbial = bool(core) and core[-1].form in _ADVERBIAL_NOUNS
    if particles:
        return "AJT" if is_adverbial or particles[-1].form in _ADVERBIAL_PARTICLES else "SBJ"
    if is_adverbial:
        return "AJT"
    return "CNJ" if word[-1].form == "," and phrase == "NP" else ""

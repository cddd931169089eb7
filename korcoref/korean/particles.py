"""Making a particle agree with the sound before it."""

from __future__ import annotations

import re
import unicodedata
from enum import Enum


class Final(Enum):
    VOWEL = 0
    RIEUL = 1
    CONSONANT = 2


# After a consonant, and after a vowel.
_ALTERNATIONS = [
    ("은", "는"),
    ("을", "를"),
    ("과", "와"),
    ("이었", "였"),
    ("이에요", "예요"),
    ("이어", "여"),
]
# These start with 이 after a consonant: the copula's forms, and particles that come from it.
_AFTER_COPULA = tuple(
    "다 라 란 랑 나 며 면 든 고 지 죠 니 냐 자 야 요 네 구 던 래 잖 겠 거든 기".split()
)
_PARTICLES = """은 는 이 가 을 를 의 도 만 과 와 랑 이랑 하고 아 야 요 나 이나 에 엔 에게 에겐 게 겐
께 한테 한텐 서 선 로 으로 론 으론 써 부터 까지 까진 처럼 보다 보단 같이 만큼 마저 조차 밖에 뿐
대로 마다 더러 보고 끼리 라도 이라도 든 이든 든지 이든지 이야말로 말로 에다 치고 커녕""".split()
_RUN_OF_PARTICLES = re.compile(f"(?:{'|'.join(sorted(_PARTICLES, key=len, reverse=True))}){{0,4}}")
_COPULA = re.compile(
    "이?(?:다$|[라란](?!도)|며|면|고|지|죠|니|냐|야$|네|구나|군|던|래|잖|겠|거든|기[에도는]?$|므로|자$)"
    "|이[었어에]|였|여[서야도]|예요|입니|인(?:$|[데가지])|일(?:$|[까지])|임(?:$|[을이에은])"
)
_BY_DIGIT = dict.fromkeys("178", Final.RIEUL) | dict.fromkeys("036", Final.CONSONANT)
_BY_LETTER = dict.fromkeys("LR", Final.RIEUL) | dict.fromkeys("MN", Final.CONSONANT)
_GLOSS_OR_MARKS = re.compile(r"(?:\([^()]*\)|[\W_])+$")


def is_copula(rest: str) -> bool:
    """Whether the rest of a noun's word makes it a predicate."""
    return bool(_COPULA.match(rest))


def are_particles(rest: str) -> bool:
    """Whether the rest of a word is only particles or the copula, so that a noun ends before it."""
    return bool(_RUN_OF_PARTICLES.fullmatch(rest)) or is_copula(rest)


def final_sound(phrase: str) -> Final | None:
    """How a phrase ends when read aloud, or None for a script that does not show it."""
    phrase = _GLOSS_OR_MARKS.sub("", unicodedata.normalize("NFC", phrase))
    last = phrase[-1:]
    if "가" <= last <= "힣":
        final = (ord(last) - ord("가")) % 28
        return {0: Final.VOWEL, 8: Final.RIEUL}.get(final, Final.CONSONANT)
    if not (last.isascii() and last.isalnum()):
        return None
    if last.isdigit():
        return _BY_DIGIT.get(last, Final.VOWEL)
    if last.isupper():
        return _BY_LETTER.get(last, Final.VOWEL)
    if re.search("(l|le)$", phrase):
        return Final.RIEUL
    is_closed = re.search("(m|n|ng|ck|[aeiou][mn]e|[^aeiou][aeiou][kptb]|ook)$", phrase.lower())
    return Final.CONSONANT if is_closed else Final.VOWEL


def agree(phrase: str, particles: str, is_call: bool = False) -> str:
    """The rest of a word, as it is after `phrase`. 야 is a vocative if `is_call`."""
    final = final_sound(phrase)
    if final is None:
        return particles
    is_vowel = final is Final.VOWEL
    if particles in ("이", "가"):
        return "가" if is_vowel else "이"
    if particles == "아" or (particles == "야" and is_call):
        return "야" if is_vowel else "아"
    if particles.startswith(("으로", "로")):
        return "으" * (final is Final.CONSONANT) + particles.removeprefix("으")
    for forms in _ALTERNATIONS:
        if found := next((form for form in forms if particles.startswith(form)), None):
            return forms[is_vowel] + particles.removeprefix(found)
    if (bare := particles.removeprefix("이")).startswith(_AFTER_COPULA):
        return bare if is_vowel else "이" + bare
    return particles

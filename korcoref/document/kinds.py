"""What kind of phrase a mention is, from its words alone."""

from __future__ import annotations

import re

from korcoref.korean import lexicon
from korcoref.korean.cleaning import clean
from korcoref.korean.contractions import full_form, is_pronoun
from korcoref.korean.lexicon import words

_REFLEXIVES = lexicon.REFLEXIVES | words("자국 자사 자기네 자기자신")
_SPEAKERS = (lexicon.PERSONAL_PRONOUNS - lexicon.THIRD_PERSON) | words("당사 폐사 귀사 귀하")
_DETERMINERS = lexicon.DEMONSTRATIVES | words("위 동 상기 이번 같은 이들")
_ONE_WORD = words(
    "동사 동인 동법 이날 그날 그해 당일 동년 그쪽 이쪽 그애 이애 그사람 이사람 그자 이자 그녀석"
)
# These point back too, but a name in their place reads wrongly: 당시 대통령, 두 사람 모두.
_VAGUE = re.compile(
    "(?:[그이] ?)?(?:당시|때)|현지|국내|전자|후자|양[국사측자]|둘|셋|것|거|건|곳|분|쪽|측|바|데"
    "|무엇|(?:두|세|양|이런|그런|이러한|그러한|우리|저희) .+"
)
_PERSONAL_NAME = re.compile(f"[{''.join(sorted(lexicon.SURNAMES))}][가-힣]{{2}}")
HONORIFICS = ("씨", "님", "군", "양", "옹")


def pointer_kind(text: str) -> str | None:
    """For a phrase that only points at its entity, how it does so; else None."""
    phrase = clean(text).text.strip()
    first, _, rest = phrase.partition(" ")
    word = full_form(phrase.replace(" ", "")).removesuffix("들")
    if word in _REFLEXIVES or rest in _REFLEXIVES:
        return "reflexive"
    if word in _SPEAKERS:
        return "speaker"
    if is_pronoun(phrase):
        return "pronoun"
    if _VAGUE.fullmatch(phrase):
        return "vague"
    is_surname = first in ("이", "위") and is_title(rest)
    is_demonstrative = word in _ONE_WORD or (rest and first in _DETERMINERS and not is_surname)
    return "demonstrative" if is_demonstrative else None


def is_plural(phrase: str) -> bool:
    return (
        phrase.endswith("들") or full_form(phrase) in lexicon.FIRST_PLURAL | lexicon.SECOND_PLURAL
    )


def personal_name(phrase: str) -> str | None:
    """The first word, if it has the shape of a Korean surname and given name."""
    first = phrase.partition(" ")[0]
    return first if _PERSONAL_NAME.fullmatch(first) else None


def is_title(text: str) -> bool:
    return text in lexicon.TITLES or text.removesuffix("님") in lexicon.TITLES


def without_gloss(name: str) -> str:
    """Without an age or another spelling in brackets: 김모(42)씨."""
    return re.sub(r"(?<=\w) ?\([^()]*\)", "", name)


def shortens(short: str, long: str) -> bool:
    """Whether `short` is some of the letters of `long`, in order."""
    letters, fuller = ("".join(clean(text).text.split()) for text in (short, long))
    remaining = iter(fuller)
    return len(letters) < len(fuller) and all(letter in remaining for letter in letters)

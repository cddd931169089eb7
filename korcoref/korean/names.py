"""Names that the analyser cut apart, or ran together with their particle."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from korcoref.core.values import Morpheme
from korcoref.korean import lexicon
from korcoref.korean.respelling import TAILS, noun, rest_of_word
from korcoref.korean.tags import FUNCTIONAL, HEADS, PARTICLES

_WORD = re.compile(r"(?<!\w)[가-힣]+")
_TITLE = re.compile(
    rf"(?:\([^()\n]{{1,20}}\))? ?({'|'.join(sorted(lexicon.RANKS, key=lambda r: (-len(r), r)))})님?"
)
# Nouns end in the other particles too: 제주도, 고양이, 을지로.
_SURE_TAILS = lexicon.words("은 는 을 를 의 와 에 에게 에서 에는 에서는 와는 한테")
_AFTER_VOWEL = lexicon.words("는 를 와 가 랑 와는")
_AFTER_CONSONANT = tuple("은을과이으")
_ENDS_OF_PLACES = "시군도산강역국섬사당대"
_COMMON_SURNAMES = "김이박최정강조윤장임한오서신권황안송전홍유류"
_ALSO_PREFIXES = "전현신구주고한여남노원양민공성장도소"  # 전 대표, 신제품, 한 선수.

Word = tuple[int, str, Sequence[Morpheme]]


def is_full_name(form: str) -> bool:
    """A surname and two syllables that do not end as places and organisations do."""
    return len(form) == 3 and form[0] in lexicon.SURNAMES and form[2] not in _ENDS_OF_PLACES


def name_mends(
    text: str, morphemes: Sequence[Morpheme], known: Iterable[str]
) -> Iterator[Morpheme]:
    """Morphemes to put in place of the analyser's. A name read once is read so everywhere."""
    words = list(_words(text, morphemes))
    names = {*known, *(word[1][:3] for word in words if _starts_with_full_name(text, word))}
    nouns = {
        parts[0].form: parts[0].tag
        for _, _, parts in words
        if len(parts[0].form) > (1 if parts[0].tag == "NNP" else 2)
        and parts[0].tag in ("NNP", "NNG")
        and (len(parts) == 1 or parts[1].tag in PARTICLES)
    }
    # Most words start as no name does, and are passed over at once.
    openings = {form[:2] for form in (*names, *nouns)}
    for start, spelling, parts in words:
        if spelling == "이":
            yield from noun(text, start, start + 1) if _is_surname(text, start, parts) else ()
        elif spelling[1:2] == "모" and len(parts[0].form) == 1 and spelling[0] in lexicon.SURNAMES:
            yield from noun(text, start, start + 2) if _has_title(text, start + 2) else ()
        elif spelling[:2] not in openings:
            continue
        elif spelling[:3] in names or spelling[:2] in names or spelling in names:
            name = next(spelling[:n] for n in (len(spelling), 3, 2) if spelling[:n] in names)
            yield from _as_name(text, start, name, parts)
        elif len(parts) != 2 or parts[0].form not in nouns or parts[1].tag not in PARTICLES:
            yield from _without_particle(text, (start, spelling, parts), nouns)


def _words(text: str, morphemes: Sequence[Morpheme]) -> Iterator[Word]:
    starts = [morpheme.start for morpheme in morphemes] + [len(text) + 1]
    index = 0
    for match in _WORD.finditer(text):
        start, end = match.span()
        while starts[index] < start:
            index += 1
        first = index
        while starts[index] < end:
            index += 1
        if first < index and starts[first] == start and morphemes[index - 1].end <= end:
            yield start, match[0], morphemes[first:index]


def _starts_with_full_name(text: str, word: Word) -> bool:
    start, spelling, parts = word
    if len(spelling) < 3 or spelling[0] not in lexicon.SURNAMES:
        return False
    first = parts[0]
    if len(first.form) > 1:
        is_whole = len(first.form) == 3 or (first.end == start + 4 and _has_subject_mark(spelling))
        return first.tag == "NNP" and is_whole and is_full_name(spelling[:3])
    given = [part for part in parts[1:] if part.start < start + 3]
    if (
        not given
        or given[-1].end != start + 3 + (_has_subject_mark(spelling) and len(parts) == 2)
        or given[0].tag in FUNCTIONAL
        or given[-1].tag in PARTICLES
        or spelling[1:3] in lexicon.PERSON_NOUNS
        or spelling[1] in "씨군양님모것곳번때날"
        or spelling[2] in "씨님들네"
    ):
        return False
    if first.tag == "NNP":
        return True
    if given[-1].tag in FUNCTIONAL or first.tag in ("VV", "VA", "NP", "XPN"):
        return False
    if _has_title(text, start + 3):
        return first.form not in _ALSO_PREFIXES or len(given) > 1 or given[0].tag == "NNP"
    if len(given) > 1:
        is_noun = first.form == "이" or spelling[3:] in TAILS
        return is_noun and given[-1].tag in ("NNG", "NNP", "MAG", "XR") and given[0].tag != "NR"
    return first.form == "이" and (given[0].tag == "NNP" or given[0].end > start + 3)


def _has_subject_mark(spelling: str) -> bool:
    """박지훈이. With a rarer surname it is more often a noun, such as 길고양이."""
    return spelling[3:] == "이" and spelling[0] in _COMMON_SURNAMES and _agrees(spelling[:3], "이")


def _has_title(text: str, position: int) -> re.Match[str] | None:
    match = _TITLE.match(text, position)
    rest = rest_of_word(text, match.end()) if match else ""
    return match if not rest or rest in TAILS or rest.startswith(("이", "입", "였")) else None


def _is_surname(text: str, start: int, parts: Sequence[Morpheme]) -> bool:
    """이 과장 is Mr Lee, unless the text has just had some other 과장 to point at."""
    if parts[0].tag != "MM" or not (title := _has_title(text, start + 1)):
        return False
    before = text[max(0, start - 1000) : start]
    return title[1] not in before or bool(re.search(rf"\b이(?:\w\w)? ?{title[1]}", before))


def _as_name(text: str, start: int, name: str, parts: Sequence[Morpheme]) -> list[Morpheme]:
    end = start + len(name)
    rest = rest_of_word(text, end)
    after = next((part for part in parts if part.start == end), None)
    is_read_well = after is not None and (after.tag in PARTICLES or after.tag == "VCP")
    if is_read_well or _has_title(text, end) or (not rest and len(name) > 2):
        return [] if parts[0] == (found := noun(text, start, end)[0]) else [found]
    return noun(text, start, end) if rest in TAILS and _agrees(name, rest) else []


def _without_particle(text: str, word: Word, nouns: dict[str, str]) -> list[Morpheme]:
    """벨리사리우스가 as one noun, in a text that has 벨리사리우스."""
    start, spelling, parts = word
    for cut in range(max(2, len(spelling) - 3), len(spelling)):
        if (stem := spelling[:cut]) not in nouns or (tail := spelling[cut:]) not in TAILS:
            continue
        if any(part.end == start + cut and part.tag in HEADS for part in parts):
            return []
        is_sure = tail in _SURE_TAILS and (cut > 2 or parts[0].tag == "NNP")
        if (is_sure or cut > 3) and _agrees(stem, tail) and not spelling.endswith("주의"):
            return noun(text, start, start + cut, nouns[stem])
    return []


def _agrees(stem: str, tail: str) -> bool:
    is_open = (ord(stem[-1]) - ord("가")) % 28 == 0
    return not tail.startswith(_AFTER_CONSONANT) if is_open else tail not in _AFTER_VOWEL

"""Symbols that belong to a name, and addresses and list numbers that do not."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from korcoref.core.values import Morpheme
from korcoref.korean.lexicon import SURNAMES
from korcoref.korean.respelling import TAILS, noun, particles, rest_of_word
from korcoref.korean.tags import NAMES, PARTICLES

_SURNAME = f"[{''.join(sorted(SURNAMES))}]"
_MASK = "[○◯〇●□■△▲◇◆☆×]"
_MASKED_NAME = re.compile(
    rf"(?<![\w*])(?:{_SURNAME}(?:{_MASK}{{1,3}}|(?:[OoXxㅇ]{{2}}|00|\*\*?|[OXㅇ](?=[가-힣]))"
    rf"(?![A-Za-z0-9*ㅇ]))|{_MASK}{{2,4}})"
)
_LINK_TARGET = re.compile(
    r"\]\((?:[^\s()가-힣]{1,300}[/.#]|[/#])(?:[^\s()]|\([^\s()]*\)){0,2000}\)"
)
_ADDRESS = re.compile(r"https?://|www\.|[\w.+-]+@\w")
_LIST_NUMBER = re.compile(r"\(?(?:\d{1,2}(?:[.-][1-9]\d?)*|[가나다라마바])[.)]")
_PARTICLE_AFTER_SYMBOL = re.compile(r"(?<=[A-Za-z+*_)\]》〉」』])(?:[은는을를의와]|에게)(?!\w)")
_PARTS_OF_A_NAME = NAMES | {"NNG", "SN"}


def symbol_mends(text: str, morphemes: Sequence[Morpheme]) -> Iterator[Morpheme]:
    """Morphemes to put in place of the analyser's."""
    for match in _MASKED_NAME.finditer(text):
        rest = rest_of_word(text, match.end())
        hides_the_middle = len(match[0]) == 2 and match[0][0] in SURNAMES and rest not in TAILS
        yield from noun(text, match.start(), match.end() + (hides_the_middle and bool(rest)))
    for match in _LINK_TARGET.finditer(text):
        yield Morpheme(*match.span(), "]", "SS")
        yield from particles(text, match.end())
    for match in _PARTICLE_AFTER_SYMBOL.finditer(text):
        yield from particles(text, match.start())
    joined_until = 0
    alone = {m.form for m in morphemes if m.tag == "NNP" and _stands_alone(text, m)}
    for index, morpheme in enumerate(morphemes):
        start, end, form, tag = morpheme
        if tag == "SL" and _ADDRESS.match(form):
            yield morpheme._replace(tag="SW")
        elif tag == "SN" and _LIST_NUMBER.fullmatch(form):
            if not index or morphemes[index - 1].tag != "SN":
                yield morpheme._replace(tag="SW")
        elif tag == "SW" and _is_foreign_word(form):
            yield morpheme._replace(tag="SL")
        elif tag in _PARTS_OF_A_NAME and start >= joined_until and text[end : end + 1] in "-&+#'":
            joined_until = _joined_end(morphemes, index, alone)
            if joined_until > end:
                is_latin = text[start:joined_until].isascii()
                yield from noun(text, start, joined_until, "SL" if is_latin else "NNP")


def _is_foreign_word(form: str) -> bool:
    """Kiwi takes Greek, Cyrillic and Roman numerals for symbols."""
    return all("Ͱ" <= c <= "ԯ" or "Ⅰ" <= c <= "ⅿ" for c in form)


def _stands_alone(text: str, name: Morpheme) -> bool:
    return len(name.form) > 1 and "-" not in text[max(0, name.start - 1) : name.end + 1]


def _joined_end(morphemes: Sequence[Morpheme], index: int, alone: set[str]) -> int:
    """Where 장-폴, AT&T or C++ ends. 한국-중국 is two names if either stands `alone` too."""
    last = morphemes[index]
    has_letters = last.tag in NAMES or (index > 0 and morphemes[index - 1].tag == "SL")
    while index + 1 < len(morphemes) and (mark := morphemes[index + 1]).start == last.end:
        following = morphemes[min(index + 2, len(morphemes) - 1)]
        is_tight = following.start == mark.end and following.tag not in PARTICLES
        if mark.form in ("+", "++", "#") and has_letters and last.form.isascii():
            return last.end if is_tight and following.tag in _PARTS_OF_A_NAME else mark.end
        joins = mark.form in ("&", "'") and last.tag == following.tag == "SL"
        if mark.form == "-":
            joins = last.tag != following.tag or alone.isdisjoint((last.form, following.form))
        has_letters = has_letters or following.tag in NAMES
        if not (joins and is_tight and has_letters and following.tag in _PARTS_OF_A_NAME):
            break
        index, last = index + 2, following
    return last.end

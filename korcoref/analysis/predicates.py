"""Sentences whose main predicate has no subject."""

from __future__ import annotations

import re

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Extent
from korcoref.korean.lexicon import words
from korcoref.korean.tags import PUNCTUATION

_TOPICS = words("은 는 ᆫ")
_SPOKEN_BARE = words("나 저 너 걔 얘 쟤")  # 나 왔어.
_COMMANDS = words("세요 으세요 어라 거라 라 ᆸ시오 십시오 읍시다 ᆸ시다 자 나요 렴")
# Hearsay, appearance, reasons and thanks have no subject to restore.
_IMPERSONAL = re.compile(
    r"(?:다고|라고|라고 도|라) (?:하|부르|불리) |로 (?:보이|알리|나타나|추정) |때문 이 "
    r"|(?:감사|안녕|죄송|미안) 하 |고맙 |반갑 "
)
_LONGEST_ENDING = 7


def predicate_without_subject(text: Analysis, sentence: range) -> Extent | None:
    """The sentence's last word, if that is a predicate with no subject or topic before it."""
    tags, forms = text.tags, text.forms
    spoken = (p for p in reversed(sentence) if tags[p] not in PUNCTUATION and tags[p] != "SW")
    if (last := next(spoken, None)) is None:
        return None
    ending = last - (forms[last] == "요" and tags[last] == "JX" and last > sentence.start)
    if tags[ending] != "EF" or forms[ending] in _COMMANDS:
        return None
    turn = text.quotation_of[last]
    # A subject inside a quotation says nothing about the sentence round it.
    clause = [p for p in range(sentence.start, last) if text.quotation_of[p] is turn]
    if any(_marks_main_subject(text, p, last) for p in clause):
        return None
    if _IMPERSONAL.search("".join(f"{forms[p]} " for p in clause[-_LONGEST_ENDING:])):
        return None
    first = last
    while first > sentence.start and not text.starts_word[first]:
        first -= 1
    while tags[first] in PUNCTUATION:
        first += 1
    return first, last


def _marks_main_subject(text: Analysis, position: int, last: int) -> bool:
    """The subject of 그가 쓴 책을 읽었다 is that of a relative clause, and does not count."""
    tags, forms = text.tags, text.forms
    if tags[position] == "JX" and forms[position] in _TOPICS:
        is_adverbial = tags[position - 1] in ("JKB", "EC", "JX", "MAG")
        return not is_adverbial and text.dependencies[position] != "NP_AJT"
    is_bare_pronoun = forms[position] in _SPOKEN_BARE and text.starts_word[position + 1]
    if tags[position] != "JKS" and not (is_bare_pronoun and tags[position] == "NP"):
        return False
    for ending in range(position, last):
        if tags[ending] in ("ETM", "ETN"):
            # 그가 올 것이다 only looks like one.
            return forms[ending + 1] in ("수", "것", "거") and last - ending < 5
        if tags[ending] == "EC" and tags[ending + 1] != "VX":
            break
    return True

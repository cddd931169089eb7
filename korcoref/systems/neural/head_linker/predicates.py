"""The words that may have a dropped subject: the last Korean word of each sentence."""

from __future__ import annotations

from korcoref.analysis.analysis import Analysis
from korcoref.core.links import Extent
from korcoref.korean.tags import PUNCTUATION

_NOT_KOREAN = PUNCTUATION | {"SW", "SL", "SH", "SN"}


def final_predicates(text: Analysis) -> list[Extent]:
    found = []
    for sentence in text.sentences:
        depth = 0
        for last in reversed(sentence):
            depth += (text.forms[last] == ")") - (text.forms[last] == "(")
            if depth <= 0 and text.tags[last] not in _NOT_KOREAN:
                first = last
                while first > sentence.start and not text.starts_word[first]:
                    if text.tags[first - 1] in _NOT_KOREAN:
                        break
                    first -= 1
                found.append((first, last))
                break
    return found

"""Putting our own reading of a stretch of text in place of the analyser's."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from korcoref.core.values import Morpheme

_CASES = {
    **dict.fromkeys(("이", "가", "께서"), "JKS"),
    **dict.fromkeys(("을", "를"), "JKO"),
    **dict.fromkeys(("와", "과", "랑", "이랑"), "JC"),
    **{"의": "JKG"},
}
_ADVERBIALS = "에 에게 에서 에게서 한테 한테서 께 로 으로 와 과 보다 처럼 로부터 으로부터".split()
_TOPICS = ("은", "는", "도", "만")
_TAILS: dict[str, tuple[tuple[str, str], ...]] = {
    **{form: ((form, "JKB"),) for form in _ADVERBIALS},
    **{form: ((form, "JX"),) for form in (*_TOPICS, "까지", "부터")},
    **{form: ((form, tag),) for form, tag in _CASES.items()},
    **{a + b: ((a, "JKB"), (b, "JX")) for a in _ADVERBIALS for b in _TOPICS[1:]},
}
# The 이 of 하린이는 belongs to the name.
_TAILS |= {
    f"이{form}": (("이", "XSN"), *_TAILS[form]) for form in "는 가 를 도 만 의 와 에게 한테".split()
}
TAILS = frozenset(_TAILS)
"""What may follow a noun in its word."""
HANGUL = re.compile("[가-힣]*")


def noun(text: str, start: int, end: int, tag: str = "NNP") -> list[Morpheme]:
    """`text[start:end]` as one morpheme, and the particles that end its word."""
    return [Morpheme(start, end, text[start:end], tag), *particles(text, end)]


def particles(text: str, start: int) -> list[Morpheme]:
    """The rest of the word from `start`, if it is all particles."""
    found = []
    for form, tag in _TAILS.get(rest_of_word(text, start), ()):
        found.append(Morpheme(start, start := start + len(form), form, tag))
    return found


def rest_of_word(text: str, start: int) -> str:
    match = HANGUL.match(text, start)
    return match[0] if match else ""


def overlay(text: str, old: Sequence[Morpheme], new: Iterable[Morpheme]) -> Sequence[Morpheme]:
    """`old` with `new` in place of what they cover. Of two that overlap, the earlier stays."""
    result: list[Morpheme] = []
    index = done = 0
    for morpheme in sorted(new, key=lambda m: (m.start, -m.end)):
        if morpheme.start < done:
            continue
        stop = bisect_left(old, morpheme.end, index, key=lambda m: m.start)
        result += old[index:stop]
        covered: list[Morpheme] = []
        while result and (result[-1].end > morpheme.start or result[-1].start >= morpheme.start):
            covered.append(result.pop())
        before = _remnant(text, covered[-1], covered[-1].start, morpheme.start) if covered else []
        after = _remnant(text, covered[0], morpheme.end, covered[0].end) if covered else []
        result += [*before, morpheme, *after]
        index, done = stop, morpheme.end
    return [*result, *old[index:]] if result else old


def _remnant(text: str, cut: Morpheme, start: int, end: int) -> list[Morpheme]:
    form = text[start:end].strip()
    start = text.find(form, start)
    tag = cut.tag if any(map(str.isalnum, form)) else "SS"
    return [Morpheme(start, start + len(form), form, tag)] if form else []

"""Where in its sentence a dropped subject goes."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence

from korcoref.core.values import Mention, Span
from korcoref.document.rewriting.context import Context
from korcoref.korean.cleaning import clean
from korcoref.korean.tags import PARTICLES

_CONJUNCTIONS = """그리고 그러나 그런데 그래서 그래서인지 그러면 그러자 그러므로 그러니까 그러니
그래도 그렇지만 그럼 그럼에도 하지만 근데 따라서 또한 또 다만 단 한편 반면 게다가 더구나 즉 결국
대신 아울러 왜냐하면 이에 그러다 그러다가 그러더니 그러고는 그랬더니 그리하여 아니면 혹시""".split()
_OPENING = re.compile(
    r"(?:\s+"
    r"|(?:[-*+•·▶▷■□○●◦※→>]|#+|\(?(?:\d{1,2}|[A-Za-z가나다라마바사])[.)])\s(?!\d{1,2}\.)|[①-⑳]"
    r"|(?:\[[^\[\]\n]{1,30}\] ?)+(?=\s)"  # A messenger's [name] [time].
    r"|제\d+조(?:의\d+)? ?\([^()\n]*\)"
    r"|(?:\d{4}[.년] [^\n]{8,24}\d:\d\d, )?"  # A messenger's date before the speaker's label.
    r"(?:[^\s:.?!\"“]{1,20} ){0,2}[^\s:.?!\"“]{1,20} ?[:：]\**\s"
    rf"|(?:{'|'.join(_CONJUNCTIONS)})(?:,|(?= (?!불구|따라|대[해한]|앞서|비해|[한두세] )))"
    r"|(?:네|예|응|아니|아니요|아뇨|아|음|어)(?:,|(?= ))"
    r")*"
)
_LONGEST_OPENING = 200
_SUBJECT_PARTICLES = ("은", "는", "이", "가", "께서", "께서는")


def subject_position(predicate: Mention, context: Context, quotations: Sequence[Span]) -> int:
    """At the start of the sentence, but after a list mark, a speaker's label or a conjunction."""

    def quotation_round(position: int) -> Span | None:
        passed = bisect_right(quotations, position - 1, key=lambda span: span[0])
        return quotations[passed - 1] if passed and position < quotations[passed - 1][1] else None

    text = context.document.text
    start = context.sentence(predicate.start)[0]
    while _continues_line(start, context):
        start = context.sentence(start - 1)[0]
    spoken = quotation_round(predicate.end)
    if spoken and spoken[0] < predicate.start:
        start = max(start, spoken[0] + 1)
    else:
        while reported := quotation_round(start):
            start = context.sentence(reported[0])[0]
    return _after_opening(text, start, predicate.start)


def _after_opening(text: str, start: int, limit: int) -> int:
    opening = clean(text[start : min(limit, start + _LONGEST_OPENING)])
    match = _OPENING.match(opening.text)
    return start + (opening.to_source(0, match.end())[1] if match else 0)


def _continues_line(start: int, context: Context) -> bool:
    """Whether the line before was wrapped in the middle of this sentence."""
    text = context.document.text
    wrap = re.search(r"\S ?\r?\n\Z", before := text[max(0, start - 4) : start])
    if not wrap or _after_opening(text, start, len(text)) > start:
        return False
    last = start - len(before) + wrap.start()
    tags = [morpheme.tag for morpheme in context.morphemes(last, last + 1)]
    is_letter_head = text[last] in "께게"
    return bool(tags) and tags[-1] in PARTICLES | {"ETM", "MAG"} and not is_letter_head


def has_subject(span: Span, mentions: Sequence[Mention], context: Context) -> bool:
    """Whether one of the entity's mentions is the subject there already."""
    first, last = (bisect_right(mentions, edge - 1, key=lambda m: m.start) for edge in span)
    return any(context.tail(m).text in _SUBJECT_PARTICLES for m in mentions[first:last])

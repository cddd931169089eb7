"""Writing names into a text, with the particles that they need."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from korcoref.core.values import Span
from korcoref.document.kinds import HONORIFICS, is_title, without_gloss
from korcoref.document.rewriting.edits import SUBJECT, Edit, Plan
from korcoref.document.rewriting.resolved import Replacement, Resolved
from korcoref.korean.cleaning import clean
from korcoref.korean.contractions import expand, full_form
from korcoref.korean.lexicon import PLACE_PRONOUNS
from korcoref.korean.particles import agree

_QUOTATION_MARK = re.compile("[\"“”‘]|['’](?![A-Za-z])")
_TITLE_MARKS = ("《》", "〈〉", "『』", "「」", "≪≫", "``")
_RESPECTFUL = re.compile("[그이저] ?분|귀하")
_DEEPEST_NAME = 2

Change = tuple[int, int, str]


def write(plan: Plan, span: Span | None = None, edits: Sequence[Edit] | None = None) -> Resolved:
    """`span` of the text with these edits, or all of both. Offsets count from its start."""
    span = span or (0, len(plan.context.document.text))
    return _written(plan, span, edits_in(plan, span) if edits is None else edits, 0)


def edits_in(plan: Plan, span: Span) -> list[Edit]:
    first, last = (bisect_left(plan.edits, edge, key=lambda edit: edit.start) for edge in span)
    return [edit for edit in plan.edits[first:last] if edit.end <= span[1]]


def outermost(edits: Sequence[Edit]) -> Iterator[Edit]:
    position = 0
    for edit in edits:
        if edit.start >= position:
            position = edit.end
            yield edit


def _written(plan: Plan, span: Span, edits: Sequence[Edit], depth: int) -> Resolved:
    text, (offset, stop) = plan.context.document.text, span
    parts: list[str] = []
    replacements, length, position = [], 0, offset
    for edit in outermost(edits):
        changes = list(_changes(plan, edit, depth))
        if edit.start < position or changes[-1][1] > stop:
            continue
        for start, end, new in changes:
            parts += [text[position:start], new]
            length += len(parts[-2]) + len(new)
            replacements.append(
                Replacement(length - len(new), length, start - offset, end - offset)
            )
            position = end
    return Resolved("".join(parts) + text[position:stop], replacements)


def _changes(plan: Plan, edit: Edit, depth: int) -> Iterator[Change]:
    """The name, and then its particles if they differ from the mention's."""
    context, phrase = plan.context, _phrase(plan, edit, depth)
    annotates = plan.options.annotate and not depth
    if edit.kind == SUBJECT:
        subject = phrase + agree(phrase, "는")
        yield edit.start, edit.end, f"[{subject}] " if annotates else f"{subject} "
    elif annotates:
        yield edit.start, edit.end, f"{edit.mention.text}[{phrase}]"
    else:
        word, tail = clean(edit.mention.text).text, context.tail(edit.mention)
        if _RESPECTFUL.fullmatch(word):
            phrase = _with_respect(phrase, edit.entity.is_named)
        yield edit.start, edit.end, phrase
        opens = not context.before(edit.start).rstrip()[-1:].isalnum()
        is_call = opens and context.after(tail.end).startswith((",", "!"))
        following = context.next(edit.mention) if word in PLACE_PRONOUNS else None
        rest = "에" if following and following.tag == "VV" else expand(word, tail.text)  # 거기 가
        if (new := agree(phrase, rest, is_call)) != tail.text:
            yield tail.start if tail.text else edit.start, tail.end, new


def _phrase(plan: Plan, edit: Edit, depth: int) -> str:
    """The name, with its own pronouns replaced (그의 동생) and without an age or a gloss."""
    name, text = edit.name, plan.context.document.text
    if name is not edit.entity.name:
        return full_form(clean(name.text).text)
    inner = edits_in(plan, name.span) if depth < _DEEPEST_NAME else []
    pronouns = [each for each in inner if each.kind == "pronoun"]
    phrase = without_gloss(_written(plan, name.span, pronouns, depth + 1))
    if len(_QUOTATION_MARK.findall(phrase)) % 2:
        phrase = _QUOTATION_MARK.sub("", phrase)  # From ‘디아스’ 씨.
    marks = text[name.start - 1 : name.start] + text[name.end : name.end + 1]
    return marks[0] + phrase + marks[1] if marks in _TITLE_MARKS else phrase


def _with_respect(phrase: str, is_proper: bool) -> str:
    last = clean(phrase).text.split()[-1]
    if last in HONORIFICS or last.endswith(("님", "씨")):
        return phrase
    return phrase + ("님" if is_title(last) else " 님" if is_proper else "")

"""Between morphemes and surface text, for corpora that give only one of the two links."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from korcoref.core.values import Morpheme
from korcoref.korean.cleaning import clean
from korcoref.korean.kiwi import kiwi
from korcoref.korean.tags import ENDINGS, PARTICLES

Tagged = tuple[str, str]

_FINAL_JAMO = str.maketrans("ㄴㄹㅁㅂㅆ", "ᆫᆯᆷᆸᆻ")
_TIGHT_AFTER = frozenset("([{<〈《「『“‘·-/")
_TIGHT_BEFORE = frozenset("()]}>〉》」』”’·-/")


def join_sentence(tagged: Sequence[Tagged], offset: int) -> tuple[str, list[Morpheme]]:
    """Natural text for one sentence of morphemes. The spacing is a guess."""
    forms = [_with_final_jamo(form, tag) for form, tag in tagged]
    tags = [tag for _, tag in tagged]
    if all(form and clean(form).text == form and " " not in form for form in forms):
        entries = [
            (form, "NNG" if tag == "NA" else tag, *([] if space is None else [space]))
            for form, tag, space in zip(forms, tags, _spaces(tagged), strict=True)
        ]
        text, spans = kiwi().join(entries, return_positions=True)
    else:
        text, spans, position = " ".join(forms), [], 0
        for form in forms:
            spans.append((position, position + len(form)))
            position += len(form) + 1
    return text, [
        Morpheme(offset + min(start, len(text)), offset + min(end, len(text)), form, tag)
        for (start, end), form, tag in zip(spans, forms, tags, strict=True)
    ]


def align_word(word: str, tagged: Sequence[Tagged], offset: int) -> list[Morpheme]:
    """Place a word's morphemes in it. Those that it contracts share the characters left over."""
    readable = clean(word)
    forms = [unicodedata.normalize("NFC", _with_final_jamo(form, tag)) for form, tag in tagged]
    left, right = 0, len(readable.text)
    before: list[tuple[int, int]] = []
    after: list[tuple[int, int]] = []
    pending = list(forms)
    while pending and readable.text.startswith(pending[0], left, right):
        before.append((left, left := left + len(pending.pop(0))))
    while pending and readable.text.endswith(pending[-1], left, right):
        after.insert(0, (right - len(pending[-1]), right))
        right -= len(pending.pop())
    middle = [
        (left, right) if n == 0 else (max(left, right - 1), right) for n in range(len(pending))
    ]
    spans = (readable.to_source(*span) for span in [*before, *middle, *after])
    return [
        Morpheme(offset + start, offset + end, form, tag)
        for (start, end), form, (_, tag) in zip(spans, forms, tagged, strict=True)
    ]


def _with_final_jamo(form: str, tag: str) -> str:
    """Corpora write the ending of 간 as ㄴ, a letter by itself; Kiwi writes a final consonant."""
    return form[:1].translate(_FINAL_JAMO) + form[1:] if tag in ENDINGS | PARTICLES else form


def _spaces(tagged: Sequence[Tagged]) -> list[bool | None]:
    """Whether a space goes before each morpheme, where punctuation settles it."""
    spaces: list[bool | None] = []
    open_quotes: set[str] = set()
    after_opener = True
    for form, _ in tagged:
        opens = form in _TIGHT_AFTER
        space: bool | None = False if after_opener or form in _TIGHT_BEFORE else None
        if form in ('"', "'"):
            open_quotes ^= {form}
            opens = form in open_quotes
            space = opens and not after_opener
        elif opens and space is None:
            space = True
        spaces.append(space)
        after_opener = opens
    return spaces

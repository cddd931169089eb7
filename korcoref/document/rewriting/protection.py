"""The parts of a text that are not the writer's own prose: code, addresses, titles and speech."""

from __future__ import annotations

import re
from collections.abc import Iterable
from operator import index

from korcoref.core.errors import InputError
from korcoref.core.values import Span
from korcoref.korean.cleaning import clean

ADDRESS = re.compile(
    r"(?:\b[a-z]{2,9}://|\bwww\.)[^\s<>\"”]+|(?<=\]\()[^\s()]+(?=\))"
    r"|(?<![^\s(<])[^\s@(<]{1,64}@[a-z0-9-]+\.[a-z0-9.-]+",
    re.ASCII | re.IGNORECASE,
)
_CODE = re.compile(
    r"^[ \t]*(`{3,}|~{3,})[^`\n]*$(?s:.*?)(?:^[ \t]*\1|\Z)"
    r"|(?<!`)(`{1,3})[^`\n][^\n]{0,500}?\2"
    r"|<(code|pre)\b(?s:(?!<\3).){0,5000}?</\3>"
    r"|\{\{?\S[^{}\n]{0,200}\}"  # A template's placeholder, or JSON.
    r"|(?<!\S)(?:[#@]\w+|(?:[A-Z]:\\|[~.]?/)\S+|\S{1,200}\.[a-z]{2,4}(?![a-z]))",
    re.MULTILINE,
)
_TITLE = re.compile(
    "|".join(
        rf"{opener}(?!\s)[^{opener}{closer}\n]{{1,200}}{closer}"
        for opener, closer in ("《》", "〈〉", "≪≫", "«»", "<>", "＜＞", "｢｣")
    )
)
# A mark that is never closed reaches to the end of its line.
_QUOTED = re.compile(
    r"“[^“”\"]{0,3000}[”\"]|“[^“”]{0,3000}”|“.*"
    r'|(?<!\d)["＂](?:[^"＂”\n]*["＂”]|[^"＂]{1,3000}(?<=\S)["＂]|.*)'
    r"|^[ \t]*>.*"
    r"|(?P<weak>「[^「」]{1,3000}」|『[^『』]{1,3000}』"
    r"|(?<![A-Za-z0-9])[‘'](?:[^‘’'\n]|(?<=[A-Za-z])[’'](?=[a-z])){1,1000}[’'])",
    re.MULTILINE,
)
_AS_SPEECH = re.compile(r"(?<=[.?!…].)|이?라[고며]|고|며|\s?하[고며는]")


class Protection:
    """Which characters of `text[start:end]` must stay. All outside it stay too."""

    def __init__(self, text: str, within: Span, spans: Iterable[Span], quotations: bool) -> None:
        start, end = within
        self._closed = bytearray(b"\1" * start + bytes(end - start) + b"\1" * (len(text) - end))
        self.quotations: list[Span] = []
        for span in spans:
            self._close(*_checked(span, text))
        readable = clean(text[start:end])

        def in_source(match: re.Match[str]) -> Span:
            first, last = readable.to_source(*match.span())
            return start + first, start + last

        def hide(match: re.Match[str]) -> str:
            self._close(*in_source(match))
            return "_" * len(match[0])

        prose = _TITLE.sub(hide, ADDRESS.sub(hide, _CODE.sub(hide, readable.text)))
        for match in _QUOTED.finditer(prose):
            if is_speech := _is_speech(match):
                self.quotations.append(in_source(match))
            if not (is_speech and quotations):
                hide(match)
                continue
            for inner in _QUOTED.finditer(prose, match.start() + 1, match.end() - 1):
                if not _is_speech(inner):
                    hide(inner)

    def allows(self, start: int, end: int) -> bool:
        return self._closed.find(1, start, end) < 0

    def allows_insertion(self, position: int) -> bool:
        """Before something protected there is room, but not in the middle of it."""
        return not position or self._closed[position - 1 : position + 1] != b"\1\1"

    def _close(self, start: int, end: int) -> None:
        self._closed[start:end] = b"\1" * (end - start)


def _is_speech(quoted: re.Match[str]) -> bool:
    """Single marks, or any round one word, hold a title or a term unless it is said."""
    is_term = quoted["weak"] or len(quoted[0].split()) == 1
    return not is_term or bool(_AS_SPEECH.match(quoted.string, quoted.end()))


def _checked(span: Span, text: str) -> Span:
    try:
        start, end = map(index, getattr(span, "span", span))
    except (TypeError, ValueError):
        raise InputError(f"protect takes (start, end) pairs, not {repr(span)[:40]}") from None
    if not 0 <= start <= end <= len(text):
        raise InputError(
            f"the protected span {start}..{end} is not inside the text of {len(text)} characters"
        )
    return start, end

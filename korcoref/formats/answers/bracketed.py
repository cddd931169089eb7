"""An answer that repeats the text with its mentions marked: `[민수](#1)가 왔다. [그](#1)는 …`."""

from __future__ import annotations

import re
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import accumulate

from korcoref.core.values import Span
from korcoref.formats.letters import Alignment, equal_letters, spell

# The ways to close a mention. An answer keeps to one, so the others can be the text's own signs.
_CLOSINGS = (
    r"\] ?\((?:#(\w{1,30})|(\d{1,9}))\)",
    r"\][_#^]\{?([A-Za-z]{0,9}\d{1,9})\}?",
    r" ?\| ?(\w{1,30})\]",
    r"\](\d{1,9})",
    r"\]([A-Za-z])(?![A-Za-z])",
)
_SIMILAR = 0.6
_LONGEST_MENTION = 500


def read_bracketed(text: str, answer: str) -> list[list[Span | None]]:
    """Clusters in `text`, with None for a mention that is not there."""
    added = {c: len(re.findall(c, answer)) - len(re.findall(c, text)) for c in _CLOSINGS}
    if added[closing := max(added, key=added.__getitem__)] <= 0:
        return []
    blocks = [block for block in answer.split("```")[1::2] if re.search(closing, block)]
    plain, clusters = _unmark("\n".join(blocks) or answer, closing)
    alignment = Alignment(plain, text, _equal_words_then_letters)

    def place(span: Span | None) -> Span | None:
        if not span or span[1] - span[0] > _LONGEST_MENTION or not (found := alignment.move(span)):
            return None
        written, meant = spell(plain[slice(*span)]), spell(text[slice(*found)])
        is_similar = written == meant or SequenceMatcher(None, written, meant).ratio() >= _SIMILAR
        return found if is_similar else None

    return [[place(span) for span in cluster] for cluster in clusters]


def _unmark(marked: str, closing: str) -> tuple[str, list[list[Span | None]]]:
    """The answer without its marks, and its clusters. Brackets with no label are text."""
    pieces, position = [], 0
    opened: list[int] = []
    clusters: defaultdict[str, list[Span | None]] = defaultdict(list)
    for match in re.finditer(rf"{closing}|[\[\]]", marked):
        pieces.append(marked[position : match.start()])
        position = match.end()
        if match[0] == "[":
            opened.append(len(pieces))
        elif (first := opened.pop() if opened else None) is not None and match.lastindex:
            pieces[first] = ""
        if match.lastindex:
            clusters[match[match.lastindex]].append(None if first is None else (first, len(pieces)))
        else:
            pieces.append(match[0])
    offsets = [0, *accumulate(map(len, pieces))]
    spans = [[s and (offsets[s[0]], offsets[s[1]]) for s in c] for c in clusters.values()]
    return "".join(pieces) + marked[position:], spans


def _equal_words_then_letters(ours: str, theirs: str) -> dict[int, int]:
    """Words first, since a model may add a preface or skip a passage longer than any window."""
    our_words, their_words = ([spell(word) for word in side.split()] for side in (ours, theirs))
    our_starts, their_starts = ([0, *accumulate(map(len, w))] for w in (our_words, their_words))
    places: dict[int, int] = {}
    for _, a, a_end, b, b_end in SequenceMatcher(None, our_words, their_words).get_opcodes():
        found = equal_letters("".join(our_words[a:a_end]), "".join(their_words[b:b_end]))
        places.update((our_starts[a] + i, their_starts[b] + j) for i, j in found.items())
    return places

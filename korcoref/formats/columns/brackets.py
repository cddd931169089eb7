"""Mentions as opening and closing brackets on tokens, as CoNLL and CoNLL-U write them."""

from __future__ import annotations

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from korcoref.core.errors import InputError
from korcoref.core.values import Mention, Span
from korcoref.formats.tokens import Tokenised

logger = logging.getLogger(__name__)

MAX_OPEN = 200
_ESCAPES = {" ": r"\s", "\n": r"\n", "\t": r"\t", "\r": r"\r", "|": r"\p", "\\": r"\\"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}


@dataclass
class Bracket:
    entity: str
    first: int
    line: int
    attributes: tuple[str, ...] = ()
    last: int = -1


class BracketReader:
    def __init__(self) -> None:
        self._opened: list[Bracket] = []
        self._pending: list[Bracket] = []

    def open(self, bracket: Bracket) -> None:
        if len(self._pending) >= MAX_OPEN:
            oldest = self._pending[0]
            raise InputError(
                f"over {MAX_OPEN} mentions are open at once; the oldest is ({oldest.entity}",
                line=oldest.line,
            )
        self._opened.append(bracket)
        self._pending.append(bracket)

    def close(self, entity: str, token: int) -> None:
        for position in reversed(range(len(self._pending))):
            if self._pending[position].entity == entity:
                self._pending.pop(position).last = token
                return
        raise InputError(f"{entity}) closes a mention that was not opened")

    def finish(self) -> list[Bracket]:
        """Every bracket, in the order of opening."""
        if self._pending:
            bracket = self._pending[0]
            raise InputError(f"the mention ({bracket.entity} is never closed", line=bracket.line)
        return self._opened


def group_mentions(
    brackets: Sequence[Bracket], build: Callable[[Bracket, int], Mention]
) -> list[list[Mention]]:
    """Clusters; `build` also gets how many copies of the bracket's span opened before it."""
    clusters: defaultdict[str, list[Mention]] = defaultdict(list)
    seen: Counter[Span] = Counter()
    for bracket in brackets:
        clusters[bracket.entity].append(build(bracket, seen[bracket.first, bracket.last]))
        seen[bracket.first, bracket.last] += 1
    return list(clusters.values())


def write_brackets(
    view: Tokenised,
    clusters: Sequence[dict[Span, Mention]],
    label: Callable[[int, Span, Mention], tuple[str, str]],
) -> defaultdict[int, list[str]]:
    """Each token's brackets. `label` gives the opening and closing text for a cluster's mention."""
    entries = [(n, span, c[span]) for n, c in enumerate(clusters) for span in _uncrossed(c)]
    if crossing := sum(map(len, clusters)) - len(entries):
        logger.warning(
            "%s: %d mention(s) left out; brackets cannot hold crossing mentions of one entity",
            *(view.document.id, crossing),
        )
    entries.sort(key=lambda entry: (entry[1][0], -entry[1][1], entry[2].repeat))
    cells: defaultdict[int, list[str]] = defaultdict(list)
    for number, (first, last), mention in entries:
        opening, closing = label(number, (first, last), mention)
        cells[first].append(f"({opening})" if first == last else f"({opening}")
        if first != last:
            # Closing comes first, so that 1)(1 is read as two mentions that meet.
            cells[last].insert(0, f"{closing})")
    return cells


def _uncrossed(cluster: Iterable[Span]) -> Iterator[Span]:
    """Of two that cross, the first: a reader would pair their brackets the other way."""
    ends: list[int] = []
    for first, last in sorted(cluster, key=lambda span: (span[0], -span[1])):
        ends = [end for end in ends if end > first]
        if all(end >= last for end in ends):
            ends.append(last)
            yield first, last


def escape_spaces(gap: str) -> str:
    return "".join(_ESCAPES.get(character, f"\\u{ord(character):04X}") for character in gap)


def unescape_spaces(value: str) -> str:
    return re.sub(
        r"\\u([0-9A-Fa-f]{4})|\\.",
        lambda match: chr(int(match[1], 16)) if match[1] else _UNESCAPES.get(match[0], match[0]),
        value,
    )


def one_line(value: object) -> str:
    return re.sub(r"[^\S ]", " ", str(value)).strip()

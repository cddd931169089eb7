"""A document built up from the rows of CoNLL-U."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from korcoref.core.errors import InputError
from korcoref.core.values import Dependency, Morpheme, Source, Span, Token
from korcoref.document import Document
from korcoref.formats.columns.brackets import BracketReader, unescape_spaces
from korcoref.formats.columns.conllu_entities import (
    read_brackets,
    read_predicates,
)
from korcoref.korean.surface import Tagged, align_word
from korcoref.korean.tags import sejong_tag

# A tree of these alone is a placeholder, and no parse.
_EMPTY_LABELS = ("_", "root", "dep", "punct")
ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")


@dataclass
class Builder:
    parts: list[str] = field(default_factory=list)
    length: int = 0
    gap: str | None = ""
    """What goes before the next token; None for the usual space."""
    tokens: list[Token] = field(default_factory=list)
    nodes: list[Span | None] = field(default_factory=list)
    zeros: dict[int, list[Span | None]] = field(default_factory=dict)
    """For each empty node that is a subject, its predicates."""
    empty_rows: dict[int, list[str]] = field(default_factory=dict)
    rows: list[tuple[list[str], int]] = field(default_factory=list)
    fused: tuple[int, int, str, int] = (0, 0, "", 0)
    """A multiword token's last word, start, form, and how much of it its words have used."""
    sentences: list[Span] = field(default_factory=list)
    words: list[Dependency] = field(default_factory=list)
    tagged: list[list[Tagged]] = field(default_factory=list)
    brackets: BracketReader = field(default_factory=BracketReader)

    def add(self, columns: list[str], line: int) -> None:
        number, mark, last = ID.findall(columns[0])[0]
        misc = dict(item.partition("=")[::2] for item in columns[9].split("|"))
        if mark == "-":
            self.fused = (int(last), self._write(columns[1], misc), columns[1], 0)
            return
        read_brackets(self.brackets, misc.get("Entity", ""), len(self.nodes), line)
        if mark == ".":
            self.empty_rows[len(self.nodes)] = columns
            self.nodes.append(None)
            return
        if int(number) != len(self.rows) + 1:
            raise InputError(
                f"word {number} follows word {len(self.rows)}; is a blank line missing?"
            )
        form = unquote(misc.get("RawForm", "")) or columns[1]
        self.nodes.append(span := self._place(int(number), form, misc))
        self.tokens.append(Token(*span, form))
        self.rows.append((columns, line))
        self.tagged.append(_tagged(columns[1], misc.get("OrigLemma", columns[2]), columns[4]))

    def end_sentence(self) -> None:
        first = len(self.tokens) - len(self.rows)
        for token, (columns, line) in zip(self.tokens[first:], self.rows, strict=True):
            head = columns[6].replace("_", "0")
            if not re.fullmatch("[0-9]{1,9}", head) or int(head) > len(self.rows):
                raise InputError(f"the head {head[:20]!r} is no word of its sentence", line=line)
            index = first + int(head) - 1 if int(head) else -1
            self.words.append(Dependency(token.start, token.end, index, columns[7]))
        if self.rows:
            self.sentences.append((self.tokens[first].start, self.tokens[-1].end))
        for node, columns in self.empty_rows.items():
            self.zeros[node] = read_predicates(columns, self.tokens[first:])
        self.rows, self.empty_rows, self.fused = [], {}, (0, 0, "", 0)

    def document(self, name: str, source: Source) -> Document:
        text = "".join(self.parts) + (self.gap or "")
        morphemes: list[Morpheme] = []
        if 2 * sum(map(bool, self.tagged)) > len(self.tagged):
            for (start, end, form), tagged in zip(self.tokens, self.tagged, strict=True):
                morphemes += align_word(text[start:end], tagged or [(form, "NA")], start)
        is_parsed = any(word.label not in _EMPTY_LABELS for word in self.words)
        return Document(
            *(text, name),
            sentences=tuple(self.sentences),
            tokens=tuple(self.tokens),
            morphemes=tuple(morphemes),
            dependencies=tuple(self.words) if is_parsed else (),
            source=source,
        )

    def _place(self, number: int, form: str, misc: dict[str, str]) -> Span:
        last, start, whole, used = self.fused
        if number > last:
            return (start := self._write(form, misc)), start + len(form)
        if whole.startswith(form, used):
            self.fused = (last, start, whole, used + len(form))
            return start + used, start + used + len(form)
        return start + min(used, len(whole) - 1), start + len(whole)

    def _write(self, form: str, misc: dict[str, str]) -> int:
        gap = (" " if self.gap is None else self.gap) + unescape_spaces(
            misc.get("SpacesBefore", "")
        )
        self.parts += [gap, form]
        self.length += len(gap) + len(form)
        self.gap = "" if misc.get("SpaceAfter") == "No" else None
        if "SpacesAfter" in misc:
            self.gap = unescape_spaces(misc["SpacesAfter"])
        return self.length - len(form)


def _tagged(form: str, lemma: str, tags: str) -> list[Tagged]:
    """Korean treebanks join a word's morphemes, and its Sejong or KAIST tags, with +."""
    known = [tag for tag in map(sejong_tag, tags.split("+")) if tag]
    forms = lemma.split("+")
    if len(known) != tags.count("+") + 1:
        return []
    if len(known) == 1 or not all(forms) or lemma == "_":
        return [(form, known[0])]
    # Where the counts differ, the ends still agree: particles and endings are at the end.
    shared = min(len(forms), len(known)) - 1
    stem = "".join(forms[: len(forms) - shared]), known[len(known) - shared - 1]
    return [stem, *zip(forms[len(forms) - shared :], known[len(known) - shared :], strict=True)]

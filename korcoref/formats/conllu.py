"""Reading CoNLL-U, with or without CorefUD's coreference layer."""

from __future__ import annotations

import logging
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from korcoref.core.errors import InputError, located
from korcoref.core.values import Dependency, Morpheme, Source, Span, Token
from korcoref.document import Document
from korcoref.formats.brackets import BracketReader, unescape_spaces
from korcoref.formats.conllu_entities import FIELDS, read_brackets, read_clusters
from korcoref.formats.decoding import Line
from korcoref.korean.surface import Tagged, align_word
from korcoref.korean.tags import sejong_tag

logger = logging.getLogger(__name__)

NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*))?")
ENTITY_FIELDS = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)")
ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")


def read(lines: Iterator[Line], name: str) -> Iterator[Document | InputError]:
    fields = None
    losses: Counter[str] = Counter()
    for number, block in enumerate(_blocks(lines)):
        declared = (ENTITY_FIELDS.match(line.raw.lstrip("\ufeff")) for line in block)
        fields = next((match[1] for match in declared if match), fields)
        try:
            document, lost = parse(block, f"{name}-{number + 1}" if number else name, fields)
        except InputError as error:
            yield error.at(line=block[0].number)
        else:
            losses += lost
            yield document
    for what, count in losses.items():
        logger.warning("%s: %d %s", name, count, what)


def parse(block: list[Line], name: str, fields: str | None) -> tuple[Document, Counter[str]]:
    builder = _Builder()
    texts = tuple(line.content() for line in block)
    for line, text in zip(block, texts, strict=True):
        with located(line=line.number):
            if not text.strip():
                builder.end_sentence()
            elif not text.startswith("#"):
                builder.add(split_row(text), line.number)
            elif heading := NEW_DOCUMENT.match(text):
                name = (heading[1] or name).strip()
    builder.end_sentence()
    document = builder.document(name, Source("conllu", texts))
    if not (brackets := builder.brackets.finish()) and fields is None:
        return document, Counter()
    clusters, losses = read_clusters(document, builder.nodes, brackets, fields or FIELDS)
    return document.with_clusters(clusters), losses


def split_row(text: str) -> list[str]:
    columns = text.rstrip().split("\t") if "\t" in text else text.split()
    if len(columns) != 10:
        raise InputError(f"{len(columns)} column(s), but a CoNLL-U line has 10, between tabs")
    if not ID.fullmatch(columns[0]) or not columns[1]:
        raise InputError(
            f"a word needs an id and a form, not {columns[0][:20]!r} and {columns[1][:20]!r}"
        )
    return columns


def _blocks(lines: Iterator[Line]) -> Iterator[list[Line]]:
    block: list[Line] = []
    comments: list[Line] = []  # They belong to the next sentence, which may start a document.
    is_open = False
    for line in lines:
        text = line.raw.lstrip("\ufeff")
        if NEW_DOCUMENT.match(text):
            if is_open:
                yield block
                block = []
            block, comments, is_open = [*block, *comments, line], [], True
        elif text.startswith("#"):
            comments.append(line)
        elif is_open or text.strip():
            block += [*comments, line]
            comments, is_open = [], True
    if is_open:
        yield block + comments


@dataclass
class _Builder:
    parts: list[str] = field(default_factory=list)
    length: int = 0
    gap: str | None = ""
    """What goes before the next token; None for the usual space."""
    tokens: list[Token] = field(default_factory=list)
    nodes: list[Span | None] = field(default_factory=list)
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
            self.nodes.append(None)
            return
        if int(number) != len(self.rows) + 1:
            raise InputError(
                f"word {number} follows word {len(self.rows)}; is a blank line missing?"
            )
        self.nodes.append(span := self._place(int(number), columns[1], misc))
        self.tokens.append(Token(*span, columns[1]))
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
        self.rows, self.fused = [], (0, 0, "", 0)

    def document(self, name: str, source: Source) -> Document:
        text = "".join(self.parts) + (self.gap or "")
        morphemes: list[Morpheme] = []
        if 2 * sum(map(bool, self.tagged)) > len(self.tagged):
            for (start, end, form), tagged in zip(self.tokens, self.tagged, strict=True):
                morphemes += align_word(text[start:end], tagged or [(form, "NA")], start)
        is_parsed = any(word.label != "_" for word in self.words)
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

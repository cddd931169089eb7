"""Reading CoNLL-U, with or without CorefUD's coreference layer."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from unicodedata import normalize
from urllib.parse import unquote

from korcoref.core.errors import InputError, located
from korcoref.core.values import Dependency, Morpheme, Source, Span, Token
from korcoref.document import Document
from korcoref.formats.columns.brackets import BracketReader, unescape_spaces
from korcoref.formats.columns.conllu_entities import (
    FIELDS,
    SUBJECTS_MARK,
    read_brackets,
    read_entities,
    read_predicates,
)
from korcoref.formats.decoding import Line
from korcoref.formats.losses import Losses
from korcoref.korean.surface import Tagged, align_word
from korcoref.korean.tags import sejong_tag

NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*))?")
ENTITY_FIELDS = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)")
_SENTENCE_COMMENT = re.compile(r"#\s*(sent_id|text)\s*=")
# A tree of these alone is a placeholder, and no parse.
_EMPTY_LABELS = ("_", "root", "dep", "punct")
ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")


def read(lines: Iterator[Line], name: str, losses: Losses) -> Iterator[Document | InputError]:
    fields = None
    for number, block in enumerate(_blocks(lines)):
        fields = declared_fields(line.raw for line in block) or fields
        try:
            document = parse(block, f"{name}-{number + 1}" if number else name, fields, losses)
        except InputError as error:
            yield error.at(line=block[0].number)
        else:
            losses["document(s) that stop inside a sentence; is the file cut short?"] += _is_cut(
                block, document
            )
            yield document


def declared_fields(lines: Iterable[str]) -> str | None:
    found = (ENTITY_FIELDS.match(line.lstrip("\ufeff")) for line in lines)
    return next((match[1] for match in found if match), None)


def parse(block: list[Line], name: str, fields: str | None, losses: Losses) -> Document:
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
    if SUBJECTS_MARK in texts:
        document = document.with_dropped_subjects(())
    if not (brackets := builder.brackets.finish()) and fields is None:
        return document
    return read_entities(document, builder.nodes, builder.zeros, brackets, fields or FIELDS, losses)


def _is_cut(block: list[Line], document: Document) -> bool:
    """No blank line ends the last sentence, and its `# text` does not end as its words do."""
    if not block[-1].raw.strip() or not document.tokens:
        return False
    if block[-1].raw.startswith("#"):
        return bool(_SENTENCE_COMMENT.match(block[-1].raw))
    stated = [line.raw.strip() for line in block if re.match(r"#\s*text\s*=", line.raw)]
    ending = normalize("NFC", document.tokens[-1].form)
    return not (stated and normalize("NFC", stated[-1]).endswith(ending))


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

"""Documents to a file or a stream, saying what the format cannot hold."""

from __future__ import annotations

import logging
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from korcoref.core.errors import InputError, require_choice
from korcoref.core.storage import replacing, write_text
from korcoref.document import Document, marking
from korcoref.formats import html, jsonl, jsonlines, label_studio, text
from korcoref.formats.columns import conll, conll_writer, conllu_words, conllu_writer
from korcoref.formats.losses import counting_losses
from korcoref.formats.tables import delimited, rows, workbook

logger = logging.getLogger(__name__)

_SUBJECTS = "dropped subject(s)"


class Writer(NamedTuple):
    dump: Callable[[Document, int], str]
    opening: str = ""
    closing: str = ""


WRITERS = {
    "jsonl": Writer(jsonl.dump),
    "jsonlines": Writer(jsonlines.dump),
    "conll": Writer(conll_writer.dump),
    "conllu": Writer(conllu_writer.dump),
    "label-studio": Writer(label_studio.dump, label_studio.OPENING, label_studio.CLOSING),
    "text": Writer(text.dump),
    "html": Writer(html.dump, html.OPENING, html.CLOSING),
    "color": Writer(marking.dump_coloured),
}
WRITABLE = (*WRITERS, *rows.FORMATS)
# Tables and Label Studio are for people, who do not miss a link's details.
_FOR_PEOPLE = ("clusters", "heads", "link details", "extra keys", _SUBJECTS)
_HOLDS = {
    "jsonlines": ("clusters", "entities", "speakers", "extra keys"),
    "conll": ("clusters", "speakers"),
    "conllu": ("clusters", "heads", "morphemes", _SUBJECTS),
    "text": (),
    **dict.fromkeys(("label-studio", *rows.FORMATS), _FOR_PEOPLE),
}


def write(documents: Iterable[Document], path: str | Path, format: str | None = None) -> None:
    """Write documents in UTF-8. A warning names what the format cannot hold.

    Args:
        documents: What to write.
        path: A file, which is replaced only when complete, or `-` for standard output.
        format: By default `jsonl`, unless the file's name ends in `.csv`, `.tsv` or `.xlsx`.
    """
    format = format or table_format(path) or "jsonl"
    require_choice("the output format", format, WRITABLE)
    lost: Counter[str] = Counter()
    left_behind: Counter[str] = Counter()

    def watched() -> Iterator[Document]:
        for document in documents:
            lost.update(_lost_layers(document, format))
            left_behind.update(_left_in_source(document, format))
            yield document

    with open_output(path) as stream:
        for part in _encoded(watched(), format, str(path)):
            stream.write(part)
            stream.flush()
    if format == "label-studio" and Path(path).is_file():
        write_text(config_path(path), label_studio.CONFIG)
    if lost:
        names = (f"{n} {name}" if name == _SUBJECTS else name for name, n in lost.items())
        logger.warning("%s cannot hold: %s (jsonl holds them all)", format, ", ".join(names))
    for what, number in left_behind.items():
        logger.warning("%s cannot hold %s, in %d document(s)", format, what, number)


def table_format(path: str | Path) -> str | None:
    extension = Path(path).suffix.lower()[1:]
    return extension if extension in rows.FORMATS else None


def config_path(tasks: str | Path) -> Path:
    """Where Label Studio's labelling config goes."""
    return Path(tasks).with_suffix(".config.xml")


@contextmanager
def open_output(path: str | Path) -> Iterator[BinaryIO]:
    if str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif Path(path).is_dir():
        raise InputError("is a folder; name a file to write", str(path))
    elif Path(path).exists() and not Path(path).is_file():
        with open(path, "wb") as stream:  # A pipe or a device cannot be replaced.
            yield stream
    else:
        with replacing(Path(path)) as scratch, scratch.open("wb") as stream:
            yield stream


def _encoded(documents: Iterator[Document], format: str, path: str) -> Iterator[bytes]:
    if format in rows.FORMATS:
        table = rows.from_documents(documents)
        with counting_losses("standard output" if path == "-" else path) as losses:
            yield (
                workbook.dump(table) if format == "xlsx" else delimited.dump(table, format, losses)
            )
        return
    writer = WRITERS[format]
    parts: Iterator[str] = map(writer.dump, documents, count())
    if format == "conllu":
        parts = conllu_writer.dump_all(documents, may_wait=path != "-")
    for part in chain([writer.opening], parts, [writer.closing]):
        yield re.sub(r"[\ud800-\udfff]", "\ufffd", part).encode()


def _lost_layers(document: Document, format: str) -> dict[str, int]:
    if format not in _HOLDS:
        return {}
    mentions = document.mentions
    tags_are_in_tokens = format != "text" and any("/" in t.form for t in document.tokens[:1])
    is_conllu = format == "conllu"
    present = {
        "clusters": len(mentions),
        _SUBJECTS: len(document.dropped_subjects),
        "heads": any(m.head for m in mentions),
        "link details": any(m.antecedent for m in mentions),
        "morphemes": document.morphemes and not tags_are_in_tokens,
        "dependencies": document.dependencies
        and not (is_conllu and conllu_words.holds_parse(document)),
        "entities": len(document.entities),
        "speakers": len(document.speakers),
        "extra keys": len(document.extra.keys() - {"id"}),
        "texts without a word": is_conllu and not document.text.strip(),
    }
    return {name: int(n) for name, n in present.items() if n and name not in _HOLDS[format]}


def _left_in_source(document: Document, format: str) -> list[str]:
    """What a Document never held, and only the format that it came from writes back."""
    source = document.source
    if source is None or format in (source.format, "html", "color", "text"):
        return []
    if source.format == "conll" and conll.has_further_columns(source):
        return ["CoNLL's further columns"]
    return jsonlines.carried_keys(source) if source.format == "jsonlines" else []

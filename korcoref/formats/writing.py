"""Documents to a file or a stream, saying what the format cannot hold."""

from __future__ import annotations

import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from korcoref.core.errors import InputError, require_choice
from korcoref.core.storage import replacing
from korcoref.document import Document, marking
from korcoref.formats import conll, conllu_writer, html, jsonl, jsonlines, text

logger = logging.getLogger(__name__)


class Writer(NamedTuple):
    dump: Callable[[Document, int], str]
    holds: tuple[str, ...] | None
    """The layers that it writes, or None if nothing is worth a warning."""
    opening: str = ""
    closing: str = ""


WRITERS = {
    "jsonl": Writer(jsonl.dump, None),
    "jsonlines": Writer(jsonlines.dump, ("clusters", "entities", "speakers", "extra keys")),
    "conll": Writer(conll.dump, ("clusters", "speakers")),
    "conllu": Writer(conllu_writer.dump, ("clusters", "heads", "morphemes", "dependencies")),
    "text": Writer(text.dump, ()),
    "html": Writer(html.dump, None, html.OPENING, html.CLOSING),
    "color": Writer(marking.dump_coloured, None),
}


def write(documents: Iterable[Document], path: str | Path, format: str = "jsonl") -> None:
    """In UTF-8. `-` is standard output; a file is replaced only when complete."""
    require_choice("the output format", format, WRITERS)
    writer = WRITERS[format]
    lost: dict[str, None] = {}
    with open_output(path) as stream:
        stream.write(writer.opening.encode())
        for index, document in enumerate(documents):
            if writer.holds is not None:
                lost |= dict.fromkeys(x for x in _layers(document, format) if x not in writer.holds)
            stream.write(
                re.sub(r"[\ud800-\udfff]", "\ufffd", writer.dump(document, index)).encode()
            )
            stream.flush()
        stream.write(writer.closing.encode())
    if lost:
        logger.warning("%s cannot hold: %s (jsonl holds them all)", format, ", ".join(lost))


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


def _layers(document: Document, format: str) -> list[str]:
    mentions = document.mentions
    tags_are_in_tokens = format != "text" and any("/" in t.form for t in document.tokens[:1])
    present = {
        "clusters": mentions,
        "heads": any(m.head for m in mentions),
        "link details": any(m.antecedent for m in mentions),
        "morphemes": document.morphemes and not tags_are_in_tokens,
        "dependencies": document.dependencies,
        "entities": document.entities,
        "speakers": document.speakers,
        "extra keys": document.extra.keys() - {"id"},
    }
    return [name for name, value in present.items() if value]

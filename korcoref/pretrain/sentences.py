"""Text of any size as files of analysed sentences, one a line, with a blank after a document."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path

from tqdm import tqdm

from korcoref.analysis.structure import Structure, morphology
from korcoref.core.errors import InputError, located
from korcoref.core.storage import write_text
from korcoref.corpora.sources import load_documents
from korcoref.document import Document
from korcoref.formats.decoding import read_lines
from korcoref.formats.detection import detect_family
from korcoref.korean.morph_pos import morph_pos_token

_DOCUMENTS_IN_SHARD = 1000
_LONGEST_DOCUMENT = 20_000
_LEAST_HANGUL = 0.2


def write_shards(sources: Sequence[str], folder: Path, input_mode: str) -> None:
    """Shards that are already there are kept, so that a killed analysis goes on where it was."""
    documents = iter(tqdm(chain.from_iterable(map(_documents, sources)), "analysing", disable=None))
    hangul = letters = 0
    for number in count():
        if not (batch := list(islice(documents, _DOCUMENTS_IN_SHARD))):
            break
        for document in batch:
            hangul += len(re.findall("[가-힣ᄀ-ᄒ]", document.text))
            letters += len(re.findall(r"[^\W\dᅡ-ᇿ]", document.text))
        if hangul < _LEAST_HANGUL * letters:
            raise InputError(
                f"the text is not Korean: {hangul / letters:.0%} of its letters are Hangul"
            )
        if not (path := folder / f"sentences-{number:06}.txt").exists():
            write_text(path, "".join(_lines(document, input_mode) for document in batch))
    if not letters:
        raise InputError(f"there is no text in {', '.join(sources)}")


def read_shards(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("sentences-*.txt")):
        with path.open(encoding="utf-8", newline="\n") as file:
            yield from (line.rstrip("\n") for line in file)


def _documents(source: str) -> Iterator[Document]:
    """Plain text is streamed, with a blank line between documents."""
    if Path(source).is_dir():
        files = sorted(Path(source).rglob("*.txt*"))
        yield from (
            chain.from_iterable(_documents(str(f)) for f in files)
            if files
            else load_documents(source)
        )
        return
    if not Path(source).is_file():
        yield from load_documents(source)
        return
    with located(source), open(source, "rb") as stream:
        family, lines = detect_family(read_lines(stream), source)
        if family != "text":
            yield from load_documents(source)
            return
        text = ""
        for line in lines:
            text += line.checked()
            if not line.raw.strip() or len(text) > _LONGEST_DOCUMENT:
                yield from [Document(text)] if text.strip() else []
                text = ""
        yield Document(text)


def _lines(document: Document, input_mode: str) -> str:
    text = Structure(document.text, *morphology(document))
    if input_mode == "morph_pos":
        lines = (" ".join(morph_pos_token(text.morphemes[p]) for p in s) for s in text.sentences)
    else:
        lines = (" ".join(text.surface(s[0], s[-1]).split()) for s in text.sentences)
    return "".join(f"{line}\n" for line in lines) + "\n"

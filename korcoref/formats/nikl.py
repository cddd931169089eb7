"""The coreference corpus of the National Institute of Korean Language (모두의 말뭉치)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from korcoref.core.errors import InputError
from korcoref.core.values import Mention, Span
from korcoref.document import Document
from korcoref.formats.offsets import refit
from korcoref.formats.records import Record, get


def parse(record: Record, default_id: str) -> Iterator[Document | InputError]:
    for number, entry in enumerate(get(record, "document", list), 1):
        name = f"{default_id}-{number}"
        try:
            name = _identifier(entry, "id", name)
            document = _document(entry, name)
        except InputError as error:
            yield InputError(f"document {name}: {error.cause}")
        else:
            yield document


def _identifier(entry: Any, key: str, default: str | None = None) -> str:
    if isinstance(entry, dict) and type(entry.get(key)) is int:
        return str(entry[key])
    return get(entry, key, str) if default is None else get(entry, key, str, default)


def _document(entry: Record, name: str) -> Document:
    sentences: dict[str, tuple[int, str]] = {}
    offset = 0
    for sentence in get(entry, "sentence", list):
        if (key := _identifier(sentence, "id")) in sentences:
            raise InputError(f"two sentences have the id {key!r}")
        sentences[key] = offset, get(sentence, "form", str, "")
        offset += len(sentences[key][1]) + 1
    document = Document(
        "\n".join(form for _, form in sentences.values()),
        name,
        sentences=tuple((start, start + len(form)) for start, form in sentences.values()),
    )
    if entry.get("CR") is None:
        return document
    return document.with_clusters(
        [_span(mention, sentences) for mention in get(cluster, "mention", list)]
        for cluster in get(entry, "CR", list)
    )


def _span(mention: Any, sentences: dict[str, tuple[int, str]]) -> Span:
    key, form = _identifier(mention, "sentence_id"), get(mention, "form", str)
    if key not in sentences:
        raise InputError(f"the mention {form!r} is in {key!r}, which is no sentence's id")
    offset, sentence = sentences[key]
    begin, end = get(mention, "begin", int), get(mention, "end", int)
    ((found,),) = refit(sentence, [[Mention(begin, end, form)]])
    if 0 <= found.start < found.end <= len(sentence) and found.text == sentence[slice(*found.span)]:
        return offset + found.start, offset + found.end
    raise InputError(
        f"the mention {form!r} is given as {begin}..{end} of sentence {key}, where the text is "
        f"{sentence[begin:end]!r}"
    )

"""The corpora of the National Institute of Korean Language (모두의 말뭉치)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any
from unicodedata import normalize

from korcoref.core.errors import InputError
from korcoref.core.values import Labelled, Mention, Span
from korcoref.document import Document
from korcoref.formats.losses import MISPLACED, NOT_A_SUBJECT, NOT_IN_TEXT, Losses, count_unread
from korcoref.formats.offsets import refit
from korcoref.formats.records import Record, expect, get

Places = dict[str, tuple[int, str]]
"""Each sentence's offset and text, by its id."""

_UNITS = ("sentence", "paragraph", "utterance")


def parse(record: Record, default_id: str, losses: Losses) -> Iterator[Document | InputError]:
    for number, entry in enumerate(get(record, "document", list), 1):
        name = f"{default_id}-{number}"
        try:
            name = _identifier(entry, "id", name)
            document = _document(entry, name, losses)
        except InputError as error:
            yield InputError(f"document {name}: {error.cause}")
        else:
            yield document


def _identifier(entry: Any, key: str, default: str | None = None) -> str:
    if isinstance(entry, dict) and type(entry.get(key)) is int:
        return str(entry[key])
    return get(entry, key, str) if default is None else get(entry, key, str, default)


def _document(entry: Record, name: str, losses: Losses) -> Document:
    unit = next((key for key in _UNITS if entry.get(key) is not None), "sentence")
    places: Places = {}
    offset, speakers = 0, []
    # Dropped arguments stand on the document in the 2020 corpus, and on each sentence later.
    zeros = [(zero, "") for zero in get(entry, "ZA", list, [])]
    has_zeros = entry.get("ZA") is not None
    for part in get(entry, unit, list):
        if (key := _identifier(part, "id")) in places:
            raise InputError(f"two {unit}s have the id {key!r}")
        places[key] = offset, (form := get(part, "form", str, ""))
        if form and (speaker := _identifier(part, "speaker_id", "")):
            speakers.append(Labelled(offset, offset + len(form), speaker))
        offset += len(form) + 1
        zeros += [(zero, key) for zero in get(part, "ZA", list, [])]
        has_zeros |= part.get("ZA") is not None
        count_unread(part, ("word", "ZA"), losses)
    count_unread(entry, (unit, "CR", "ZA"), losses)
    spans = tuple((start, start + len(form)) for start, form in places.values())
    document = Document(
        "\n".join(form for _, form in places.values()),
        name,
        sentences=spans if unit == "sentence" else (),
        speakers=tuple(speakers),
        extra={"metadata": entry["metadata"]} if entry.get("metadata") else {},
    )
    if has_zeros:
        subjects = (_subject(zero, key, places, losses) for zero, key in zeros)
        document = document.with_dropped_subjects(filter(None, subjects))
    if entry.get("CR") is None:
        return document
    return document.with_clusters(
        [_span(mention, places) for mention in get(cluster, "mention", list)]
        for cluster in get(entry, "CR", list)
    )


def _subject(zero: Any, sentence: str, places: Places, losses: Losses) -> tuple[Span, Span] | None:
    """The predicate and the first antecedent of its subject. All else is counted."""
    try:
        arguments = [(a, [a]) for a in _listed(expect(zero, dict, "a ZA").get("antecedent"))]
        for ellipsis in _listed(zero.get("ellipsis")):
            arguments.append((get(ellipsis, "restored", dict), _listed(ellipsis.get("antecedent"))))
        found = []
        for role, antecedents in arguments:
            inside = [a for a in antecedents if _identifier(a, "sentence_id", "-1") != "-1"]
            if get(role, "type", str, "subject").strip().lower() not in ("subject", "sbj", "주어"):
                losses[NOT_A_SUBJECT] += 1
            elif inside := [a for a in inside if get(a, "begin", int, -1) >= 0]:
                found += inside
            else:
                losses[NOT_IN_TEXT] += 1
        losses[NOT_IN_TEXT] += not arguments
        if not found:
            return None
        losses["further antecedent(s) of one dropped subject left out"] += len(found) - 1
        return _span(get(zero, "predicate", dict), places, sentence), _span(found[0], places)
    except InputError:
        losses[MISPLACED] += 1
        return None


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _span(mention: Any, places: Places, sentence_id: str | None = None) -> Span:
    key, form = _identifier(mention, "sentence_id", sentence_id), get(mention, "form", str)
    if key not in places:
        raise InputError(f"the mention {form!r} is in {key!r}, which is no sentence's id")
    offset, sentence = places[key]
    begin, end = get(mention, "begin", int), get(mention, "end", int)
    for given in (form, ""):
        ((found,),) = refit(sentence, [[Mention(begin, end, given)]])
        surface = sentence[found.start : found.end]
        # The form of a contraction is spelt out (나 for 내, 것 for 게), but starts alike.
        is_alike = not given and normalize("NFD", form)[:1] in normalize("NFD", surface)[:1]
        is_inside = 0 <= found.start < found.end <= len(sentence)
        if is_inside and found.text == surface and (given or is_alike):
            return offset + found.start, offset + found.end
    raise InputError(
        f"the mention {form!r} is given as {begin}..{end} of sentence {key}, where the text is "
        f"{sentence[begin:end]!r}"
    )

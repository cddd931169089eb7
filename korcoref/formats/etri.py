"""The JSON of ETRI's language analyser, which the head-pointer paper's corpus uses."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from typing import Any, TypeVar

from korcoref.core.errors import InputError
from korcoref.core.values import Dependency, Labelled, Morpheme, Span
from korcoref.document import Document
from korcoref.formats.losses import MISPLACED, NOT_A_SUBJECT, NOT_IN_TEXT, Losses, count_unread
from korcoref.formats.records import Record, get
from korcoref.korean.surface import align_word
from korcoref.korean.tags import PARTICLES, PUNCTUATION, sejong_tag

T = TypeVar("T")

_LAYERS = ("morp", "morp_eval", "word", "NE", "dependency", "ZA")


@dataclass(frozen=True)
class _Sentence:
    text: str
    start: int
    words: dict[int, Span]
    morphemes: dict[int, Morpheme]


def parse(record: Record, default_id: str, losses: Losses) -> Document:
    record = get(record, "return_object", dict, record)
    sentences: dict[int, _Sentence] = {}
    text, entities, dependencies = "", list[Labelled](), list[Dependency]()
    for entry in get(record, "sentence", list):
        form = unicodedata.normalize("NFC", get(entry, "text", str))
        text += " " * bool(text and not text[-1].isspace() and not form[:1].isspace())
        if (number := get(entry, "id", int)) in sentences:
            raise InputError(f"two sentences have the id {number}")
        try:
            sentences[number] = sentence = _sentence(entry, form, len(text))
            entities += [_entity(name, sentence) for name in get(entry, "NE", list, [])]
            dependencies += _parse_tree(
                get(entry, "dependency", list, []), sentence, len(dependencies)
            )
        except InputError as error:
            raise InputError(f"sentence {number}: {error.cause}") from None
        text += form
        count_unread(entry, _LAYERS, losses)
    document = Document(
        text,
        str(record.get("doc_id") or default_id),
        sentences=tuple((s.start, s.start + len(s.text)) for s in sentences.values()),
        morphemes=tuple(m for s in sentences.values() for m in s.morphemes.values()),
        dependencies=tuple(dependencies),
        entities=tuple(entities),
    )
    zeros = [(z, get(e, "id", int)) for e in record["sentence"] for z in get(e, "ZA", list, [])]
    if zeros:  # The analyser writes an empty list even when it was not asked for them.
        subjects = (_subject(zero, number, sentences, losses) for zero, number in zeros)
        document = document.with_dropped_subjects(filter(None, subjects))
    if record.get("entity") is None:
        return document
    return document.with_clusters(
        [_mention(mention, sentences, text) for mention in get(entity, "mention", list)]
        for entity in get(record, "entity", list)
    )


def _sentence(entry: Record, text: str, start: int) -> _Sentence:
    words = [match.span() for match in re.finditer(r"\S+", text)]
    listed = get(entry, "word", list, [])
    if listed and len(listed) != len(words):
        raise InputError(f"{len(listed)} words are listed, but its text has {len(words)}")
    morps = get(entry, "morp", list, [])
    for name, items in (("words", listed), ("morphemes", morps)):
        if len({get(item, "id", int) for item in items}) < len(items):
            raise InputError(f"two {name} have the same id")
    groups: list[list[Any]] = [[] for _ in words]
    for morp, word in zip(morps, _words_by_position(morps, text, words), strict=True):
        groups[word].append(morp)
    morphemes: dict[int, Morpheme] = {}
    for (first, last), group in zip(words, groups, strict=True):
        tagged = [(get(m, "lemma", str), sejong_tag(get(m, "type", str)) or "NA") for m in group]
        placed = align_word(text[first:last], tagged, start + first)
        morphemes.update(zip((get(m, "id", int) for m in group), placed, strict=True))
    ids = [get(word, "id", int) for word in listed] or range(len(words))
    spans = {n: (start + first, start + last) for n, (first, last) in zip(ids, words, strict=True)}
    return _Sentence(text, start, spans, morphemes)


def _words_by_position(morps: list[Any], text: str, words: list[Span]) -> list[int]:
    """Positions count UTF-8 bytes from the start of a document whose gaps are not all in the
    file, so they are taken from the sentence's first morpheme."""
    word_at: dict[int, int] = {}
    byte = 0
    for number, (first, last) in enumerate(words):
        gap_end = words[number + 1][0] if number + 1 < len(words) else len(text)
        for position in range(first, gap_end):
            if position <= last:  # An elided morpheme may stand at the very end of its word.
                word_at[byte] = number
            byte += len(text[position].encode("utf-8", "surrogatepass"))
    word_at.setdefault(byte, len(words) - 1)
    positions = [get(morp, "position", int) for morp in morps]
    for morp, position in zip(morps, positions, strict=True):
        if not words or position - positions[0] not in word_at:
            raise InputError(
                f"the morpheme {morp.get('lemma')!r} has position {position}, where no character "
                "starts; positions are UTF-8 byte offsets"
            )
    return [word_at[position - positions[0]] for position in positions]


def _lookup(table: dict[int, T], entry: Any, key: str) -> T:
    if (number := get(entry, key, int)) not in table:
        raise InputError(f"{key!r} is {number}, and nothing has that id")
    return table[number]


def _entity(entry: Any, sentence: _Sentence) -> Labelled:
    first, last = (_lookup(sentence.morphemes, entry, key) for key in ("begin", "end"))
    if last.end < first.start:
        raise InputError("a named entity ends before it begins")
    return Labelled(first.start, last.end, get(entry, "type", str, "OTHER"))


def _parse_tree(entries: list[Any], sentence: _Sentence, offset: int) -> list[Dependency]:
    entries = sorted(entries, key=lambda entry: _lookup(sentence.words, entry, "id"))
    place = {get(entry, "id", int): offset + n for n, entry in enumerate(entries)} | {-1: -1}
    return [
        Dependency(
            *_lookup(sentence.words, e, "id"), _lookup(place, e, "head"), get(e, "label", str)
        )
        for e in entries
    ]


def _subject(
    zero: Any, number: int, sentences: dict[int, _Sentence], losses: Losses
) -> tuple[Span, Span] | None:
    try:
        if get(zero, "type", str).strip().lower() not in ("s", "sbj", "subj", "subject"):
            losses[NOT_A_SUBJECT] += 1
        elif min(get(zero, "ant_sid", int, -1), get(zero, "ant_wid", int, -1)) < 0 or any(
            get(zero, key, int, 0) for key in ("istitle", "ant_is_title")
        ):
            losses[NOT_IN_TEXT] += 1
        else:
            verb = "head_wid" if "head_wid" in zero else "verb_wid"
            antecedent = _word(_lookup(sentences, zero, "ant_sid"), zero, "ant_wid", PARTICLES)
            return _word(sentences[number], zero, verb, frozenset()), antecedent
    except InputError:
        losses[MISPLACED] += 1
    return None


def _word(sentence: _Sentence, entry: Any, key: str, without: frozenset[str]) -> Span:
    """Less the punctuation at its edges, and the morphemes there with a tag of `without`."""
    start, end = _lookup(sentence.words, entry, key)
    inside = (m for m in sentence.morphemes.values() if start <= m.start < m.end <= end)
    kept = [m for m in inside if m.tag not in PUNCTUATION | without]
    return (kept[0].start, max(m.end for m in kept)) if kept else (start, end)


def _mention(entry: Any, sentences: dict[int, _Sentence], text: str) -> Span:
    """Word ids include the last word's particle; `text` tells where the mention really ends."""
    sentence = _lookup(sentences, entry, "sent_id")
    first, last = (_lookup(sentence.words, entry, key) for key in ("start_eid", "end_eid"))
    form = unicodedata.normalize("NFC", get(entry, "text", str))
    pattern = re.compile(r"\s*".join(map(re.escape, "".join(form.split()))))
    for start in range(*first) if form.strip() else ():
        if (match := pattern.match(text, start, last[1])) and match.end() > last[0]:
            return match.span()
    # A contraction hides the mention's own spelling: 나 in 난.
    inside = [m for m in sentence.morphemes.values() if first[0] <= m.start < last[1]]
    spelled = ""
    for morpheme in inside:
        if (spelled := spelled + morpheme.form) == "".join(form.split()) and morpheme.end > last[0]:
            return first[0], morpheme.end
    raise InputError(
        f"the mention {form!r} is given as words {entry['start_eid']}..{entry['end_eid']} of "
        f"sentence {entry['sent_id']}, where the text is {text[first[0] : last[1]]!r}"
    )

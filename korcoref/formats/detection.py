"""Recognising a format by content."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain

from korcoref.formats import conll, conllu, jsonlines, koconovel
from korcoref.formats.decoding import Line
from korcoref.formats.records import Record

_LOOK_AHEAD = 200
_JSON_START = re.compile(r"""\{\s*("|'\w+':|\}|$)|\[\s*(\{|\]?\s*$)""")
_CONLL_ROW = re.compile(r"\S+\s+[0-9]+\s+[0-9]+\s+\S+\s(.*\s)?(-|[(|)0-9]*[()][(|)0-9]*)")
_CONLLU_COMMENT = re.compile(r"#\s*(sent_id|global\.\w+)\s*=")
_BY_SUFFIX = {
    **dict.fromkeys((".jsonl", ".json", ".ndjson", ".jsonlines"), "json"),
    **{".conll": "conll", ".conllu": "conllu"},
}


def detect_family(lines: Iterator[Line], file_name: str) -> tuple[str, Iterator[Line]]:
    """`json`, `log`, `conll`, `conllu` or `text`, and the lines again from their start."""
    seen: list[Line] = []
    filled = 0
    for line in lines:
        seen.append(line)
        if text := line.raw.lstrip("\ufeff").strip():
            filled += 1
            if family := _family(text, is_first=filled == 1):
                return family, chain(seen, lines)
            if filled >= _LOOK_AHEAD or (filled >= 3 and not text.startswith("#")):
                break
    # Only where the content tells nothing, so that a damaged file is an error and not a text.
    name = file_name.lower().removesuffix(".gz")
    family = next((f for suffix, f in _BY_SUFFIX.items() if name.endswith(suffix)), "text")
    return family, chain(seen, lines)


def detect_record(record: Record) -> str:
    if "text" in record and "doc_key" not in record:
        return "jsonl"
    if "sentences" in record:
        return "jsonlines"
    if isinstance(record.get("document"), list):
        return "nikl"
    if "return_object" in record or isinstance(record.get("sentence"), list):
        return "etri"
    return "koconovel" if koconovel.VERSIONS[0] in record else "jsonl"


def _family(text: str, is_first: bool) -> str | None:
    if conll.BEGIN.match(text):
        return "conll"
    if conllu.NEW_DOCUMENT.match(text) or _CONLLU_COMMENT.match(text):
        return "conllu"
    if is_first and jsonlines.LOG_HEADING.fullmatch(text) and text.isascii():
        return "log"
    if (is_first and _JSON_START.match(text)) or re.match(r'\{\s*"(id|text)"', text):
        return "json"
    columns = text[:2000].split("\t")
    if len(columns) == 10 and conllu.ID.fullmatch(columns[0]):
        return "conllu"
    return "conll" if len(text) < 2000 and _CONLL_ROW.fullmatch(text) else None

"""Recognising a format: by an unmistakable opening, else by the extension, else it is text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import chain, islice, tee
from pathlib import Path

from korcoref.formats import jsonlines, koconovel
from korcoref.formats.columns.conll_rows import is_numbered, split_row
from korcoref.formats.decoding import MAX_LINE, Line
from korcoref.formats.records import Record, parse_line

_MOST_COMMENTS = 200
_CONLL_HEADING = re.compile(r"#begin document\b|#\s+begin document\s*(\(|$)", re.IGNORECASE)
_CONLL_CELL = re.compile(r"-|[(|)0-9]*[()][(|)0-9]*")
_CONLLU_COMMENT = re.compile(r"#\s*(newdoc$|(newdoc\s+id|sent_id|global\.\w+)\s*=)")
_CONLLU_ROW = re.compile(r"(1|1-[0-9]+|0\.1)(\t[^\t]+){5}\t([0-9]+|_)(\t[^\t]+){3}")
_JSON_KEY = re.compile(r"""\[?\s*\{\s*("[^"]*"|'\w+')\s*:""")
_JSON_BRACKETS = re.compile(r"\[?\s*\{?")
_PROSE = (".txt", ".text", ".md")
_BY_SUFFIX = {
    **dict.fromkeys((".jsonl", ".json", ".ndjson", ".jsonlines"), "json"),
    **{".conll": "conll", ".conllu": "conllu", ".tsv": "tsv"},
    **dict.fromkeys((".csv", ".xls", ".xlsx"), "csv"),  # Some programs export CSV under these.
}


def detect_family(
    lines: Iterator[Line], file_name: str, column: str | None = None
) -> tuple[str, Iterator[Line]]:
    """`json`, `log`, `conll`, `conllu`, `csv`, `tsv` or `text`, and the lines from their start."""
    lines, ahead = tee(lines)
    texts = filter(None, (line.raw.lstrip("\ufeff").strip() for line in ahead))
    suffix = Path(file_name.lower().removesuffix(".gz")).suffix
    named = "conll" if suffix.endswith("_conll") else _BY_SUFFIX.get(suffix, "text")
    if column and named == "text":  # Whoever names a column means no prose.
        suffix, named = "", "csv"
    return _by_opening(texts, suffix in _PROSE) or named, lines


def detect_record(record: Record, text_key: str = "text") -> str | None:
    if text_key in record and not ("doc_key" in record and "sentences" in record):
        return "jsonl"
    if "sentences" in record:
        return "jsonlines"
    if isinstance(record.get("document"), list):
        return "nikl"
    if "return_object" in record or isinstance(record.get("sentence"), list):
        return "etri"
    if isinstance(record.get("data"), dict):
        return "label-studio"
    return "koconovel" if koconovel.VERSIONS[0] in record else None


def _by_opening(texts: Iterator[str], is_prose: bool) -> str | None:
    """Looks no further than it must, since a pipe's writer may be waiting for an answer."""
    for comments, first in enumerate(islice(texts, _MOST_COMMENTS)):  # noqa: B007
        if _CONLL_HEADING.match(first):
            return "conll"
        if _CONLLU_COMMENT.match(first) or _CONLLU_ROW.fullmatch(first):
            return "conllu"
        if not first.startswith("#"):
            break
    else:
        return None
    if jsonlines.LOG_HEADING.fullmatch(first):
        return "log" if next(texts, "").startswith("{") else None
    for_rows, for_json, for_later = tee(texts, 3)
    if _is_conll(first, for_rows, is_prose):
        return "conll"
    if comments:
        for_later = chain([first], for_later)
    elif (_is_whole_json if is_prose else _opens_json)(first, for_json):
        return "json"
    # JSON lines whose first is damaged.
    is_damaged = (first.startswith('{"') and not comments) or not is_prose
    later = [_is_record(text) for text in islice(for_later, 2)] if is_damaged else []
    return "json" if later == [True, True] else None


def _is_conll(first: str, texts: Iterator[str], is_prose: bool) -> bool:
    """Without its heading, CoNLL shows by tabs round a bracket, or by words that count up."""
    row = split_row(first[:2000], "")
    if not (is_numbered(row) and row[2] in ("0", "1") and _CONLL_CELL.fullmatch(row[-1])):
        return False
    if "\t" in first and row[-1] != "-" and not is_prose:
        return True
    second = split_row(next(texts, "")[:2000], "")
    is_aligned = "\t" in first or "  " in first
    numbers = [str(int(row[2]) + 1), *[row[2]] * is_aligned]  # A sentence may have one word.
    return any(second[:3] == [*row[:2], n] for n in numbers) and (is_aligned or not is_prose)


def _opens_json(first: str, texts: Iterator[str]) -> bool:
    """A first key is enough, so that damaged JSON is an error; but not words after the object."""
    opening = first
    while _JSON_BRACKETS.fullmatch(opening) and (more := next(texts, "")):
        opening += more
    return opening in ("[]", "{}") or (bool(_JSON_KEY.match(opening)) and _value(first)[1])


def _is_whole_json(first: str, texts: Iterator[str]) -> bool:
    if not (_JSON_KEY.match(first) or _JSON_BRACKETS.fullmatch(first)):
        return False
    parts, size = [first], 0
    for text in texts if _value(first)[0] is None else islice(texts, 1):
        parts.append(text)
        if (size := size + len(text)) > MAX_LINE:
            break
    value, is_alone = _value("\n".join(parts))
    record = value[0] if isinstance(value, list) and value else value
    return is_alone and isinstance(record, dict) and detect_record(record) is not None


def _value(text: str) -> tuple[object, bool]:
    """The JSON value that `text` starts with, if any, and whether no words follow it."""
    try:
        value, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        return None, True
    return value, text[end:].lstrip()[:1] in "{[,"


def _is_record(text: str) -> bool:
    record = parse_line(Line(0, text))
    return isinstance(record, dict) and detect_record(record) is not None

"""JSON objects from a file of JSON lines, a JSON array or indented JSON, and typed access."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from datetime import date, time
from itertools import chain
from typing import Any, TypeVar

from korcoref.core.errors import InputError
from korcoref.formats.decoding import MAX_LINE, Line

Record = dict[str, Any]
Located = tuple[int, Record | InputError]
T = TypeVar("T")

MAX_NESTING = 100
_TOO_DEEP = f"JSON nested more than {MAX_NESTING} deep"
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
_KIND_NAMES = {str: "a string", int: "an integer", list: "a list", dict: "an object"}
_REQUIRED: Any = object()


def read_records(lines: Iterator[Line]) -> Iterator[Located]:
    """Each object with its line, or the error in its place, so that one bad line loses no other."""
    filled = (line for line in lines if line.raw.strip("\ufeff").strip())
    first = next(filled, None)
    if first is None:
        return
    seen = [first]
    if isinstance(parse_line(first), InputError):
        size = 0
        for line in lines:
            seen.append(line)
            if (size := size + len(line.raw)) > MAX_LINE:
                raise InputError(f"one JSON value of over {MAX_LINE:,} characters; use JSON lines")
        try:
            yield from list(_read_indented(seen))
            return
        except InputError:
            others = (line for line in seen[1:] if line.raw.startswith("{"))
            if first.raw.strip() == "[" or not any(type(parse_line(x)) is dict for x in others):
                raise
    for line in chain(seen, filled):
        if line.raw.strip():
            value = parse_line(line)
            for item in value if isinstance(value, list) else [value]:
                yield line.number, as_record(item)


def get(record: Any, key: str, kind: type[T], default: T = _REQUIRED) -> T:
    """`record[key]`, which must be a `kind`. A null counts as absent."""
    value = expect(record, dict, f"the entry that should hold {key!r}").get(key)
    if value is not None:
        return expect(value, kind, repr(key))
    if default is _REQUIRED and key in record:
        raise InputError(f"{key!r} must be {_KIND_NAMES[kind]}, not null")
    if default is _REQUIRED:
        raise InputError(f"no {key!r} key (found: {', '.join(map(repr, record))[:100] or 'none'})")
    return default


def expect(value: Any, kind: type[T], name: str) -> T:
    # Spreadsheets and data frames write whole numbers as 3.0 or "3".
    if kind is int and re.fullmatch(r"-?[0-9]{1,18}(\.0)?", str(value)[:30]):
        value = int(str(value).removesuffix(".0"))
    if type(value) is not kind:
        raise InputError(f"{name} must be {_KIND_NAMES[kind]}, not {repr(value)[:40]}")
    return value


def row(value: Any, name: str, *kinds: type) -> list[Any]:
    """The first items of a list, which must be of `kinds`."""
    if len(expect(value, list, name)) < len(kinds):
        raise InputError(f"{name} must have {len(kinds)} items, not {repr(value)[:40]}")
    return [
        expect(item, kind, f"an item of {name}") for item, kind in zip(value, kinds, strict=False)
    ]


def dump_record(record: Record) -> str:
    """One line, with Hangul as it is. Escapes what UTF-8 or `str.splitlines` would break on."""
    line = json.dumps(record, ensure_ascii=False, default=plain_value)
    return re.sub(r"[\x85\u2028\u2029\ud800-\udfff]", lambda m: f"\\u{ord(m[0]):04x}", line) + "\n"


def plain_value(value: Any) -> Any:
    """For what a data frame brings and JSON lacks: NumPy's numbers and arrays, and dates."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, date | time):
        return value.isoformat()
    raise InputError(f"a value of the type {type(value).__name__} cannot be written as JSON")


def parse_line(line: Line) -> Any:
    try:
        return json.loads(line.content())
    except InputError as error:
        return error
    except (ValueError, RecursionError) as error:
        return _json_error(error)


def _read_indented(lines: list[Line]) -> Iterator[Located]:
    text = "".join(line.content() + "\n" for line in lines).strip()
    number, position = lines[0].number, 0
    if is_array := text.startswith("["):
        position = 1
    decoder, counted = json.JSONDecoder(), 0
    while (position := _skip(text, position)) < len(text):
        if is_array and text[position:] == "]":
            return
        number, counted = number + text.count("\n", counted, position), position
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            line = lines[0].number + getattr(error, "lineno", 1) - 1
            raise _json_error(error).at(line=line) from None
        yield number, as_record(value)
    if is_array:
        raise InputError("the JSON array is not closed", line=lines[-1].number)


def _skip(text: str, position: int) -> int:
    match = _BETWEEN_VALUES.match(text, position)
    return match.end() if match else position


def _json_error(error: Exception) -> InputError:
    if isinstance(error, json.JSONDecodeError):
        return InputError(
            f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        )
    return InputError(_TOO_DEEP if isinstance(error, RecursionError) else "a number is too long")


def as_record(value: Any) -> Record | InputError:
    if isinstance(value, InputError):
        return value
    if not isinstance(value, dict):
        return InputError(f'expected an object such as {{"text": "..."}}, not {repr(value)[:40]}')
    level: list[Any] = [value]
    for _ in range(MAX_NESTING):
        items = chain.from_iterable(v.values() if isinstance(v, dict) else v for v in level)
        if not (level := [item for item in items if isinstance(item, dict | list)]):
            return value
    return InputError(_TOO_DEEP)

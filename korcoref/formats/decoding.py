"""Bytes to numbered lines. Unless the encoding is given, chardet names it."""

from __future__ import annotations

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import chardet

from korcoref.core.errors import InputError

MAX_LINE = 500_000_000
_BLOCK = 1 << 20
_ENCODINGS = ("utf-8", "utf-8-sig", "cp949", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ADVICE = "name the encoding with --encoding, or save the file as UTF-8"
_NOT_ASCII = re.compile(rb"[^\x01-\x7f]")
# 치킨 in CP949 is ġŲ in UTF-8. Real accented letters stand beside plain ones.
_TWO_READINGS = re.compile(rb"(?<![A-Za-z])(?:[\xc2-\xc8][\xa1-\xbf])++(?![A-Za-z])")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
# No decoder yields a lone surrogate, so one can mark bad bytes until their line is used.
_UNDECODED = "\udcff"
codecs.register_error("korcoref", lambda error: (_UNDECODED, getattr(error, "end", 0)))


class Line(NamedTuple):
    number: int
    raw: str
    """With its line ending."""

    def checked(self) -> str:
        if _UNDECODED in self.raw:
            cause = f"bytes that are not valid in the file's encoding; {_ADVICE}"
            raise InputError(cause, line=self.number)
        return self.raw

    def content(self) -> str:
        """Without the line ending, or the byte order mark that joining two files leaves."""
        return self.checked().removeprefix("\ufeff").rstrip("\r\n")


def require_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise InputError(
            f"the encoding {encoding!r} is unknown; use one such as utf-8, cp949 or utf-16"
        ) from None


def read_lines(stream: io.BufferedReader, encoding: str | None = None) -> Iterator[Line]:
    """Yields each line as soon as it has arrived, so a pipe is answered line by line."""
    number, pending, size = 0, [], 0
    for text in _decode(_blocks(stream), encoding):
        pending.append(text)
        size += len(text)
        if size > MAX_LINE:
            raise InputError(f"a line of over {MAX_LINE:,} characters", line=number + 1)
        if "\n" in text or "\r" in text:
            lines = _LINE.findall("".join(pending))
            pending = [] if lines[-1].endswith("\n") else [lines.pop()]
            size = sum(map(len, pending))
            for number, line in enumerate(lines, number + 1):  # noqa: B020
                yield Line(number, line)
    for offset, line in enumerate(_LINE.findall("".join(pending)), 1):
        yield Line(number + offset, line)


def _blocks(stream: io.BufferedReader) -> Iterator[bytes]:
    """Each ends with a line, if it can, so that chardet does not judge by a few bytes."""
    if stream.peek(5).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-")):
        raise InputError("a zip, HWP, Office or PDF file; save it as plain text, CSV or .xlsx")
    source = gzip.GzipFile(fileobj=stream) if stream.peek(2)[:2] == b"\x1f\x8b" else stream
    read = source.read if source is stream and stream.seekable() else source.read1
    try:
        while block := read(_BLOCK):
            yield block if b"\n" in block[-4:] else block + source.readline(_BLOCK)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"damaged gzip data ({error})") from None


def _decode(blocks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    for block in blocks:
        plain = match.start() if (match := _NOT_ASCII.search(block)) else len(block)
        if encoding or plain < len(block):
            break
        yield block.decode("ascii")  # It reads alike in all, and a pipe must not wait for more.
    else:
        return
    encoding = encoding or _detect(block[plain - plain % 64 :])
    is_utf8 = codecs.lookup(encoding).name == "utf-8"
    decoder = codecs.getincrementaldecoder("utf-8-sig" if is_utf8 else encoding)("korcoref")
    try:
        yield from map(decoder.decode, chain([block], blocks))
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        raise InputError(f"not {encoding} ({error}); {_ADVICE}") from None


def _detect(sample: bytes) -> str:
    if _TWO_READINGS.sub(b"", sample).isascii():
        word = b"".join(_TWO_READINGS.findall(sample))[:20]
        # Real signs stand near digits or letters: 30 ° is UTF-8, but § alone is 짠. ¯ is 짱.
        is_alone = not re.search(rb"[0-9A-Za-z]", sample)
        if re.search("[À-ÖØ-öø-ɏ¦¯]", latin := word.decode()) or (word and is_alone):
            korean = word.decode("cp949")
            raise InputError(
                f"the text has {korean!r} in cp949 but {latin!r} in utf-8; "
                "say which with --encoding"
            )
    found = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding=None)
    return found["encoding"] or "utf-8"

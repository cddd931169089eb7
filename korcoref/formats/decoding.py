"""Bytes to numbered lines, however the file was saved."""

from __future__ import annotations

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from korcoref.core.errors import InputError

MAX_LINE = 500_000_000
_BLOCK = 1 << 20
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
            raise InputError(
                "bytes that are not valid in the file's encoding (UTF-8, UTF-16, CP949 or "
                "EUC-KR); save the file as UTF-8",
                line=self.number,
            )
        return self.raw

    def content(self) -> str:
        """Without the line ending, or the byte order mark that joining two files leaves."""
        return self.checked().removeprefix("\ufeff").rstrip("\r\n")


def read_lines(stream: io.BufferedReader) -> Iterator[Line]:
    """Yields each line as soon as it has arrived, so a pipe is answered line by line."""
    number, pending, size = 0, [], 0
    for text in _decode(_blocks(stream)):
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
    source = gzip.GzipFile(fileobj=stream) if stream.peek(2)[:2] == b"\x1f\x8b" else stream
    try:
        while block := source.read1(_BLOCK):
            yield block
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"damaged gzip data ({error})") from None


def _decode(blocks: Iterator[bytes]) -> Iterator[str]:
    first = next(blocks, b"")
    if first.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-")):
        raise InputError("a zip, HWP, Office or PDF file; unpack it or save it as plain text")
    encoding = next((name for bom, name in _BOMS if first.startswith(bom)), _bare_utf16(first))
    decoder = None
    for block in chain([first], blocks):
        if encoding is None and block.isascii():
            yield block.decode("ascii")
            continue
        encoding = encoding or _utf8_or_cp949(block)
        decoder = decoder or codecs.getincrementaldecoder(encoding)("korcoref")
        yield decoder.decode(block)
    if decoder:
        yield decoder.decode(b"", final=True)


def _bare_utf16(block: bytes) -> str | None:
    """UTF-16 without its mark shows by spaces and punctuation whose other byte is zero."""
    for encoding in ("utf-16-le", "utf-16-be") if b"\0" in block else ():
        text = block[:4096].decode(encoding, "replace")
        if 10 * len(re.findall(r"[\t\n\r -~가-힣ᄀ-ᇿ]", text)) > 8 * len(text) > 0:
            return encoding
    return None


def _utf8_or_cp949(block: bytes) -> str:
    """Damaged UTF-8 is still mostly UTF-8; of CP949, about a fifth passes for it by chance."""
    ascii_bytes = len(block.decode("ascii", "ignore"))
    valid = len(block.decode("utf-8", "ignore").encode()) - ascii_bytes
    return "utf-8" if valid > 0.6 * (len(block) - ascii_bytes) else "cp949"

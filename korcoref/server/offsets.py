"""Between korcoref's offsets, which are code points, and a client's."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from korcoref.core.errors import InputError
from korcoref.document.record import LAYERS_KEY

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Offsets:
    def __init__(self, text: str, unit: str) -> None:
        self._wide = [m.start() for m in _TWO_UNITS.finditer(text)] if unit == "utf16" else []
        self._wide_outside = [self.outward(position) for position in self._wide]
        self._length = self.outward(len(text))

    def outward(self, position: int) -> int:
        return position + bisect_left(self._wide, position)

    def span_out(self, span: Sequence[Any]) -> list[Any]:
        """What follows the start and the end, such as a speaker, is kept."""
        return [self.outward(span[0]), self.outward(span[1]), *span[2:]]

    def spans_in(self, name: str, spans: Sequence[Sequence[Any]] | None) -> Any:
        return None if spans is None else [self._span_in(name, *span) for span in spans]

    def record_out(self, value: Any, key: str = "") -> Any:
        """A copy of `Document.to_dict()`, or of the part of it under `key`."""
        if key == LAYERS_KEY:
            return {name: [*map(self.span_out, spans)] for name, spans in value.items()}
        if isinstance(value, dict):
            return {name: self.record_out(part, name) for name, part in value.items()}
        if isinstance(value, list):
            return [self.record_out(part, key) for part in value]
        return self.outward(value) if key in ("start", "end", "head", "antecedent") else value

    def _span_in(self, name: str, start: int, end: int, *rest: Any) -> tuple[Any, ...]:
        if not 0 <= start < end <= self._length:
            raise InputError(
                f"{name}: {start}..{end} is empty or outside the text, of length {self._length}"
            )
        inside = [edge - bisect_left(self._wide_outside, edge) for edge in (start, end)]
        if self.span_out(inside) != [start, end]:
            raise InputError(f"{name}: {start}..{end} cuts a surrogate pair in two")
        return (*inside, *rest)

"""A training text's marker, which says by whose conventions its corpus was labelled."""

from __future__ import annotations

from dataclasses import dataclass, fields

from korcoref.analysis.analysis import Analysis


@dataclass(frozen=True, eq=False)
class _Marked(Analysis):
    marker: str = ""


def with_marker(text: Analysis, marker: str) -> Analysis:
    given = {field.name: getattr(text, field.name) for field in fields(text) if field.init}
    return _Marked(**given, marker=marker)


def marker_of(text: Analysis) -> str | None:
    """None for a text that comes from no marked corpus, as in prediction."""
    return text.marker if isinstance(text, _Marked) else None

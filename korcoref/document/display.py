"""Clusters as coloured HTML, with no scripts and nothing to fetch."""

from __future__ import annotations

from html import escape

from korcoref.core.document import PlainDocument
from korcoref.document.marking import stretches


def render(document: PlainDocument) -> str:
    parts = []
    for text, inside, closing, subjects in stretches(document):
        parts += [_dropped_subject(*subject) for subject in subjects]
        if not inside:
            parts.append(escape(text))
            continue
        style = f"background:{_colour(inside[-1])};color:#111"
        title = ", ".join(escape(document.clusters[n][0].text) for n in reversed(inside))
        parts.append(f'<mark style="{style}" title="{title}">{escape(text)}</mark>')
        parts += [f'<sub style="user-select:none">{n + 1} </sub>' for n in closing]
    return f'<div style="white-space:pre-wrap;line-height:1.9">{"".join(parts)}</div>'


def _dropped_subject(name: str, cluster: int | None) -> str:
    """It cannot be selected, so that a copy is the text as it was."""
    style = (
        f"background:{'#eee' if cluster is None else _colour(cluster)};color:#111;font-size:.8em;"
        "border:1px dashed #555;border-radius:.4em;padding:0 .3em;margin-right:.3em;"
        "user-select:none"
    )
    return f'<span style="{style}" title="dropped subject">∅ {escape(name)}</span>'


def _colour(cluster: int) -> str:
    # The golden angle keeps neighbouring clusters far apart in hue.
    return f"hsl({cluster * 137.5 % 360:.0f},75%,85%)"

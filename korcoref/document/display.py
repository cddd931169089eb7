"""Clusters as coloured HTML, with no scripts and nothing to fetch."""

from __future__ import annotations

from html import escape

from korcoref.core.document import PlainDocument
from korcoref.document.marking import stretches


def render(document: PlainDocument) -> str:
    parts = []
    for text, inside, closing in stretches(document):
        if not inside:
            parts.append(escape(text))
            continue
        # The golden angle keeps neighbouring clusters far apart in hue.
        style = f"background:hsl({inside[-1] * 137.5 % 360:.0f},75%,85%);color:#111"
        title = ", ".join(escape(document.clusters[n][0].text) for n in reversed(inside))
        parts.append(f'<mark style="{style}" title="{title}">{escape(text)}</mark>')
        parts += [f'<sub style="user-select:none">{n + 1} </sub>' for n in closing]
    return f'<div style="white-space:pre-wrap;line-height:1.9">{"".join(parts)}</div>'

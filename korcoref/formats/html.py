"""Clusters as coloured HTML, with no scripts and nothing to fetch."""

from __future__ import annotations

from html import escape

from korcoref.document import Document
from korcoref.formats.marking import stretches

OPENING = (
    '<!DOCTYPE html>\n<html lang="ko">\n<meta charset="utf-8">\n<title>korcoref</title>\n'
    '<body style="font-family:sans-serif;max-width:50em;margin:2em auto;padding:0 1em">\n'
)
CLOSING = "</body>\n</html>\n"


def dump(document: Document, index: int = 0) -> str:
    return f"<h2>{escape(document.id)}</h2>\n{render(document)}\n"


def render(document: Document) -> str:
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

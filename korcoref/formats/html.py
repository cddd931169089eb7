"""Documents as one HTML page, with no scripts and nothing to fetch."""

from __future__ import annotations

from html import escape

from korcoref.document import Document
from korcoref.document.display import render

OPENING = (
    '<!DOCTYPE html>\n<html lang="ko">\n<meta charset="utf-8">\n<title>korcoref</title>\n'
    '<body style="font-family:sans-serif;max-width:50em;margin:2em auto;padding:0 1em">\n'
)
CLOSING = "</body>\n</html>\n"


def dump(document: Document, index: int = 0) -> str:
    return f"<h2>{escape(document.id)}</h2>\n{render(document)}\n"

"""The flags of `predict` and `convert` that rewrite a text."""

from __future__ import annotations

import argparse
from dataclasses import replace

from korcoref.document import Document


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--resolve",
        action="store_true",
        help="replace pronouns: under `resolved` in jsonl, or as the text with --to text",
    )


def is_asked_for(arguments: argparse.Namespace) -> bool:
    return bool(arguments.resolve)


def rewritten(document: Document, arguments: argparse.Namespace, target: str) -> Document:
    """The rewritten text for the format `text`; else the document, with it among its own keys."""
    resolved = document.resolved()
    if target == "text":
        return Document(resolved.text)
    added = {"resolved": resolved.text, "replacements": [list(r) for r in resolved.replacements]}
    return replace(document, extra={**document.extra, **added})

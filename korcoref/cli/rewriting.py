"""The flags of `predict` and `convert` that rewrite a text."""

from __future__ import annotations

import argparse
import re
from dataclasses import replace
from typing import Any

from korcoref.document import Document
from korcoref.document.rewriting.options import DEFAULT_KINDS, DEFAULT_THRESHOLD, KINDS, Options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rewriting", "Each of the other flags implies --resolve.")
    for flag, purpose in (
        ("--resolve", "replace pronouns: under `resolved` in jsonl, or as the text with --to text"),
        ("--restore-subjects", "put dropped subjects back"),
        ("--rewrite-quotations", "rewrite direct speech too"),
        ("--annotate", "keep each mention and add the name in brackets"),
    ):
        group.add_argument(flag, action="store_true", help=purpose)
    group.add_argument(
        "--kinds",
        type=lambda names: names.lower().replace("-", "_").replace(",", " ").split(),
        metavar="KIND,...",
        help=f"which of {', '.join(KINDS)} to replace (default: the first {len(DEFAULT_KINDS)})",
    )
    group.add_argument(
        "--protect",
        type=_pattern,
        action="append",
        metavar="REGEX",
        help="leave alone the text that this matches; may be repeated",
    )
    group.add_argument(
        "--rewrite-threshold",
        type=float,
        metavar="P",
        help=f"rewrite only through links with this confidence (default: {DEFAULT_THRESHOLD})",
    )


def is_asked_for(arguments: argparse.Namespace) -> bool:
    """Bad values are refused here, before a model is loaded."""
    return (
        Options(**_options(arguments)) != Options() or arguments.resolve or bool(arguments.protect)
    )


def rewritten(document: Document, arguments: argparse.Namespace, target: str) -> Document:
    """The rewritten text for the format `text`; else the document, with it among its own keys."""
    matches = (m for pattern in arguments.protect or () for m in pattern.finditer(document.text))
    resolved = document.resolved(protect=[m.span() for m in matches], **_options(arguments))
    if target == "text":
        return Document(resolved.text)
    added = {"resolved": resolved.text, "replacements": [list(r) for r in resolved.replacements]}
    return replace(document, extra={**document.extra, **added})


def _options(arguments: argparse.Namespace) -> dict[str, Any]:
    return {
        "subjects": arguments.restore_subjects,
        "quotations": arguments.rewrite_quotations,
        "kinds": arguments.kinds,
        "annotate": arguments.annotate,
        "threshold": arguments.rewrite_threshold,
    }


def _pattern(source: str) -> re.Pattern[str]:
    try:
        return re.compile(source)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"{source!r} is no regular expression: {error}") from None

"""Writing a comparison in every form."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path

from korcoref.compare.reports.comparison import Comparison, Summary, summarise
from korcoref.compare.reports.page import html_page
from korcoref.compare.reports.plain import as_csv, latex, markdown
from korcoref.core.storage import write_text


def write_report(
    comparison: Comparison, against: str, failures: Mapping[str, str], folder: Path
) -> list[Path]:
    summary = summarise(comparison, against, failures)
    forms = {
        "md": markdown(summary),
        "tex": latex(summary),
        "csv": as_csv(summary),
        "json": _json(summary),
        "html": html_page(summary, comparison.examples),
    }
    paths = [folder / f"{comparison.corpus}.{suffix}" for suffix in forms]
    for path, text in zip(paths, forms.values(), strict=True):
        write_text(path, text)
    return paths


def _json(summary: Summary) -> str:
    """A line for each row, table and run, which keeps the file short and its changes readable."""

    def value(item: object) -> str:
        if isinstance(item, list) and item:
            return "[\n" + ",\n".join(json.dumps(x, ensure_ascii=False) for x in item) + "\n]"
        return json.dumps(item, ensure_ascii=False)

    return "{\n" + ",\n".join(f'"{key}": {value(item)}' for key, item in summary.items()) + "\n}\n"

"""Writing a comparison in every form."""

from __future__ import annotations

import json
import logging
from collections.abc import Mapping
from pathlib import Path

from korcoref.compare.browser.page import write_paired
from korcoref.compare.reports.comparison import Comparison
from korcoref.compare.reports.latex import paper_tables, whole_report
from korcoref.compare.reports.page import html_page
from korcoref.compare.reports.plain import as_csv, markdown
from korcoref.compare.reports.rows import Summary
from korcoref.compare.reports.summary import summarise
from korcoref.compare.reports.wording import MODEL_LABELLED
from korcoref.core.storage import write_text

logger = logging.getLogger(__name__)


def write_report(
    comparison: Comparison, against: str, failures: Mapping[str, str], folder: Path
) -> list[Path]:
    summary = summarise(comparison, against, failures)
    forms = {
        ".md": markdown(summary),
        ".tex": whole_report(summary),
        ".csv": as_csv(summary),
        ".json": _json(summary),
        ".html": html_page(summary, comparison.examples),
    }
    forms |= {f"-tables/{stem}.tex": text for stem, text in paper_tables(summary)}
    files = {folder / f"{comparison.corpus}{ending}": text for ending, text in forms.items()}
    for path, text in files.items():
        write_text(path, text)
    _warn(summary)
    return [*files, *_write_browser(comparison, folder / f"{comparison.corpus}.errors.html")]


def _write_browser(comparison: Comparison, path: Path) -> list[Path]:
    """Records travel without predictions, so there may be nothing to show."""
    rows = (row for table in comparison.tables for row in table.rows)
    if not (systems := {row.system: row.predictions for row in rows if row.predictions}):
        return []
    gold = comparison.gold["test"]
    paired = {name: list(zip(gold, answers, strict=True)) for name, answers in systems.items()}
    write_paired(path, paired, comparison.match, comparison.singletons)
    if comparison.is_model_labelled:
        with path.open("a", encoding="utf-8") as page:
            page.write(f"<footer>{MODEL_LABELLED}</footer>\n")
    return [path]


def _warn(summary: Summary) -> None:
    for warning in dict.fromkeys(table["warning"] for table in summary["tables"]):
        if warning:
            logger.warning(warning)
    if outdated := sum(row["outdated"] for row in summary["rows"]):
        logger.warning("%d row(s) were made by earlier code or configs, and are marked", outdated)


def _json(summary: Summary) -> str:
    """A line for each row, table and run, which keeps the file short and its changes readable."""

    def value(item: object) -> str:
        if isinstance(item, list) and item:
            return "[\n" + ",\n".join(json.dumps(x, ensure_ascii=False) for x in item) + "\n]"
        return json.dumps(item, ensure_ascii=False)

    return "{\n" + ",\n".join(f'"{key}": {value(item)}' for key, item in summary.items()) + "\n}\n"

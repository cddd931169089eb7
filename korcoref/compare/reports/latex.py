"""The report as LaTeX: all of it in one file, and a file for each table of a paper."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from korcoref.compare.reports import wording
from korcoref.compare.reports.grids import (
    CONLL_METRICS,
    Grid,
    p_value,
    percent,
    table_grids,
    with_paper_column,
)
from korcoref.compare.reports.rows import Summary

_ESCAPES = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"},
    **{"³": r"$^3$", "±": r"$\pm$", "–": "--", "\n": " "},
}
_TEXT_COLUMNS = ("System", "What it is", "Note")
_PREAMBLE = "% Needs \\usepackage{booktabs,adjustbox}, and kotex for any name in Hangul."


def whole_report(summary: Summary) -> str:
    parts = [_PREAMBLE, *(f"% {note}" for note in wording.notes(summary))]
    for table in summary["tables"]:
        parts += [_float(summary, table, grid) for grid in table_grids(table, summary["match"])]
        parts.append(r"\clearpage")
    return "\n".join(parts) + "\n"


def paper_tables(summary: Summary) -> Iterator[tuple[str, str]]:
    """Each file's stem and text. The first table also gives its costs, genres and subjects."""
    for table in summary["tables"]:
        first, *others = table_grids(table, summary["match"])
        grids = [first if table["by_share"] else _paper_grid(table, summary["match"])]
        if table is summary["tables"][0]:
            grids += [grid for grid in others if grid.key in ("cost", "genres", "subjects")]
        for grid in grids:
            stem = _slug(table["name"] if grid is grids[0] else f"{table['name']}-{grid.key}")
            yield stem, f"{_PREAMBLE}\n{_float(summary, table, grid, stem)}\n"


def _paper_grid(table: Summary, match: str) -> Grid:
    rows, cells = [row for row in table["rows"] if row[match]], []
    for row in rows:
        scores = row[match]
        rising = any(curve["still_rising"] for curve in row["curves"])
        marks = {
            "still rising": rising,
            "outdated": row["outdated"],
            "not text only": "not text only" in row["note"],
        }
        what = ", ".join([row["description"], *(mark for mark in marks if marks[mark])])
        spread = f" ± {percent(scores['deviation'])}" if scores["deviation"] else ""
        metrics = [percent(scores[metric]["f1"]) for metric in CONLL_METRICS]
        conll = percent(scores["conll"]) + spread
        cells.append([row["system"], what, *metrics, conll, p_value(table, row, match)])
    header = [*CONLL_METRICS.values(), "CoNLL"]
    title = (
        "F1, with the deviation over seeds. p is from a paired permutation test against the row "
        "marked ref, with Holm's correction"
    )
    grid = Grid("f1", title, ["System", "What it is", *header, "p"], cells, header)
    return with_paper_column(grid, rows)


def _float(summary: Summary, table: Summary, grid: Grid, stem: str = "") -> str:
    # LaTeX numbers the tables itself.
    heading = re.sub(r"^Table \d+: (.)", lambda m: m[1].upper(), wording.heading(summary, table))
    scoring = wording.scoring(summary | {"match": _match_of(grid, summary)})
    caption = [f"{heading} on {summary['corpus']}, {scoring}.", f"{grid.title}."]
    caption += [wording.MODEL_LABELLED] * summary["model_labelled"]
    caption += [wording.PAPER] * ("Paper" in grid.header)
    caption += [wording.warning(table)] * ("p" in grid.header)
    label = f"{_slug(summary['corpus'])}-{stem or _slug(table['name']) + '-all-' + grid.key}"
    columns = "".join("l" if name in _TEXT_COLUMNS else "r" for name in grid.header)
    return "\n".join(
        [
            r"\begin{table}[htbp]\centering\begin{adjustbox}{max width=\linewidth}",
            rf"\begin{{tabular}}{{{columns}}}\toprule",
            _line(map(_escape, grid.header)) + r" \midrule",
            *map(_line, _with_best_in_bold(grid)),
            r"\bottomrule\end{tabular}\end{adjustbox}",
            rf"\caption{{{_escape(' '.join(caption).strip())}}}",
            rf"\label{{tab:{label}}}\end{{table}}",
        ]
    )


def _match_of(grid: Grid, summary: Summary) -> str:
    """Errors are always counted by head."""
    if grid.key in ("types", "distances", "precision"):
        return "head"
    return grid.key if grid.key in ("head", "exact") else str(summary["match"])


def _with_best_in_bold(grid: Grid) -> list[list[str]]:
    rows = [list(map(_escape, row)) for row in grid.rows]
    for column in (
        n for n, name in enumerate(grid.header) if name in grid.scores and len(rows) > 1
    ):
        numbers = [(row, re.match(r"[\d.]+", row[column])) for row in rows]
        best = max((found[0] for _, found in numbers if found), key=float, default="")
        for row in (row for row, found in numbers if found and found[0] == best):
            row[column] = rf"\textbf{{{best}}}{row[column].removeprefix(best)}"
    return rows


def _line(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def _escape(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in text)


def _slug(name: str) -> str:
    return re.sub(r"[^\w-]", "-", name)

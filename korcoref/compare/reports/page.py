"""The report as one HTML page that needs no other file."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape

from korcoref.compare.reports.comparison import Summary
from korcoref.compare.reports.grids import NOTES, Grid, heading, run_grids, table_grids
from korcoref.compare.reports.plain import title
from korcoref.compare.reports.plots import outcome_plot, score_plot
from korcoref.document import Document
from korcoref.formats.html import render

_STYLE = """
body{font:15px/1.5 system-ui,sans-serif;max-width:64em;margin:2em auto;padding:0 1em;color:#222}
table{border-collapse:collapse;font-variant-numeric:tabular-nums;white-space:nowrap}
th,td{padding:.15em .6em;text-align:right;border-bottom:1px solid #ddd}
th:first-child,td:first-child{text-align:left}
.headline tr>:last-child{text-align:left;white-space:normal;font-size:85%}
details{margin:.5em 0;overflow-x:auto}summary{cursor:pointer;font-weight:600}
svg{max-width:100%;height:auto}h2{margin-top:2em}h3{margin:.5em 0}
.examples{display:grid;grid-template-columns:repeat(auto-fit,minmax(18em,1fr));gap:1em 2em}
"""


def html_page(summary: Summary, examples: Mapping[str, Document]) -> str:
    name = escape(title(summary))
    parts = [
        f'<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{name}</title>',
        '<meta name="viewport" content="width=device-width,initial-scale=1">',
        f"<style>{_STYLE}</style>\n<h1>{name}</h1>",
        f"<ul>{''.join(f'<li>{escape(note)}</li>' for note in NOTES)}</ul>",
    ]
    for table in summary["tables"]:
        first, *others = table_grids(table)
        parts += [
            f"<h2>{escape(heading(table))}</h2>",
            _grid(first, is_open=True),
            score_plot(table),
        ]
        parts += [outcome_plot(table)] if table["split"] == "test" else []
        parts += map(_grid, others)
    parts.append('<h2>Gold beside predicted</h2>\n<div class="examples" lang="ko">')
    parts += [f"<div><h3>{escape(system)}</h3>{render(d)}</div>" for system, d in examples.items()]
    parts += ["</div>\n<h2>Origin</h2>", *map(_grid, run_grids(summary)), "</html>\n"]
    return "\n".join(parts)


def _grid(grid: Grid, is_open: bool = False) -> str:
    def line(tag: str, cells: list[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "\n".join([line("th", grid.header), *(line("td", row) for row in grid.rows)])
    opening = '<details open class="headline">' if is_open else "<details>"
    return f"{opening}<summary>{escape(grid.title)}</summary><table>{body}</table></details>"

"""The report as one HTML page that needs no other file."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape

from korcoref.compare.reports.grids import Grid, table_grids
from korcoref.compare.reports.origin import origin_grids
from korcoref.compare.reports.plots import table_plots
from korcoref.compare.reports.rows import Summary
from korcoref.compare.reports.wording import heading, notes, title, warning
from korcoref.document import Document
from korcoref.formats.html import render

_STYLE = """
body{font:15px/1.5 system-ui,sans-serif;max-width:76em;margin:2em auto;padding:0 1em;color:#222}
table{border-collapse:collapse;font-variant-numeric:tabular-nums;white-space:nowrap}
th,td{padding:.15em .6em;text-align:right;border-bottom:1px solid #ddd}
th:first-child,td:first-child,details[open][class] tr>:nth-child(2){text-align:left}
.conll tr>:last-child{text-align:left;white-space:normal;font-size:85%}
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
        f"<ul>{''.join(f'<li>{escape(note)}</li>' for note in notes(summary))}</ul>",
    ]
    for table in summary["tables"]:
        first, *others = table_grids(table, summary["match"])
        parts.append(f"<h2>{escape(heading(summary, table))}</h2>")
        parts += [f"<p><strong>{escape(warning(table))}</strong></p>"] if table["warning"] else []
        parts += [_grid(first, is_open=True), *table_plots(table, summary["match"])]
        parts += map(_grid, others)
    parts.append('<h2>Gold beside predicted</h2>\n<div class="examples" lang="ko">')
    parts += [f"<div><h3>{escape(system)}</h3>{render(d)}</div>" for system, d in examples.items()]
    parts += ["</div>\n<h2>Origin</h2>", *map(_grid, origin_grids(summary)), "</html>\n"]
    return "\n".join(parts)


def _grid(grid: Grid, is_open: bool = False) -> str:
    def line(tag: str, cells: list[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "\n".join([line("th", grid.header), *(line("td", row) for row in grid.rows)])
    opening = f'<details open class="{grid.key}">' if is_open else "<details>"
    return f"{opening}<summary>{escape(grid.title)}</summary><table>{body}</table></details>"

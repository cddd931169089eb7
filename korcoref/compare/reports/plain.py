"""The report as Markdown, LaTeX and CSV. Whatever a name holds, it stays text."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable

from korcoref.compare.reports.comparison import Summary
from korcoref.compare.reports.grids import NOTES, Grid, heading, run_grids, table_grids
from korcoref.scoring.metrics import METRICS

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"},
    **{"³": r"$^3$", "–": "--", "\n": " "},
}


def title(summary: Summary) -> str:
    return f"Coreference on {summary['corpus']}, {summary['profile']} profile"


def markdown(summary: Summary) -> str:
    parts = [f"# {_markdown(title(summary))}", "\n".join(f"- {note}" for note in NOTES)]
    for table in summary["tables"]:
        parts += [f"## {_markdown(heading(table))}", *map(_markdown_grid, table_grids(table))]
    return "\n\n".join([*parts, "## Origin", *map(_markdown_grid, run_grids(summary))]) + "\n"


def latex(summary: Summary) -> str:
    parts = ["% Needs \\usepackage{booktabs,adjustbox}.", *(f"% {note}" for note in NOTES)]
    for table in summary["tables"]:
        parts += [
            _latex_grid(grid, f"{heading(table)}. {grid.title}.") for grid in table_grids(table)
        ]
        parts.append(r"\clearpage")
    return "\n".join(parts) + "\n"


def as_csv(summary: Summary) -> str:
    """A line for each row and match, in fractions of 1."""
    lines = [
        {"table": table["name"], "split": table["split"], "setting": table["setting"]}
        | {
            "system": _not_a_formula(row["system"]),
            "seeds": " ".join(map(str, row["seeds"])),
            "match": match,
        }
        | {key: scores[key] for key in ("conll", "deviation", "p")}
        | dict(zip(("interval_low", "interval_high"), scores["interval"], strict=True))
        | {
            f"{metric}_{part}": value
            for metric in METRICS
            for part, value in scores[metric].items()
        }
        | row["cost"]
        | {"paper_conll_on_etri": row["paper"] and round(row["paper"] / 100, 4)}
        for table in summary["tables"]
        for row in table["rows"]
        for match in ("head", "exact")
        if (scores := row[match])
    ]
    output = io.StringIO()
    writer = csv.DictWriter(output, list(lines[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(lines)
    return output.getvalue()


def _not_a_formula(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&]|\b_|_\b", r"\\\g<0>", " ".join(text.split()))


def _markdown_grid(grid: Grid) -> str:
    rows = [grid.header, ["---"] * len(grid.header), *grid.rows]
    return f"**{grid.title}**\n\n" + "\n".join(
        f"| {' | '.join(map(_markdown, row))} |" for row in rows
    )


def _latex(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in text)


def _latex_grid(grid: Grid, caption: str) -> str:
    def line(cells: Iterable[str]) -> str:
        return " & ".join(map(_latex, cells)) + r" \\"

    if "Paper" in grid.header:
        caption += " Paper: on ETRI's private corpus, not comparable in level."
    columns = "l" + "r" * (len(grid.header) - 1)
    return "\n".join(
        [
            r"\begin{table}[h]\centering\begin{adjustbox}{max width=\linewidth}",
            rf"\begin{{tabular}}{{{columns}}}\toprule",
            line(grid.header) + r" \midrule",
            *map(line, grid.rows),
            r"\bottomrule\end{tabular}\end{adjustbox}",
            rf"\caption{{{_latex(caption)}}}\end{{table}}",
        ]
    )

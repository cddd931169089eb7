"""The report as Markdown and CSV. Whatever a name holds, it stays text."""

from __future__ import annotations

import csv
import io
import re

from korcoref.compare.reports.grids import Grid, table_grids
from korcoref.compare.reports.origin import origin_grids
from korcoref.compare.reports.rows import Summary
from korcoref.compare.reports.wording import heading, notes, title, warning
from korcoref.scoring.metrics import METRICS


def markdown(summary: Summary) -> str:
    parts = [f"# {_markdown(title(summary))}", "\n".join(f"- {note}" for note in notes(summary))]
    for table in summary["tables"]:
        parts += [f"## {_markdown(heading(summary, table))}", warning(table)]
        parts += map(_markdown_grid, table_grids(table, summary["match"]))
    if origin := [_markdown_grid(grid) for grid in origin_grids(summary)]:
        parts += ["## Origin", *origin]
    return "\n\n".join(filter(None, parts)) + "\n"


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
        | dict(zip(("interval_low", "interval_high"), scores["interval"] or ("", ""), strict=True))
        | {
            f"{metric}_{part}": value
            for metric in METRICS
            for part, value in scores[metric].items()
        }
        | row["cost"]
        | {"paper_conll_on_etri": row["paper"] and round(row["paper"] / 100, 4)}
        | {"p_uncorrected": scores["p_uncorrected"], "singletons": summary["singletons"]}
        | {"dropped_subjects_f1": (row["dropped_subjects"] or {}).get("f1"), "share": row["share"]}
        | {"description": row["description"], "outdated": row["outdated"]}
        | {"labels": "model-labelled" * summary["model_labelled"]}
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

"""Plots as SVG, to stand inside the HTML page."""

from __future__ import annotations

import io
import warnings
from collections.abc import Mapping, Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from korcoref.compare.reports.rows import Summary, name_with_share
from korcoref.scoring.breakdown import DISTANCES, OUTCOMES, TYPES

# Text stays text, in the browser's fonts, and the same data gives the same file.
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "korcoref",
    "text.parse_math": False,
    "font.size": 9,
}
_MOST_LINES = 7


def table_plots(table: Summary, match: str) -> list[str]:
    rows = [row for row in table["rows"] if row[match]]
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figures = (
            [(_learning_curves if table["by_share"] else _scores)(rows, match)] if rows else []
        )
        if trained := [row for row in table["rows"] if row["curves"]]:
            figures.append(_dev_curves(trained))
        if table["split"] == "test" and not table["by_share"]:
            figures.append(_outcomes(table["rows"][:_MOST_LINES]))
        return [_svg(figure) for figure in figures]


def _scores(rows: Sequence[Summary], match: str) -> Figure:
    figure = Figure(figsize=(7, 0.7 + 0.27 * len(rows)), layout="constrained")
    axes = _plain(figure.subplots())
    for place, row in enumerate(rows):
        if interval := row[match]["interval"]:
            axes.hlines(place, *(100 * bound for bound in interval), color="#9db7d5", linewidth=3)
        axes.plot(100 * row[match]["conll"], place, "o", color="#1f4e79")
    axes.set_yticks(range(len(rows)), [row["system"] for row in rows])
    axes.set(xlabel=f"CoNLL F1, {match} match, with its 95% interval", ylim=(len(rows) - 0.4, -0.6))
    return figure


def _learning_curves(rows: Sequence[Summary], match: str) -> Figure:
    figure = Figure(figsize=(7, 3.2), layout="constrained")
    axes, lines = _plain(figure.subplots()), {}
    for system in dict.fromkeys(row["system"] for row in rows):
        points = [(r["share"], 100 * r[match]["conll"]) for r in rows if r["system"] == system]
        (lines[system],) = axes.plot(*zip(*sorted(points), strict=True), "o-")
    shares = sorted({row["share"] for row in rows})
    axes.set(xscale="log", xlabel="share of the training documents", ylabel="CoNLL F1")
    axes.set_xticks(shares, [f"{100 * share:.3g}%" for share in shares])
    axes.minorticks_off()
    return _with_legend(figure, lines)


def _dev_curves(rows: Sequence[Summary]) -> Figure:
    """A line for each run, in its row's colour."""
    figure = Figure(figsize=(8.5, max(3.2, 0.22 * len(rows))), layout="constrained")
    axes, lines = _plain(figure.subplots()), {}
    for number, row in enumerate(rows):
        name = name_with_share(row)
        colour, dashes = f"C{number % 10}", ("-", "--", ":")[number // 10 % 3]
        for curve in row["curves"]:
            scores = [100 * score for score in curve["conll"]]
            (lines[name],) = axes.plot(curve["updates"], scores, f".{dashes}", color=colour, lw=1)
            if curve["still_rising"]:
                axes.plot(curve["updates"][-1], scores[-1], "^", color=colour, markersize=9)
    axes.set(xlabel="updates (a triangle ends a run that was still rising)", ylabel="dev CoNLL F1")
    return _with_legend(figure, lines)


def _outcomes(rows: Sequence[Summary]) -> Figure:
    figure = Figure(figsize=(8.5, 2.8), layout="constrained")
    by_type, by_distance = map(_plain, figure.subplots(1, 2, sharey=True))
    lines = {}
    for number, row in enumerate(rows):
        places = [n + 0.8 * (number + 0.5) / len(rows) - 0.4 for n in range(len(TYPES))]
        by_type.bar(places, [_right(row, kind) for kind in TYPES], 0.8 / len(rows))
        rates = [_right(row, distance) for distance in DISTANCES]
        (lines[row["system"]],) = by_distance.plot(DISTANCES, rates, "o-")
    by_type.set_xticks(range(len(TYPES)), TYPES)
    by_type.set(ylabel="anaphors resolved (%)", ylim=(0, 100))
    by_distance.set_xlabel("sentences since the last mention")
    return _with_legend(figure, lines)


def _with_legend(figure: Figure, lines: Mapping[str, Line2D]) -> Figure:
    figure.legend(list(lines.values()), list(lines), loc="outside right upper", frameon=False)
    return figure


def _right(row: Summary, group: str) -> float:
    counts = [row["outcomes"].get(f"{group} {outcome}", 0) for outcome in OUTCOMES]
    return float(100 * counts[0] / sum(counts)) if sum(counts) else float("nan")


def _plain(axes: Axes) -> Axes:
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _svg(figure: Figure) -> str:
    output = io.StringIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # Matplotlib's font only measures the text.
        figure.savefig(
            output, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type", "Format"))
        )
    return output.getvalue()[output.getvalue().index("<svg") :]

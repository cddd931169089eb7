"""Plots as SVG, to stand inside the HTML page."""

from __future__ import annotations

import io
import warnings

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from korcoref.compare.reports.comparison import Summary
from korcoref.scoring.breakdown import DISTANCES, OUTCOMES, TYPES

# Text stays text, in the browser's fonts, and the same data gives the same file.
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "korcoref",
    "text.parse_math": False,
    "font.size": 9,
}
_MOST_LINES = 7


def score_plot(table: Summary) -> str:
    rows = table["rows"][::-1]
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(7, 0.7 + 0.27 * len(rows)), layout="constrained")
        axes = _plain(figure.subplots())
        lows, highs = ([100 * row["head"]["interval"][side] for row in rows] for side in (0, 1))
        axes.hlines(range(len(rows)), lows, highs, color="#9db7d5", linewidth=3)
        axes.plot(
            [100 * row["head"]["conll"] for row in rows], range(len(rows)), "o", color="#1f4e79"
        )
        axes.set_yticks(range(len(rows)), [row["system"] for row in rows])
        axes.set(xlabel="CoNLL F1, head match, with its 95% interval", ylim=(-0.6, len(rows) - 0.4))
        return _svg(figure)


def outcome_plot(table: Summary) -> str:
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(8.5, 2.8), layout="constrained")
        by_type, by_distance = map(_plain, figure.subplots(1, 2, sharey=True))
        rows = table["rows"][:_MOST_LINES]
        for number, row in enumerate(rows):
            places = [n + 0.8 * (number + 0.5) / len(rows) - 0.4 for n in range(len(TYPES))]
            by_type.bar(places, [_right(row, kind) for kind in TYPES], 0.8 / len(rows))
            by_distance.plot(
                DISTANCES, [_right(row, d) for d in DISTANCES], "o-", label=row["system"]
            )
        by_type.set_xticks(range(len(TYPES)), TYPES)
        by_type.set(ylabel="anaphors resolved (%)", ylim=(0, 100))
        by_distance.set_xlabel("sentences since the last mention")
        figure.legend(loc="outside right upper", frameon=False)
        return _svg(figure)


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

"""A summary as titled grids of text, which each output format then marks up."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from korcoref.compare.reports.rows import COSTS, Summary
from korcoref.compare.reports.wording import remarks
from korcoref.scoring.breakdown import DISTANCES, OUTCOMES, TYPES
from korcoref.scoring.matching import MATCHES

NONE = "–"
CONLL_METRICS = {"muc": "MUC", "bcub": "B³", "ceafe": "CEAF-e"}
_PARTS = {"precision": "P", "recall": "R", "f1": "F1"}


class Grid(NamedTuple):
    key: str
    title: str
    header: list[str]
    rows: list[list[str]]
    scores: Sequence[str] = ()
    """The columns in which the highest number is the best."""


def table_grids(table: Summary, match: str) -> Iterator[Grid]:
    rows = table["rows"]
    if table["by_share"]:
        yield _learning_curve(rows, match)
        return
    yield _headline(table, match)
    header = [f"{name} {part}" for name in CONLL_METRICS.values() for part in _PARTS.values()]
    header += ["CoNLL", "LEA", "Mention F1"]
    for each in MATCHES:
        cells = [[row["system"], *_metrics(row[each])] for row in rows if row[each]]
        yield Grid(each, f"{each.capitalize()} match", ["System", *header], cells, header)
    if found := [row for row in rows if (row["dropped_subjects"] or {}).get("f1")]:
        cells = [[r["system"], *(percent(r["dropped_subjects"][k]) for k in _PARTS)] for r in found]
        header = list(_PARTS.values())
        title = "Dropped subjects, for the systems that get any right"
        yield Grid("subjects", title, ["System", *header], cells, header)
    if genres := {row["system"]: row[match]["by_genre"] for row in rows if row[match]}:
        header = list(next(iter(genres.values())))
        cells = [[system, *map(percent, scores.values())] for system, scores in genres.items()]
        if header:
            yield Grid("genres", "CoNLL F1 by genre", ["System", *header], cells, header)
    if costs := [key for key in COSTS if any(row["cost"][key] for row in rows)]:
        cells = [[row["system"], *(_number(row["cost"][key]) for key in costs)] for row in rows]
        yield Grid("cost", "Cost", ["System", *(COSTS[key] for key in costs)], cells)
    yield from _error_grids(rows)


def percent(value: float | None) -> str:
    return NONE if value is None else f"{100 * value:.1f}"


def p_value(table: Summary, row: Summary, match: str, key: str = "p") -> str:
    if row["system"] == table["against"]:
        return "ref"
    p = (row[match] or {}).get(key)
    return NONE if p is None or table["units"] < 2 else "<0.001" if p < 0.001 else f"{p:.3f}"


def with_paper_column(grid: Grid, rows: Sequence[Summary]) -> Grid:
    if not any(row["paper"] for row in rows):
        return grid
    scores = (NONE if row["paper"] is None else f"{row['paper']:.1f}" for row in rows)
    cells = [[*line, score] for line, score in zip(grid.rows, scores, strict=True)]
    return grid._replace(header=[*grid.header, "Paper"], rows=cells)


def _headline(table: Summary, match: str) -> Grid:
    (other,) = set(MATCHES) - {match}
    names = [match.capitalize(), other.capitalize()]
    header = ["System", "What it is", "Seeds", names[0], "SD", "95% interval", "p", "Uncorrected p"]
    cells = []
    for row in table["rows"]:
        scores = row[match] or {}
        cells.append([
            *(row["system"], row["description"], str(len(row["seeds"]) or NONE)),
            *(percent(scores.get(key)) for key in ("conll", "deviation")),
            " to ".join(map(percent, scores.get("interval") or ())) or NONE,
            *(p_value(table, row, match, key) for key in ("p", "p_uncorrected")),
            percent(row[other] and row[other]["conll"]),
        ])  # fmt: skip
    grid = Grid("conll", "CoNLL F1", [*header, names[1]], cells, names)
    grid = with_paper_column(grid, table["rows"])
    cells = [[*line, remarks(row)] for line, row in zip(grid.rows, table["rows"], strict=True)]
    return grid._replace(header=[*grid.header, "Note"], rows=cells)


def _learning_curve(rows: Sequence[Summary], match: str) -> Grid:
    shares = sorted({row["share"] for row in rows})
    cells: dict[str, list[str]] = {}
    for row in rows:
        line = cells.setdefault(row["system"], [row["description"], *[NONE] * len(shares)])
        is_rising = any(curve["still_rising"] for curve in row["curves"])
        marks = " (rising)" * is_rising + " (outdated)" * row["outdated"]
        line[1 + shares.index(row["share"])] = percent(row[match] and row[match]["conll"]) + marks
    header = [f"{100 * share:.3g}%" for share in shares]
    title = "CoNLL F1 by the share of the training documents"
    lines = [[system, *line] for system, line in cells.items()]
    return Grid("curve", title, ["System", "What it is", *header], lines, header)


def _error_grids(rows: Sequence[Summary]) -> Iterator[Grid]:
    def grid(key: str, title: str, groups: Sequence[str], outcomes: Sequence[str]) -> Grid:
        cells = [[r["system"], *(_counts(r, group, outcomes) for group in groups)] for r in rows]
        return Grid(key, f"{title}: {' / '.join(outcomes)}", ["System", *groups], cells)

    yield grid("types", "Anaphors by type", TYPES, OUTCOMES)
    yield grid("distances", "Anaphors by sentences since the last mention", DISTANCES, OUTCOMES)
    yield grid("precision", "Errors of precision by type", TYPES, ("merged", "spurious"))


def _counts(row: Summary, group: str, outcomes: Sequence[str]) -> str:
    return " / ".join(
        f"{row['outcomes'].get(f'{group} {outcome}', 0):.0f}"
        if outcome != "merged" or row["counts_merged"]
        else NONE
        for outcome in outcomes
    )


def _metrics(scores: Summary) -> list[str]:
    values = [scores[metric][part] for metric in CONLL_METRICS for part in _PARTS]
    conll = f"{100 * scores['conll']:.2f}"  # As precise as papers print it.
    return [*map(percent, values), conll, *(percent(scores[m]["f1"]) for m in ("lea", "mentions"))]


def _number(value: float | None) -> str:
    return NONE if value is None else f"{value:,.0f}" if value >= 10 else f"{value:.3g}"

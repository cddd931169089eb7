"""A summary as titled grids of text, which each output format then marks up."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from korcoref.compare.reports.comparison import Summary
from korcoref.scoring.breakdown import DISTANCES, OUTCOMES, TYPES

NOTES = (
    "Scores are percentages with singletons dropped, and means over seeds. SD is the standard "
    "deviation of CoNLL F1 over seeds.",
    "The 95% interval and the two-sided p come from a bootstrap over documents, paired with the "
    "row marked ref. They leave out the luck of the seeds, and p is not corrected for the number "
    "of rows.",
    "The Paper column is from Park et al., on ETRI's private corpus. It is not comparable in "
    "level: compare the order of the rows.",
    "Training time includes reading the corpus, and the encoder only where it was not cached. "
    "Documents a second are from text to clusters with no cache, on three of median length.",
)
_SETTINGS = {"text": "text only", "gold": "gold mentions given", "ner": "ner spans given"}
_PAIRS = (("MUC", "muc"), ("B³", "bcub"), ("CEAF-e", "ceafe"))
_NONE = "–"


class Grid(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


def heading(table: Summary) -> str:
    return f"{table['title']} ({table['split']}, {_SETTINGS[table['setting']]})"


def table_grids(table: Summary) -> Iterator[Grid]:
    rows = table["rows"]
    yield Grid(
        "CoNLL F1",
        ["System", "Seeds", "Head", "SD", "95% interval", "p", "Exact", "Paper", "Note"],
        [_headline(row, table["against"]) for row in rows],
    )
    header = [f"{name} {part}" for name, _ in _PAIRS for part in ("P", "R", "F1")]
    for match in ("head", "exact"):
        yield Grid(
            f"{match.capitalize()} match",
            ["System", *header, "CoNLL", "SD", "LEA", "Mention F1"],
            [[row["system"], *_metrics(row[match])] for row in rows if row[match]],
        )
    yield Grid(
        "Cost",
        ["System", "Trained parameters", "Training (s)", "Documents/s", "Peak memory (MB)"],
        [[row["system"], *map(_number, row["cost"].values())] for row in rows],
    )
    yield Grid(
        "Anaphors by type: right / wrong / missed, and spurious mentions",
        ["System", *TYPES, *(f"spurious {kind}" for kind in TYPES)],
        [
            [row["system"], *(_outcomes(row, kind) for kind in TYPES)]
            + [f"{row['outcomes'].get(f'{kind} spurious', 0):.0f}" for kind in TYPES]
            for row in rows
        ],
    )
    yield Grid(
        "Anaphors by sentences since the last mention: right / wrong / missed",
        ["System", *DISTANCES],
        [[row["system"], *(_outcomes(row, gap) for gap in DISTANCES)] for row in rows],
    )


def run_grids(summary: Summary) -> Iterator[Grid]:
    """Each run's whole config is in the JSON report."""
    versions = [
        ", ".join(f"{k} {v}" for k, v in run["versions"].items()) for run in summary["runs"]
    ]
    distinct = list(dict.fromkeys(versions))
    yield Grid(
        "Runs (their configs are in the JSON report)",
        ["System", "Setting", "Seed", "Data hash", "Commit", "Versions"],
        [
            [
                str(run[key] if run[key] is not None else _NONE)
                for key in ("system", "setting", "seed", "data_hash", "commit")
            ]
            + [f"({distinct.index(own) + 1})"]
            for run, own in zip(summary["runs"], versions, strict=True)
        ],
    )
    yield Grid("Versions", ["", "Libraries"], [[f"({n})", v] for n, v in enumerate(distinct, 1)])
    if summary["failures"]:
        yield Grid("Failed runs", ["Run", "Cause"], [list(x) for x in summary["failures"].items()])


def _headline(row: Summary, against: str) -> list[str]:
    head = row["head"]
    return [
        row["system"],
        str(len(row["seeds"]) or _NONE),
        _percent(head["conll"]),
        _percent(head["deviation"]),
        " to ".join(map(_percent, head["interval"])),
        "ref" if row["system"] == against else f"{head['p']:.3f}",
        _percent(row["exact"] and row["exact"]["conll"]),
        _NONE if row["paper"] is None else f"{row['paper']:.1f}",
        row["note"],
    ]


def _metrics(scores: Summary) -> list[str]:
    values = [scores[key][part] for _, key in _PAIRS for part in ("precision", "recall", "f1")]
    values += [scores["conll"], scores["deviation"], scores["lea"]["f1"], scores["mentions"]["f1"]]
    return [_percent(value) for value in values]


def _outcomes(row: Summary, group: str) -> str:
    return " / ".join(f"{row['outcomes'].get(f'{group} {outcome}', 0):.0f}" for outcome in OUTCOMES)


def _percent(value: float | None) -> str:
    return _NONE if value is None else f"{100 * value:.1f}"


def _number(value: float | None) -> str:
    return (
        _NONE if value is None else f"{value:,.0f}" if value >= 10 or not value else f"{value:.2f}"
    )

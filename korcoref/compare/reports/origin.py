"""Where a report's rows came from, as grids. Each run's whole config is in the JSON report."""

from __future__ import annotations

from collections.abc import Iterator

from korcoref.compare.reports.grids import NONE, Grid
from korcoref.compare.reports.rows import Summary, name_with_share

_COLUMNS = ("setting", "seed", "data_hash", "commit")


def origin_grids(summary: Summary) -> Iterator[Grid]:
    numbers: dict[str, str] = {}
    lines = []
    for run in summary["runs"]:
        libraries = ", ".join(f"{name} {version}" for name, version in run["versions"].items())
        cells = [NONE if run[key] is None else str(run[key]) for key in _COLUMNS]
        number = numbers.setdefault(libraries, f"({len(numbers) + 1})")
        lines.append([name_with_share(run), *cells, number])
    if lines:
        header = ["System", "Setting", "Seed", "Data hash", "Commit", "Versions"]
        yield Grid("runs", "Runs (their configs are in the JSON report)", header, lines)
        versions = [[number, libraries] for libraries, number in numbers.items()]
        yield Grid("versions", "Versions", ["", "Libraries"], versions)
    if failures := [list(failure) for failure in summary["failures"].items()]:
        yield Grid("failures", "Failed runs", ["Run", "Cause"], failures)

import json
from multiprocessing import forkserver
from pathlib import Path

import pytest

REPORTS = Path("runs/reports")


@pytest.fixture(scope="module", autouse=True)
def one_fork_server():
    """A file's sweeps share the process that runs are forked from, and so start up once."""
    yield
    forkserver._forkserver._stop()


def report(name="sample"):
    return json.loads((REPORTS / f"{name}.json").read_text("utf-8"))


def rows(name="sample"):
    return {row["system"]: row for row in report(name)["rows"] if row["setting"] == "text"}


def stamps():
    return {path.stem: path.stat().st_mtime_ns for path in (REPORTS / "records").rglob("*.json")}

"""Run records: a small JSON file with a run's config, origin and scores, and no corpus text."""

from __future__ import annotations

import json
import platform
import subprocess
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from korcoref import __version__
from korcoref.core.errors import located
from korcoref.core.storage import write_text
from korcoref.corpora.named import load_sample
from korcoref.document import Document
from korcoref.saved.archive import check_version

FORMAT_VERSION = 1
RunRecord = dict[str, Any]

_LIBRARIES = ("allennlp", "torch", "transformers", "kiwipiepy", "numpy")


def read_record(path: Path) -> RunRecord | None:
    """None if the run has left no whole record."""
    try:
        record: RunRecord = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    with located(str(path)):
        check_version(record.get("format_version"), "the run record", FORMAT_VERSION)
    return record


def write_record(path: Path, record: RunRecord) -> None:
    entries = {"format_version": FORMAT_VERSION, **record}.items()
    lines = (
        f'"{k}": {json.dumps(v, ensure_ascii=False, separators=(",", ":"))}' for k, v in entries
    )
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


def example_document() -> Document:
    """The document whose predicted clusters a record holds. It is ours, so it can be published."""
    return load_sample("test")[2]


def origin() -> dict[str, Any]:
    versions = {"korcoref": __version__, "python": platform.python_version()}
    for name in _LIBRARIES:
        with suppress(PackageNotFoundError):  # A run that trains nothing needs no AllenNLP.
            versions[name] = version(name)
    return {"versions": versions, "commit": _commit()}


def _commit() -> str | None:
    root = Path(__file__).parents[3]
    if not (root / ".git").exists():
        return None

    def git(*arguments: str) -> str:
        done = subprocess.run(["git", "-C", root, *arguments], capture_output=True, text=True)
        return done.stdout.strip()

    try:
        is_changed = git("status", "--porcelain", "korcoref")
        return git("rev-parse", "--short=12", "HEAD") + "+changes" * bool(is_changed)
    except OSError:
        return None

"""Where korcoref keeps its files, and how it writes them without leaving half of one."""

from __future__ import annotations

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_dir


def cache_folder(name: str) -> Path:
    root = os.environ.get("KORCOREF_CACHE") or user_cache_dir("korcoref", appauthor=False)
    return Path(root) / name


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `target` if the block ends normally."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        yield scratch
        if target.exists():
            shutil.copymode(target, scratch)
        os.replace(scratch, target)
    except OSError as error:
        if error.filename == str(scratch):  # The user knows no such file.
            error.filename = str(target)
        raise
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_text(target: Path, text: str) -> None:
    with replacing(target) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")

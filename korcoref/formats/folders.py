"""Which files of a folder hold data."""

from __future__ import annotations

import logging
import re
from collections.abc import Collection
from pathlib import Path

logger = logging.getLogger(__name__)

_MOST_NAMED = 20
_NOT_DATA = re.compile(
    r"""\..* | ~\$.* | .*~ | \#.*\# | .*\.(bak|backup|old|orig|rej|save|sw[op]|tmp)
    | (readme|licen[cs]e)([._-](ko|kr|en))?(\.(md|txt|rst))?
    | __macosx | __pycache__ | thumbs\.db | desktop\.ini | icon\r | .*:zone\.identifier
    | .*\.config\.xml""",
    re.IGNORECASE | re.VERBOSE,
)


def data_files(folder: Path) -> list[Path]:
    """All but hidden files, backups, a README and a licence."""
    return sorted(path for path in folder.iterdir() if not _NOT_DATA.fullmatch(path.name))


def name_skipped(folder: Path, used: Collection[Path]) -> None:
    others = set(folder.iterdir()) - set(used)
    # A `.partial` is the output that is being written.
    if names := sorted(path.name for path in others if path.suffix != ".partial"):
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        logger.warning(
            "%s: skipped %s%s; name a file to read it", folder, ", ".join(names[:_MOST_NAMED]), more
        )

"""Finding a public corpus's files, and fetching those that are missing."""

from __future__ import annotations

import json
import logging
import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlretrieve

from korcoref.core.errors import InputError
from korcoref.core.storage import cache_folder

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Manifest:
    name: str
    address: str
    credit: str
    licence: str
    files: Mapping[str, str] = field(default_factory=dict)
    """The SHA-256 of each upstream file, by its path. The caller checks a file that has none."""
    splits: Mapping[str, list[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, name: str) -> Manifest:
        path = Path(__file__).with_name(f"{name}.json")
        return cls(name, **json.loads(path.read_text(encoding="utf-8")))

    def locate(self, paths: Sequence[str]) -> Path:
        """A folder that holds `paths`: under KORCOREF_DATA if they are there, else the cache."""
        if folder := local_copy(self.name, paths):
            return folder
        folder = cache_folder("corpora") / self.name
        if missing := [path for path in paths if not (folder / path).is_file()]:
            if data := os.environ.get("KORCOREF_DATA"):
                logger.warning("KORCOREF_DATA is %s, which lacks files of %s", data, self.name)
            logger.warning(
                "Downloading %s by %s. Licence: %s", self.name, self.credit, self.licence
            )
            for path in missing:
                self._fetch(path, folder)
        return folder

    def _fetch(self, path: str, folder: Path) -> None:
        import pooch

        mirror = os.environ.get("KORCOREF_MIRROR", "").rstrip("/")
        address = f"{f'{mirror}/{self.name}' if mirror else self.address}/{quote(path)}"
        store = pooch.create(
            folder, "", registry={path: self.files.get(path)}, urls={path: address}
        )
        # A mirror may be a `file:` address, for which pooch has no downloader.
        downloader = _copy if address.startswith("file:") else None
        try:
            store.fetch(path, downloader=downloader, progressbar=sys.stderr.isatty())
        except (OSError, ValueError) as error:
            raise InputError(
                f"cannot download {address} ({error}). Try again, or set KORCOREF_DATA to a folder "
                f"that holds {self.name}/{path}"
            ) from None


def local_copy(name: str, paths: Sequence[str]) -> Path | None:
    """The corpus's folder under KORCOREF_DATA, if all of `paths` are in it."""
    data = os.environ.get("KORCOREF_DATA")
    return Path(data, name) if data and all(Path(data, name, p).is_file() for p in paths) else None


def _copy(address: str, target: str, store: object) -> None:
    urlretrieve(address, target)

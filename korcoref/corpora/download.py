"""Finding a public corpus's files, and fetching those that are missing."""

from __future__ import annotations

import hashlib
import json
import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

from tqdm import tqdm

from korcoref.core.errors import InputError
from korcoref.core.storage import cache_folder, replacing

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Manifest:
    name: str
    address: str
    credit: str
    licence: str
    files: dict[str, str]
    """The SHA-256 of each upstream file, by its path."""
    splits: dict[str, list[str]]

    @classmethod
    def of(cls, name: str) -> Manifest:
        path = Path(__file__).with_name(f"{name}.json")
        return cls(name, **json.loads(path.read_text(encoding="utf-8")))

    def locate(self, paths: Sequence[str]) -> Path:
        """A folder that holds `paths`: under KORCOREF_DATA if they are there, else the cache."""
        if data := os.environ.get("KORCOREF_DATA"):
            if all((Path(data, self.name) / path).is_file() for path in paths):
                return Path(data, self.name)
            logger.warning("KORCOREF_DATA is %s, which has no complete %s folder", data, self.name)
        folder = cache_folder("corpora") / self.name
        if missing := [path for path in paths if not (folder / path).is_file()]:
            logger.warning(
                "Downloading %s by %s. Licence: %s", self.name, self.credit, self.licence
            )
            with tqdm(desc=self.name, unit="B", unit_scale=True, leave=False) as progress:
                for path in missing:
                    self._fetch(path, folder / path, progress)
        return folder

    def _fetch(self, path: str, target: Path, progress: tqdm) -> None:
        mirror = os.environ.get("KORCOREF_MIRROR", "").rstrip("/")
        address = f"{f'{mirror}/{self.name}' if mirror else self.address}/{quote(path)}"
        digest = hashlib.sha256()
        try:
            with replacing(target) as scratch:
                with urlopen(address, timeout=30) as response, scratch.open("wb") as file:
                    progress.total = progress.n + int(response.headers.get("Content-Length", 0))
                    while block := response.read(1 << 16):
                        digest.update(block)
                        progress.update(file.write(block))
                if digest.hexdigest() != self.files[path]:
                    raise OSError("its SHA-256 is not the pinned one")
        except (OSError, HTTPException, ValueError) as error:
            raise InputError(
                f"cannot download {address} ({error}). Try again, or set KORCOREF_DATA to a folder "
                f"that holds {self.name}/{path}"
            ) from None

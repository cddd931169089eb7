"""One system on one corpus with one seed, and whether its record is still true of it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from korcoref.compare.runs.corpus import Corpus, digest
from korcoref.compare.runs.records import RunRecord, read_record
from korcoref.saved.archive import ARCHIVE_NAME
from korcoref.saved.loading import SIEVE


def is_trained(config: dict[str, Any]) -> bool:
    return bool(config) and config["model"]["type"] != SIEVE


@dataclass(frozen=True)
class Run:
    system: str
    setting: str
    seed: int | None
    profile: str
    corpus: Corpus
    data_hash: str
    code_hash: str
    folder: Path
    record_path: Path
    config: dict[str, Any]
    model: str = ""
    """What `load` takes, for a run that has no config."""
    packages: tuple[str, ...] = ()
    members: tuple[Run, ...] = ()
    """The runs that it is made from: an ensemble's networks, or the folds."""

    @property
    def name(self) -> str:
        return self.record_path.stem

    @property
    def log_path(self) -> Path:
        return self.folder.with_name(f"{self.name}.log")

    @property
    def joins_folds(self) -> bool:
        return bool(self.members and self.corpus.folds and self.corpus.fold is None)

    @property
    def trains(self) -> bool:
        return is_trained(self.config) and not self.joins_folds

    @property
    def wants_gpu(self) -> bool:
        return self.trains and self.config["trainer"].get("cuda_device", -1) != -1

    @cached_property
    def fingerprint(self) -> str:
        members = [member.fingerprint for member in self.members]
        return digest([self.config, self.model, self.data_hash, self.code_hash, members])[:16]

    def predictions(self, split: str = "test") -> Path:
        return self.folder / f"{split}.jsonl"

    def record(self) -> RunRecord | None:
        """Its record, unless the config, the data or the code has changed since."""
        record = read_record(self.record_path)
        return record if record and record.get("fingerprint") == self.fingerprint else None

    def earlier_record(self) -> RunRecord | None:
        """A record on the same data, whatever code and config made it."""
        record = read_record(self.record_path) or {}
        is_comparable = record.get("profile", self.profile) == self.profile
        return record if is_comparable and record.get("data_hash") == self.data_hash else None

    def has_output(self) -> bool:
        """Whether its predictions and weights are here too. Records travel without them."""
        needed = [self.predictions(), *[self.folder / ARCHIVE_NAME] * self.trains]
        return self.record() is not None and all(path.is_file() for path in needed)

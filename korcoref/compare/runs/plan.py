"""The tables of a comparison, and the runs behind their rows."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from korcoref.compare.runs.records import RunRecord, read_record
from korcoref.core import configs
from korcoref.core.errors import InputError, require_choice
from korcoref.corpora.sources import load_labelled
from korcoref.saved.archive import ARCHIVE_NAME

TABLES_FILE = Path("experiments", "tables.jsonnet")
SCORED_SPLITS = ("dev", "test")
# Raise a model's number when a change to its code changes its results: its runs are then redone.
MODEL_VERSIONS = {
    "sieve": 2,
    "span_ranker": 1,
    "head_pointer": 1,
    "head_pointer_ensemble": 1,
    "head_ranker": 1,
    "head_ranker_ensemble": 1,
}


@dataclass(frozen=True)
class Run:
    system: str
    setting: str
    seed: int
    corpus: str
    config: dict[str, Any]
    data_hash: str
    folder: Path
    record_path: Path
    members: tuple[Run, ...] = ()

    @property
    def name(self) -> str:
        return self.record_path.stem

    @property
    def log_path(self) -> Path:
        return self.folder.with_name(f"{self.name}.log")

    @property
    def wants_gpu(self) -> bool:
        return bool(self.config["trainer"].get("cuda_device", -1) != -1)

    @cached_property
    def fingerprint(self) -> str:
        model_version = MODEL_VERSIONS.get(self.config["model"]["type"])
        parts = [self.config, self.data_hash, model_version, [m.fingerprint for m in self.members]]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]

    def record(self) -> RunRecord | None:
        """Its record, unless the config, the data or the model has changed since."""
        record = read_record(self.record_path)
        return record if record and record.get("fingerprint") == self.fingerprint else None

    def has_weights(self) -> bool:
        return self.record() is not None and (self.folder / ARCHIVE_NAME).is_file()


@dataclass
class Plan:
    corpus: str
    profile: str
    seeds: Sequence[int]
    variant_seeds: Sequence[int]
    work: Path
    """Holds the weights and logs."""
    output: Path
    """Holds the reports and records."""
    _hashes: dict[str, str] = field(default_factory=dict)
    _without_entities: set[str] = field(default_factory=set)

    @cached_property
    def root(self) -> Path:
        """The working folder's configs if it has them, so that a user's edits count."""
        return Path() if TABLES_FILE.is_file() else configs.bundled_root()

    @cached_property
    def name(self) -> str:
        return re.sub(r"[^\w.-]", "-", Path(self.corpus).resolve().name)

    @cached_property
    def definitions(self) -> dict[str, Any]:
        found: dict[str, Any] = configs.evaluate(
            self.root / TABLES_FILE, self._variables("text", 1)
        )
        return found

    def tables(self, names: Sequence[str], systems: Sequence[str] = ()) -> dict[str, Any]:
        """Each table's definition, with its rows' runs under `runs`."""
        for system in systems:
            require_choice("a system", system, self.definitions["systems"])
        tables = {}
        for name in names:
            require_choice("a table", name, self.definitions["tables"])
            table = self.definitions["tables"][name]
            rows = [row for row in table["rows"] if not systems or row["system"] in systems]
            rows = [row | {"runs": self._runs_of(row["system"], table["setting"])} for row in rows]
            tables[name] = table | {"rows": rows}
        return tables

    def _runs_of(self, system: str, setting: str) -> list[Run]:
        is_main = self.definitions["systems"][system].get("main") and setting == "text"
        return [
            self._run(system, setting, s) for s in (self.seeds if is_main else self.variant_seeds)
        ]

    def _run(self, system: str, setting: str, seed: int) -> Run:
        definition = self.definitions["systems"][system]
        config = configs.evaluate(self.root / definition["config"], self._variables(setting, seed))
        training = config["train_data_path"]
        sources = [*([training] if isinstance(training, str) else training)]
        sources += [f"{self.corpus}:{split}" for split in SCORED_SPLITS]
        hashes = " ".join(self._hash(source, setting) for source in sources)
        name = f"{system}.{setting}.{seed}"
        return Run(
            *(system, setting, seed, self.corpus, config),
            data_hash=hashlib.sha256(hashes.encode()).hexdigest()[:16],
            folder=self.work / self.name / name,
            record_path=self.output / "records" / self.name / f"{name}.json",
            members=tuple(
                self._run(member, setting, seed + offset)
                for member in definition.get("members", ())
                for offset in range(definition.get("member_seeds", 1))
            ),
        )

    def _variables(self, setting: str, seed: int) -> dict[str, str]:
        values = {"CORPUS": self.corpus, "PROFILE": self.profile, "SETTING": setting, "SEED": seed}
        return {f"KORCOREF_{name}": str(value) for name, value in values.items()}

    def _hash(self, source: str, setting: str) -> str:
        if source not in self._hashes:
            documents = load_labelled(source)
            content = [
                [d.text, d.sentences, d.morphemes, d.dependencies, d.entities, d.speakers]
                + [[m.span for m in cluster] for cluster in d.clusters]
                for d in documents
            ]
            self._hashes[source] = hashlib.sha256(json.dumps(content).encode()).hexdigest()
            if not any(document.entities for document in documents):
                self._without_entities.add(source)
        if setting == "ner" and source in self._without_entities:
            raise InputError("has no named entities, which the ner table needs", source)
        return self._hashes[source]

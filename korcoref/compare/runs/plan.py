"""The runs behind the rows of a comparison."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from korcoref.compare.runs.code import code_hash
from korcoref.compare.runs.corpus import Corpus, digest
from korcoref.compare.runs.definitions import Definition, Definitions, split_entry
from korcoref.compare.runs.identity import hash_of_ready, modules_of_config
from korcoref.compare.runs.run import Run, is_trained
from korcoref.core import configs
from korcoref.core.errors import InputError, located
from korcoref.saved.archive import describe


@dataclass
class Plan:
    name: str
    corpus: Corpus
    profile: str
    seeds: Sequence[int]
    variant_seeds: Sequence[int]
    work: Path
    """Holds the weights, predictions and logs."""
    output: Path
    """Holds the reports and records."""
    packages: tuple[str, ...] = ()
    _configs: dict[tuple[Path, str, int], Any] = field(default_factory=dict)
    _code_hashes: dict[tuple[str, ...], str] = field(default_factory=dict)

    @cached_property
    def definitions(self) -> Definitions:
        return Definitions(self._variables("text", 1))

    def runs(self, row: Definition, setting: str) -> list[Run]:
        system = self.definitions.system(row)
        if "model" in system:
            if setting != "text":
                raise InputError(f"{row['system']} runs on text alone, not in the {setting} table")
            return [self._ready_run(row, system["model"])]
        is_main = system.get("main") and setting == "text" and row.get("share", 1) == 1
        seeds = self.seeds if is_main else self.variant_seeds
        return [self._run(row, setting, seed, self.corpus) for seed in seeds]

    def wanted(self, tables: Sequence[str], entries: Sequence[str]) -> Iterator[Run]:
        """The runs of the rows that `--systems` names, or else of all that the corpus allows."""
        names = {split_entry(entry)[0] for entry in entries}
        for table in (self.definitions.tables[name] for name in tables):
            for row in table["rows"]:
                if row["system"] in names if names else self.can_run(row, table["setting"]):
                    yield from self.runs(row, table["setting"])

    def can_run(self, row: Definition, setting: str) -> bool:
        """A corpus with no training split allows only the rows that train nothing."""
        if self.corpus.can_train or "model" in (system := self.definitions.system(row)):
            return True
        return not is_trained(self._config(system, setting, self.seeds[0]))

    def has_record(self, row: Definition, setting: str) -> bool:
        """Of any seed, and without the cost of planning the row."""
        return any((self.output / "records" / self.name).glob(f"{_stem(row)}.{setting}.*.json"))

    def _run(self, row: Definition, setting: str, seed: int, corpus: Corpus) -> Run:
        system = self.definitions.system(row)
        config = self._config(system, setting, seed)
        if setting == "ner" and not any(d.entities for d in corpus.documents("test")):
            raise InputError("has no named entities, which the ner table needs", corpus.source)
        if (share := row.get("share", 1)) != 1:
            config["dataset_reader"] = config["dataset_reader"] | {"share": share}
        if not is_trained(config):
            config = {key: config[key] for key in config if not key.endswith("_data_path")}
        training = config.get("train_data_path", [])
        training = [training] if isinstance(training, str) else training
        if training and corpus.folds and f"{corpus.source}:train" not in training:
            raise InputError(
                f"{row['system']} trains on other data than the corpus, so it has no folds"
            )
        if training and corpus.folds and corpus.fold is None:
            members = [self._run(row, setting, seed, fold) for fold in corpus.each_fold()]
        else:
            members = [
                self._run({"system": member, "share": share}, setting, seed + offset, corpus)
                for member in system.get("members", ())
                for offset in range(system.get("member_seeds", 1))
            ]
        if (modules := modules_of_config(config, self.packages)) not in self._code_hashes:
            self._code_hashes[modules] = code_hash(modules)
        fold = "" if corpus.fold is None else f".fold{corpus.fold + 1}"
        return Run(
            *(row["system"], setting, seed, self.profile, corpus),
            corpus.data_hash(training),
            self._code_hashes[modules],
            *self._paths(f"{_stem(row)}.{setting}.{seed}{fold}"),
            config,
            packages=self.packages,
            members=tuple(members),
        )

    def _ready_run(self, row: Definition, model: str) -> Run:
        return Run(
            *(row["system"], "text", None, self.profile, self.corpus),
            self.corpus.data_hash([]),
            hash_of_ready(model, self.packages),
            *self._paths(f"{_stem(row)}.text.ready"),
            config={},
            model=model,
            packages=self.packages,
        )

    def _paths(self, name: str) -> tuple[Path, Path]:
        return self.work / self.name / name, self.output / "records" / self.name / f"{name}.json"

    def _config(self, system: Definition, setting: str, seed: int) -> dict[str, Any]:
        if (key := (system["config"], setting, seed)) not in self._configs:
            self._configs[key] = configs.evaluate(key[0], self._variables(setting, seed))
            with located(str(key[0])):
                describe(self._configs[key])  # Refuses what is no training config.
        return dict(self._configs[key])

    def _variables(self, setting: str, seed: int) -> dict[str, str]:
        values = {"CORPUS": self.corpus.source, "PROFILE": self.profile, "SETTING": setting}
        return {f"KORCOREF_{name}": str(value) for name, value in (values | {"SEED": seed}).items()}


def _stem(row: Definition) -> str:
    """A row's name as part of a file's. A name can be a path."""
    name, share = row["system"], row.get("share", 1)
    stem = re.sub(r"[^\w+-]", "-", name)[-60:]
    stem += "" if stem == name else f"-{digest(name)[:6]}"
    return stem if share == 1 else f"{stem}@{100 * share:.0f}"

"""The documents of a comparison: a corpus's own splits, or folds made from all of them."""

from __future__ import annotations

import hashlib
import json
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from korcoref.core.errors import InputError
from korcoref.corpora.named import NAMED
from korcoref.corpora.sources import SPLITS, load_labelled, split_of
from korcoref.corpora.splitting import source_of
from korcoref.document import Document
from korcoref.formats.reading import data_files

_DEV_SHARE = 0.1


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class Corpus:
    """With `folds`, every document is tested: all of them here, and a part in each `fold`."""

    source: str
    folds: int = 0
    fold: int | None = None
    _loaded: dict[str, list[Document]] = field(default_factory=dict, compare=False, repr=False)
    _hashes: dict[str, str] = field(default_factory=dict, compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Corpus, (self.source, self.folds, self.fold)  # A worker reads the files itself.

    def name(self, chosen: str | None = None) -> str:
        """For files. A report on folds does not replace the one on the splits."""
        path = Path(self.source).resolve()
        name = re.sub(r"[^\w.-]", "-", chosen or (path.stem if path.is_file() else path.name))
        return f"{name}-{self.folds}-folds" if self.folds else name

    @property
    def is_named(self) -> bool:
        return self.source.partition(":")[0] in NAMED

    @property
    def is_model_labelled(self) -> bool:
        """`open` is known in a folder of that name too."""
        is_open = Path(self.source).resolve().name.partition(":")[0] == "open"
        return self.source == "sample" or (is_open and self.documents("test")[0].subjects_annotated)

    @property
    def scored_splits(self) -> list[str]:
        return ["dev", "test"] if not self.folds and "dev" in self._files else ["test"]

    @property
    def can_train(self) -> bool:
        return bool(self.folds) or "train" in self._files

    def each_fold(self) -> list[Corpus]:
        return [replace(self, fold=fold) for fold in range(self.folds)]

    def documents(self, split: str) -> list[Document]:
        if not self.folds:
            return self._load(self._files.get(split, f"{self.source}:{split}"))
        folds = self._deal()
        if self.fold is None:
            return [document for fold in folds for group in fold for document in group]
        others = [group for n, fold in enumerate(folds) if n != self.fold for group in fold]
        held_out = max(1, round(_DEV_SHARE * len(others)))
        sides = {"train": others[held_out:], "dev": others[:held_out], "test": folds[self.fold]}
        return [document for group in sides[split] for document in group]

    def data_hash(self, training: list[str]) -> str:
        """Of every split, and of whatever else a run trains on."""
        sources = dict.fromkeys([*training, *self._files.values()])
        hashes = [self._hash(source) for source in sources if self._is_read(source)]
        hashes += [f"{self.fold}/{self.folds}"] if self.folds else []
        return hashlib.sha256(" ".join(hashes).encode()).hexdigest()[:16]

    def _is_read(self, source: str) -> bool:
        """Folds stand in for a training split that the corpus lacks."""
        return not self.folds or source != f"{self.source}:train" or "train" in self._files

    @property
    def _files(self) -> dict[str, str]:
        """What `load_labelled` takes, for each split that the corpus has. A lone file is a test."""
        path, splits = Path(self.source).expanduser(), list(SPLITS)
        if not self.is_named and path.is_dir():
            splits = [split for split in SPLITS if split in map(split_of, data_files(path))]
        if not self.is_named and (path.is_file() or (self.folds and not splits)):
            return {"test": str(path)}
        return {split: f"{self.source}:{split}" for split in splits}

    def _load(self, source: str) -> list[Document]:
        if source not in self._loaded:
            self._loaded[source] = load_labelled(source)
        return self._loaded[source]

    def _hash(self, source: str) -> str:
        if source not in self._hashes:
            self._hashes[source] = digest([_content(document) for document in self._load(source)])
        return self._hashes[source]

    def _deal(self) -> list[list[list[Document]]]:
        """Each fold's groups of documents. One source, or one text, is never in two groups."""
        groups: defaultdict[str, list[Document]] = defaultdict(list)
        source_of_text: dict[str, str] = {}
        for document in (d for source in self._files.values() for d in self._load(source)):
            groups[source_of_text.setdefault(document.text, source_of(document))].append(document)
        if len(groups) < max(self.folds, 4):
            raise InputError(f"{len(groups)} source document(s) are too few for {self.folds} folds")
        order = [groups[name] for name in sorted(groups, key=digest)]
        return [order[fold :: self.folds] for fold in range(self.folds)]


def _content(d: Document) -> list[Any]:
    return [
        *(d.text, d.sentences, d.morphemes, d.dependencies, d.entities, d.speakers),
        *([mention.span for mention in cluster] for cluster in d.clusters),
        *([subject.predicate.span, subject.antecedent.span] for subject in d.dropped_subjects),
    ]

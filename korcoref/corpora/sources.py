"""What a data argument can be: a file, a folder, or `CORPUS:SPLIT`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from korcoref.core.errors import InputError
from korcoref.corpora.named import NAMED
from korcoref.document import Document
from korcoref.formats.reading import OnError, data_files, read

SPLITS = {
    "train": ("train", "training"),
    "dev": ("dev", "development", "valid", "validation", "val"),
    "test": ("test", "testing"),
}
SPLIT_OF_CORPUS = re.compile(r"(.+):((?:train|unlabelled)(?:_extra)?|dev|test)")


def load_documents(
    source: str, format: str | None = None, on_error: OnError | None = None, **options: Any
) -> Iterator[Document]:
    """`options` go to `read`. A named corpus needs none."""
    match = SPLIT_OF_CORPUS.fullmatch(source)
    if match is None or Path(source).exists():
        yield from read(source, format, on_error, **options)
        return
    corpus, split = match.groups()
    name, _, variant = corpus.partition(":")
    if name in NAMED and (name in ("koconovel", "open") or not variant):
        yield from NAMED[name](split, variant)
    else:
        for path in split_paths(Path(corpus).expanduser(), split):
            yield from read(path, format, on_error, **options)


def load_labelled(source: str, **options: Any) -> list[Document]:
    """Documents to train or score on."""
    documents = list(load_documents(source, **options))
    if not documents:
        raise InputError("holds no documents", source)
    if not any(document.annotated for document in documents):
        raise InputError(
            "has no coreference layer, so it can be predicted on but not trained or scored on",
            source,
        )
    return documents


def split_paths(folder: Path, split: str) -> list[Path]:
    """The files and folders that have the split's name as a word of their own."""
    if not folder.is_dir():
        raise InputError(
            f"the corpus {str(folder)!r} is not a folder. Set KORCOREF_CORPUS to "
            f"{', '.join(NAMED)} or a folder with train, dev and test files"
        )
    if not (paths := [path for path in data_files(folder) if split_of(path) == split]):
        raise InputError(
            f"has no {split} file. Name one like {split}.jsonl, or make all three with "
            "`korcoref data split`",
            str(folder),
        )
    return paths


def split_of(path: Path) -> str | None:
    """By the last such word, as in `test-corpus.train.conll`."""
    words = reversed(re.findall("[a-z]+", path.name.lower()))
    return next((split for word in words for split, names in SPLITS.items() if word in names), None)

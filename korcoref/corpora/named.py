"""The corpora that korcoref knows by name."""

from __future__ import annotations

import logging
import re
from collections import defaultdict
from pathlib import Path

from korcoref.core.errors import InputError, located, require_choice
from korcoref.core.values import Span
from korcoref.corpora.download import Manifest
from korcoref.corpora.open_corpus import load_open
from korcoref.document import Document
from korcoref.formats import jsonlines, koconovel
from korcoref.formats.decoding import read_lines
from korcoref.formats.reading import read
from korcoref.formats.records import read_records

logger = logging.getLogger(__name__)

_MARKUP = re.compile(r"\[|\]([a-z])")
_ECMT_EXTRA = "dev_conll.log"


def load_sample(split: str, variant: str = "") -> list[Document]:
    require_choice("the split of the sample", split, ("train", "dev", "test"))
    if split == "train":
        logger.warning(
            "The sample is a demonstration: a few short, model-labelled documents. For a real "
            "model set KORCOREF_CORPUS to open, ecmt, koconovel or a folder with train, dev and "
            "test files."
        )
    lines = (Path(__file__).parent / "sample" / f"{split}.txt").read_text("utf-8").splitlines()
    return [from_markup(line, f"{split}-{number}") for number, line in enumerate(lines, 1)]


def from_markup(marked: str, document_id: str = "") -> Document:
    """`[민수]a가 왔다. [그]a는 웃었다.`: a letter after the bracket names the entity."""
    clusters: defaultdict[str, list[Span]] = defaultdict(list)
    starts: list[int] = []
    removed = 0
    for match in _MARKUP.finditer(marked):
        if match[1]:
            clusters[match[1]].append((starts.pop(), match.start() - removed))
        else:
            starts.append(match.start() - removed)
        removed += len(match[0])
    return Document(_MARKUP.sub("", marked), document_id).with_clusters(clusters.values())


def load_ecmt(split: str, variant: str = "") -> list[Document]:
    manifest = Manifest.of("ecmt")
    require_choice("the split of ecmt", split, manifest.splits)
    is_extra = split == "train_extra"
    paths = [path for path in manifest.files if (path == _ECMT_EXTRA) == is_extra]
    folder, wanted = manifest.locate(paths), manifest.splits[split]
    found: dict[str, Document] = {}
    for path in paths:
        with located(str(folder / path)), (folder / path).open("rb") as stream:
            for line, record in (jsonlines.read_log if is_extra else read_records)(
                read_lines(stream)
            ):
                # The upstream files hold documents that are in no split; those may be anything.
                if isinstance(record, dict) and (key := record.get("doc_key")) in wanted:
                    with located(line=line):
                        found.setdefault(key, jsonlines.parse(record, key))
    if missing := [key for key in wanted if key not in found]:
        raise InputError(
            f"{len(missing)} documents of {split} are missing or damaged, such as {missing[0]}",
            str(folder),
        )
    return [found[key] for key in wanted]


def load_koconovel(split: str, variant: str = "") -> list[Document]:
    """`variant` is one of the four versions, or `whole` for a document a novel."""
    manifest = Manifest.of("koconovel")
    require_choice("the split of koconovel", split, manifest.splits)
    if variant:
        require_choice("the version of koconovel", variant, (*koconovel.VERSIONS, "whole"))
    novels = manifest.splits[split]
    folder = manifest.locate([path for path in manifest.files if path.split("/")[2] in novels])
    format = "koconovel" if variant in ("", "whole") else f"koconovel:{variant}"
    scenes = {novel: list(read(folder / "data/jsonl" / novel, format)) for novel in novels}
    if variant == "whole":
        return [koconovel.join_scenes(novel, parts) for novel, parts in scenes.items()]
    return [scene for parts in scenes.values() for scene in parts]


NAMED = {"sample": load_sample, "open": load_open, "ecmt": load_ecmt, "koconovel": load_koconovel}

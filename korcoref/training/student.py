"""The model in training: opened from a config or a saved model, scored, and saved."""

from __future__ import annotations

import logging
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from korcoref.analysis.analysis import Analysis
from korcoref.core import configs
from korcoref.core.errors import InputError
from korcoref.corpora.sources import load_labelled
from korcoref.document import Document
from korcoref.predict.inference import link_ahead, link_whole
from korcoref.predict.loading import SIEVES
from korcoref.saved import archive, package
from korcoref.saved.closing import TrainedWith
from korcoref.saved.loading import open_saved
from korcoref.scoring.scorer import score
from korcoref.systems.interface import apply_links
from korcoref.systems.neural.network import Network
from korcoref.systems.neural.registry import build_network

logger = logging.getLogger(__name__)

WORK_FOLDER = ".training"


@dataclass
class Student:
    network: Network[Any]
    description: archive.Description
    folder: Path
    """Holds the files of an encoder that is part of the model."""

    def take_weights(self, model: str) -> None:
        shapes = {name: weight.shape for name, weight in self.network.state_dict().items()}
        with open_student(model) as other:
            theirs = other.network.state_dict().items()
            fitting = {name: w for name, w in theirs if shapes.get(name) == w.shape}
        if 2 * len(fitting) < len(theirs):
            raise InputError(
                "is another network: most of its weights do not fit the student", model
            )
        self.network.load_state_dict(fitting, strict=False)

    def analyse(self, documents: Sequence[Document]) -> list[tuple[Analysis, Document]]:
        """With the morphemes in the gold, scoring does not analyse a text again."""
        pairs = ((self.description.analyser(document), document) for document in documents)
        return [(x, replace(gold, morphemes=gold.morphemes or x.morphemes)) for x, gold in pairs]

    def answer(self, examples: Sequence[tuple[Analysis, Document]]) -> list[Document]:
        link_ahead(self.network.eval(), [text for text, _ in examples])
        return [apply_links(gold, x, link_whole(self.network, x)) for x, gold in examples]

    def scores(self, examples: Sequence[tuple[Analysis, Document]]) -> dict[str, float]:
        """CoNLL F1, and F1 of dropped subjects if the gold has them, out of 100."""
        numbered = [(x, replace(gold, id=str(n))) for n, (x, gold) in enumerate(examples)]
        found = score([gold for _, gold in numbered], self.answer(numbered))
        scores = {"conll": found["conll"]}
        if "dropped_subjects" in found:
            scores["dropped_subjects"] = found["dropped_subjects"]["f1"]
        return {name: round(100 * value, 2) for name, value in scores.items()}

    def save(self, output: Path, notices: Sequence[str] = ()) -> None:
        """Its licence notice stays, and those of its teachers join it."""
        settings = TrainedWith.of(self.network).close(self.description.settings)
        weights = {name: w.cpu() for name, w in self.network.state_dict().items()}
        description, notice = (
            replace(self.description, settings=settings),
            " ".join(dict.fromkeys([package.notice_of(self.folder), *notices])).strip(),
        )
        graphs = package.read_graphs(self.folder)
        package.write_package(
            output, description, weights, self.folder, notice, float16=True, graphs=graphs
        )
        shutil.rmtree(output / WORK_FOLDER, ignore_errors=True)


def annotated_in(source: str) -> list[Document]:
    documents = load_labelled(source)
    if bare := sum(not document.annotated for document in documents):
        logger.warning("%s: %d document(s) have no labels, and are left out", source, bare)
    return [document for document in documents if document.annotated]


def require_free(output: Path) -> None:
    """An unfinished run's folder is free for the run that resumes it."""
    is_taken = output.is_file() or (output.is_dir() and any(output.iterdir()))
    if is_taken and not (output / WORK_FOLDER).is_dir():
        raise InputError("is not an empty folder; name a new one", str(output))


@contextmanager
def open_student(name: str) -> Iterator[Student]:
    """`name` is a model, or a jsonnet config for a new one."""
    if name in SIEVES:
        raise InputError(f"{name} has nothing to train; name a network, such as general")
    if not name.endswith(".jsonnet"):
        with open_saved(name) as saved:
            yield Student(saved.network(), saved.description, saved.folder)
        return
    description = archive.describe(configs.evaluate(Path(name)))
    with TemporaryDirectory() as folder:
        network = build_network(description.kind, description.settings, Path(folder))
        yield Student(network, replace(description, precision="int8"), Path(folder))

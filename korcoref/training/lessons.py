"""Turning documents into lessons for a head linker, in several processes and resumably."""

from __future__ import annotations

import hashlib
import multiprocessing
import operator
import pickle
import random
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from korcoref.analysis.analysis import Analyser, Analysis
from korcoref.core.grouping import groups
from korcoref.core.storage import replacing
from korcoref.document import Document
from korcoref.encoders.pieces import Pieces, Splitter
from korcoref.predict.segments import plan_segments
from korcoref.systems.neural.features.markers import with_marker
from korcoref.systems.neural.head_linker.inputs import Inputs, read_inputs
from korcoref.systems.neural.head_linker.labels import Labels, Lesson, gold_labels

_CHARACTERS_A_PART = 150_000
_LONGEST_LESSON = 1500
_EXCERPT_SENTENCES = (2, 5)


class Draft(NamedTuple):
    """A lesson that may still lack its labels."""

    genre: str
    pieces: list[Pieces]
    """For the student, and then for the teacher if there is one."""
    inputs: Inputs
    labels: Labels | None


@dataclass(frozen=True)
class Drafter:
    splitters: tuple[Splitter, ...]
    markers: tuple[str, ...]
    corpus: str
    """The marker of the documents if the student knows it, and the genre of those with none."""

    def __call__(self, documents: Sequence[Document]) -> list[Draft]:
        return [
            Draft(
                str(document.extra.get("genre", self.corpus)),
                [split(text) for split in self.splitters],
                read_inputs(text, self.markers),
                gold_labels(text, document) if document.annotated else None,
            )
            for document in documents
            for text in self._parts(Analyser()(document))
            if text.mention_heads
        ]

    def _parts(self, text: Analysis) -> Iterator[Analysis]:
        """The text, and an excerpt of it: most corpora have few texts as short as users' are."""
        text = with_marker(text, self.corpus) if self.corpus in self.markers else text
        yield from map(text.part, plan_segments(text, _LONGEST_LESSON))
        sentences, chooser = text.sentences, random.Random(len(text.raw))
        if len(sentences) > (size := chooser.randint(*_EXCERPT_SENTENCES)) + 1:
            # An excerpt from the start is a whole text; one from the middle may lack antecedents.
            first = chooser.choice([0, chooser.randrange(len(sentences) - size)])
            excerpt = range(sentences[first].start, sentences[first + size - 1].stop)
            yield text.part(excerpt[:_LONGEST_LESSON])


class Task(NamedTuple):
    drafter: Callable[[Sequence[Document]], list[Any]]
    """Runs in a worker. `finish` runs here, where the teacher is."""
    documents: Sequence[Document]
    finish: Callable[[list[Any]], list[tuple[str, Lesson]]]
    identity: str
    """Changes whenever `drafter` or `finish` would give something else."""


def make_lessons(tasks: Sequence[Task], folder: Path, jobs: int) -> list[tuple[str, Lesson]]:
    """Each lesson with its genre. `folder` keeps the finished parts, for a run that resumes."""
    parts = [
        (task._replace(documents=part), folder / _file_name(task.identity, part))
        for task in tasks
        for part in groups(task.documents, lambda each: len(each.text), _CHARACTERS_A_PART)
    ]
    waiting = [(task, path) for task, path in parts if not path.is_file()]
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(jobs, context) if jobs > 1 else nullcontext() as pool:
        work = ([task.drafter for task, _ in waiting], [task.documents for task, _ in waiting])
        drafts = (pool.map if pool else map)(operator.call, *work)
        for (task, path), found in zip(
            tqdm(waiting, "labelling", unit="part"), drafts, strict=True
        ):
            with replacing(path) as scratch:
                scratch.write_bytes(pickle.dumps(task.finish(found)))
    return [lesson for _, path in parts for lesson in pickle.loads(path.read_bytes())]


def labelled_already(drafts: list[Draft]) -> list[tuple[str, Lesson]]:
    return [(x.genre, Lesson(x.pieces[0], x.inputs, x.labels)) for x in drafts if x.labels]


def _file_name(identity: str, documents: Sequence[Document]) -> str:
    content = ascii([identity, *(document.to_dict() for document in documents)])
    return f"{hashlib.sha256(content.encode()).hexdigest()[:32]}.lessons"

"""Training a head linker on what teachers make of raw texts, and on gold labels."""

from __future__ import annotations

import hashlib
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from korcoref.core.errors import InputError, require_fraction
from korcoref.core.storage import write_text
from korcoref.corpora.sources import load_documents, load_labelled
from korcoref.predict.loading import move_to
from korcoref.systems.neural.head_linker.labels import Lesson
from korcoref.systems.neural.head_linker.network import HeadLinker
from korcoref.training.calibration import calibrate
from korcoref.training.lessons import Drafter, Task, labelled_already, make_lessons
from korcoref.training.loop import Recipe, fit
from korcoref.training.sampling import draw_batches, genre_weights
from korcoref.training.student import WORK_FOLDER, open_student, require_free
from korcoref.training.teachers import teaching_task

RECORD_NAME = "training.json"


@dataclass(frozen=True)
class Course:
    student: str
    teachers: Sequence[str]
    """Each labels an equal share of the texts."""
    texts: Sequence[str]
    gold: Sequence[str]
    gold_share: float
    dev: str | None
    recipe: Recipe

    def __post_init__(self) -> None:
        require_fraction(gold_share=self.gold_share)
        if bool(self.teachers) != bool(self.texts) or not (self.texts or self.gold):
            raise InputError("give --teacher and texts for it to label, or --gold, or all three")


def distill(course: Course, output: Path, device: str, jobs: int) -> dict[str, Any]:
    """Returns the record that it also leaves beside the model."""
    require_free(output)
    recipe, work = course.recipe, output / WORK_FOLDER
    torch.manual_seed(recipe.seed)
    with open_student(course.student) as student:
        if not isinstance(network := student.network, HeadLinker):
            raise InputError("the student must be a head_linker, as small and general are")
        dev = student.analyse(load_labelled(course.dev)) if course.dev else []
        move_to(network, device)
        lessons, weights = _lessons(course, network, work, device, jobs)
        curve: list[dict[str, float]] = []

        def report(updates: int) -> None:
            if dev:
                curve.append({"updates": updates, **student.scores(dev)})
                tqdm.write(f"dev: {json.dumps(curve[-1])}", sys.stderr)

        lengths = [len(lesson.inputs.keys) for lesson in lessons]
        drawn = draw_batches(lengths, weights, recipe.batch_morphemes, recipe.seed)
        batches = ([lessons[number] for number in batch] for batch in drawn)
        checkpoint = work / f"{_digest([course, lengths])}.th"
        report(updates := fit(network, batches, network.lesson_loss, recipe, checkpoint, report))
        record = asdict(course) | {"lessons": len(lessons), "updates": updates, "dev_scores": curve}
        record["calibration_error"] = calibrate(student, dev)
        student.save(output)
    write_text(output / RECORD_NAME, json.dumps(record, indent=1) + "\n")
    return record


def _lessons(
    course: Course, student: HeadLinker, work: Path, device: str, jobs: int
) -> tuple[list[Lesson], np.ndarray]:
    """With each one's chance of being drawn."""
    drafter = Drafter((student.encoder.split,), student.settings.inputs.markers, "")
    texts = [document for source in course.texts for document in load_documents(source)]
    gold = [
        Task(
            replace(drafter, corpus=source.partition(":")[0]),
            [document for document in load_labelled(source) if document.annotated],
            labelled_already,
            source,
        )
        for source in course.gold
    ]
    taught = [
        teaching_task(teacher, texts[number :: len(course.teachers)], drafter, device)
        for number, teacher in enumerate(course.teachers)
    ]
    split = student.encoder.split
    form = _digest([split.tokenizer.to_str(), split.input_mode, drafter.markers])
    lessons, weights = [], []
    for tasks, share in ((gold, course.gold_share), (taught, 1 - course.gold_share)):
        named = [task._replace(identity=f"{form} {task.identity}") for task in tasks]
        made = make_lessons(named, work, jobs)
        lessons += [lesson for _, lesson in made]
        weights += list(genre_weights([genre for genre, _ in made]) * share)
    if not sum(weights):
        raise InputError("there is nothing to learn from: no text has a noun, or its share is 0")
    return lessons, np.array(weights)


def _digest(values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]

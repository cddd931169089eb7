"""Training a head linker on what teachers make of raw texts, and on gold labels."""

from __future__ import annotations

import json
import pickle
import sys
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from korcoref.core.errors import InputError, require_fraction
from korcoref.core.storage import write_text
from korcoref.corpora.sources import load_documents
from korcoref.predict.loading import model_stamp, move_to
from korcoref.saved.package import locate, notice_of
from korcoref.systems.neural.head_linker.labels import Lesson
from korcoref.systems.neural.head_linker.network import HeadLinker
from korcoref.training.calibration import calibrate
from korcoref.training.frozen import quickest_loss
from korcoref.training.lessons import Drafter, Task, labelled_already, make_lessons
from korcoref.training.loop import Recipe, digest, fit
from korcoref.training.sampling import draw_batches, genre_weights
from korcoref.training.student import WORK_FOLDER, annotated_in, open_student, require_free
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
    start: str | None = None
    """A model whose weights the student takes, wherever their names and shapes are its own.
    If it is a teacher too, the student learns to give those weights the states they are used to."""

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
        if course.start:
            student.take_weights(course.start)
        dev = student.analyse(annotated_in(course.dev)) if course.dev else []
        move_to(network, device)
        lessons, weights = _lessons(course, network, work, device, jobs)

        def report(updates: int) -> dict[str, float] | None:
            if not dev:
                return None
            point = {"updates": updates, **student.scores(dev)}
            tqdm.write(f"dev: {json.dumps(point)}", sys.stderr)
            return point

        lengths = [len(lesson.inputs.keys) for lesson in lessons]
        drawn = draw_batches(lengths, weights, recipe.batch_morphemes, recipe.seed)
        batches = ([lessons[number] for number in batch] for batch in drawn)
        checksums = [zlib.crc32(pickle.dumps(lesson)) for lesson in lessons]
        stamps = [model_stamp(model) for model in (course.student, course.start) if model]
        checkpoint = work / f"{digest([course, stamps, checksums])}.th"
        loss = quickest_loss(network, lessons, student.description.precision)
        done = fit(network, batches, loss, recipe, checkpoint, report)
        record = asdict(course) | {"lessons": len(lessons), "updates": done.updates}
        record["dev_scores"] = done.reports if dev else []
        record["calibration_error"] = calibrate(student, dev)
        sources = filter(None, [course.start, *course.teachers])
        student.save(output, [notice_of(locate(model)) for model in sources])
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
            annotated_in(source),
            labelled_already,
            source,
        )
        for source in course.gold
    ]
    count = len(course.teachers)
    taught = [
        teaching_task(teacher, texts[number::count], drafter, device, teacher == course.start)
        for number, teacher in enumerate(course.teachers)
    ]
    split = student.encoder.split
    form = digest([split.tokenizer.to_str(), split.input_mode, drafter.markers])
    lessons, weights = [], []
    for tasks, share in ((gold, course.gold_share), (taught, 1 - course.gold_share)):
        named = [task._replace(identity=f"{form} {task.identity}") for task in tasks]
        made = make_lessons(named, work, jobs)
        lessons += [lesson for _, lesson in made]
        weights += list(genre_weights([genre for genre, _ in made]) * share)
    if not sum(weights):
        raise InputError("there is nothing to learn from: no text has a noun, or its share is 0")
    return lessons, np.array(weights)

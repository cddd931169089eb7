"""A teacher's labels for raw texts: a head linker's probabilities, or another model's answers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import torch

from korcoref.core.grouping import groups
from korcoref.document import Document
from korcoref.predict.loading import model_stamp
from korcoref.predict.resolver import Resolver, load
from korcoref.systems.neural.head_linker.decoding import of_text
from korcoref.systems.neural.head_linker.labels import Lesson, teacher_labels
from korcoref.systems.neural.head_linker.network import HeadLinker
from korcoref.training.lessons import Draft, Drafter, Task, labelled_already

_MORPHEMES_A_CALL = {"cpu": 1500, "cuda": 24_000}


def teaching_task(
    teacher: str, texts: Sequence[Document], drafter: Drafter, device: str, with_states: bool
) -> Task:
    resolver = load(teacher, device=device)
    raw = [Document(t.text, extra={"genre": t.extra.get("genre", "")}) for t in texts]
    identity = repr([teacher, model_stamp(teacher), with_states])
    network = getattr(resolver._system, "network", None)
    if isinstance(network, HeadLinker):
        drafter = replace(drafter, splitters=(*drafter.splitters, network.encoder.split))
        return Task(drafter, raw, partial(_with_probabilities, network, with_states), identity)
    return Task(list, raw, partial(_with_answers, resolver, drafter), identity)


def _with_probabilities(
    teacher: HeadLinker, with_states: bool, drafts: list[Draft]
) -> list[tuple[str, Lesson]]:
    device, lessons = teacher.encoder.mix.device.type, []
    by_length = sorted(drafts, key=lambda draft: len(draft.inputs.keys))
    for batch in groups(by_length, lambda x: len(x.inputs.keys), _MORPHEMES_A_CALL.get(device, 1)):
        with torch.autocast(device, torch.bfloat16, enabled=device == "cuda"):
            scores, states = teacher.teach([x.pieces[1] for x in batch], [x.inputs for x in batch])
        for number, (genre, pieces, inputs, _) in enumerate(batch):
            labels = teacher_labels(of_text(scores, number), inputs)
            kept = states[number, : len(inputs.keys)] if with_states else None
            lessons.append((genre, Lesson(pieces[0], inputs, labels, kept)))
    return lessons


def _with_answers(
    teacher: Resolver, drafter: Drafter, texts: list[Document]
) -> list[tuple[str, Lesson]]:
    answers = list(teacher.stream(texts))
    # A teacher that knows no dropped subjects must not teach that there are none.
    knows_subjects = any(answer.dropped_subjects for answer in answers)
    return labelled_already(
        drafter([replace(x, subjects_annotated=knows_subjects) for x in answers])
    )

"""Going on training a saved model on a user's labels. Its encoder stays as it is."""

from __future__ import annotations

import logging
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from korcoref.core.errors import InputError
from korcoref.document import Document
from korcoref.predict.inference import Inference
from korcoref.predict.loading import model_stamp
from korcoref.predict.segments import SEGMENT, plan_segments
from korcoref.systems.neural.head_linker.network import HeadLinker
from korcoref.training.calibration import calibrate
from korcoref.training.loop import Recipe, digest, fit
from korcoref.training.sampling import draw_batches
from korcoref.training.student import WORK_FOLDER, annotated_in, open_student, require_free

logger = logging.getLogger(__name__)

_HELD_OUT = 0.2
_FEWEST_DOCUMENTS = 5
_BATCH_MORPHEMES = 1200
MAX_CHARACTERS = 2_000_000
"""The encoder's vectors for all texts stay in memory: about 2 GB for each million."""


def adapt(
    model: str, sources: Sequence[str], dev: str | None, output: Path, epochs: int, rate: float
) -> dict[str, Any]:
    """Returns the scores on held-out documents before and after."""
    require_free(output)
    training, held_out = _documents(sources, dev)
    torch.manual_seed(1)
    with open_student(model) as student:
        network, scored = student.network, student.analyse(held_out)
        examples = [
            (part, gold)
            for text, gold in student.analyse(training)
            for segment in plan_segments(text, SEGMENT)
            if (part := text.part(segment)).mention_heads
        ]
        if not examples:
            raise InputError("there is nothing to learn from: no text to train on has a noun")
        Inference(network, student.description.precision)  # Sets up the quick encoder.
        for encoder in network.encoders():
            encoder.requires_grad_(False)
            for text, _ in tqdm(examples, "encoding", unit="text"):
                encoder.read_ahead([text])
        before = student.scores(scored)
        lengths = [len(text) for text, _ in examples]
        updates = max(1, round(epochs * sum(lengths) / _BATCH_MORPHEMES))
        drawn = draw_batches(lengths, np.ones(len(lengths)), _BATCH_MORPHEMES, seed=1)
        batches = (zip(*(examples[number] for number in batch), strict=True) for batch in drawn)
        recipe = Recipe(updates, _BATCH_MORPHEMES, rate, rate)
        run = [model, model_stamp(model), recipe, [document.to_dict() for document in training]]
        checkpoint = output / WORK_FOLDER / f"{digest(run)}.th"
        fit(network, batches, lambda batch: network.batch_loss(*batch), recipe, checkpoint)
        after = student.scores(scored)
        if isinstance(network, HeadLinker):
            calibrate(student, scored)
        student.save(output)
    return {"training": len(training), "held_out": len(held_out), "before": before, "after": after}


def _documents(sources: Sequence[str], dev: str | None) -> tuple[list[Document], list[Document]]:
    labelled = [each for source in sources for each in annotated_in(source)]
    if dev:
        training, held_out = labelled, annotated_in(dev)
    elif len(labelled) < _FEWEST_DOCUMENTS:
        raise InputError(
            f"{len(labelled)} labelled document(s) are too few to hold some out; give at least "
            f"{_FEWEST_DOCUMENTS}, or others to score on with --dev"
        )
    else:
        random.Random(1).shuffle(labelled)
        count = round(_HELD_OUT * len(labelled))
        training, held_out = labelled[count:], labelled[:count]
    scored = {document.text for document in held_out}
    if repeated := sum(document.text in scored for document in training):
        logger.warning("%d document(s) have the text of a held-out one, and are left out", repeated)
        training = [document for document in training if document.text not in scored]
    if (size := sum(len(each.text) for each in (*training, *held_out))) > MAX_CHARACTERS:
        raise InputError(
            f"the texts have {size:,} characters and the limit is {MAX_CHARACTERS:,}; train on so "
            "much with `korcoref distill --gold`"
        )
    return training, held_out

"""Making a confidence the chance that a link is right, and measuring how far it is from that."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logit

from korcoref.analysis.analysis import Analysis
from korcoref.document import Document
from korcoref.scoring.confidence import calibration_error, judge_confidences
from korcoref.systems.neural.head_linker.decoding import Decoding
from korcoref.training.student import Student

_FEWEST_ANSWERS = 200
# A confidence is rounded to three places. So flat a line keeps the surest ones apart.
_FLAT = 0.25


def calibrate(student: Student, dev: Sequence[tuple[Analysis, Document]]) -> dict[str, float]:
    """Fits Platt scaling for links and for dropped subjects. Returns the error of each on dev."""
    network, errors = student.network, {}
    decoding = network.settings.decoding.model_dump()
    line = {"slope": _FLAT, "shift": 0.0}
    flat = decoding | {name: decoding[name] | line for name in ("links", "subjects")}
    network.settings = network.settings.model_copy(update={"decoding": Decoding.parse(flat)})
    judged = judge_confidences(zip((gold for _, gold in dev), student.answer(dev), strict=True))
    for name, (confidences, is_right) in judged.items():
        if len(confidences) >= _FEWEST_ANSWERS:
            logits = logit(confidences.clip(5e-4, 1 - 5e-4)) / _FLAT
            slope, shift = _fit(logits, is_right)
            decoding[name] |= {"slope": slope, "shift": shift}
            errors[name] = calibration_error(expit(slope * logits + shift), is_right)
    network.settings = network.settings.model_copy(update={"decoding": Decoding.parse(decoding)})
    values = student.description.settings | {"decoding": decoding}
    student.description = replace(student.description, settings=values)
    return errors


def _fit(logits: np.ndarray, is_right: np.ndarray) -> list[float]:
    def loss(line: np.ndarray) -> float:
        return float(-log_expit((line[0] * logits + line[1]) * (2 * is_right - 1)).mean())

    return [
        round(value, 4) for value in minimize(loss, [1, 0], bounds=[(0.05, 5), (-5, 5)]).x.tolist()
    ]

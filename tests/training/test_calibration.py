import numpy as np
import pytest
from scipy.special import expit, logit

import korcoref
from korcoref.scoring.confidence import calibration_error, judge_confidences
from korcoref.training import calibration
from korcoref.training.student import open_student
from tests.training.stories import raw, stories


def test_the_fit_finds_the_line_that_made_the_answers():
    generator = np.random.default_rng(1)
    logits = logit(generator.uniform(0.02, 0.98, 20_000))
    is_right = generator.random(len(logits)) < expit(0.5 * logits - 1)
    assert calibration._fit(logits, is_right) == pytest.approx([0.5, -1], abs=0.05)


def test_the_error_is_the_gap_between_confidence_and_accuracy():
    confidences, is_right = np.array([0.9, 0.9, 0.5, 0.5]), np.array([1, 0, 1, 0])
    assert calibration_error(confidences, is_right) == pytest.approx(0.2)


def links(model, gold):
    return judge_confidences(zip(gold, korcoref.load(model).stream(raw(gold)), strict=True))[
        "links"
    ]


def test_a_saved_model_is_as_sure_as_dev_allows_and_gives_the_same_links(
    base, tmp_path, monkeypatch
):
    monkeypatch.setattr(calibration, "_FEWEST_ANSWERS", 20)
    # Half of these labels deny the link that the model has learned.
    dev = [each.with_clusters(each.clusters[: n % 2]) for n, each in enumerate(stories(0, 40))]
    with open_student(str(base)) as student:
        errors = calibration.calibrate(student, student.analyse(dev))
        student.save(tmp_path)
    (before, was_right), (after, is_right) = links(base, dev), links(tmp_path, dev)
    assert was_right.tolist() == is_right.tolist() and is_right.mean() == 0.5
    assert before.mean() > 0.9 and after.mean() == pytest.approx(0.5, abs=0.03)
    assert errors["links"] == pytest.approx(calibration_error(after, is_right), abs=0.03)


def test_too_few_answers_leave_the_confidence_alone(base):
    with open_student(str(base)) as student:
        decoding = student.network.settings.decoding.model_dump()
        assert calibration.calibrate(student, student.analyse(stories(0, 5))) == {}
        assert student.description.settings["decoding"] == decoding

import json
import pickle
import shutil

import numpy as np
import pytest
from safetensors.torch import load_file

import korcoref as library
from korcoref.training import lessons, teachers
from tests.support import FIXTURES, ROOT
from tests.training.stories import raw, stories

STUDENT = ("--student", ROOT / "experiments/small.jsonnet", "--batch-morphemes", 120)


@pytest.fixture(autouse=True)
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    library.write(raw(stories(0, 20)), "texts.jsonl")
    library.write(stories(20, 26), "dev.jsonl")


def kept_lessons(folder):
    parts = (folder / ".training").glob("*.lessons")
    return [lesson for path in parts for _, lesson in pickle.loads(path.read_bytes())]


def test_a_student_learns_from_raw_texts_and_needs_no_other_file(korcoref, base, tmp_path):
    shutil.copytree(base, "teacher")
    recipe = ("--updates", 80, "--learning-rate", 1e-2, "--dev", "dev.jsonl")
    status, output, errors = korcoref(
        "distill", "--teacher", "teacher", "texts.jsonl", *STUDENT, *recipe, "-o", "student"
    )
    assert status == 0 and "korcoref predict --model student" in output
    assert "labelling: 100%" in errors and "training: 100%" in errors
    record = json.loads((tmp_path / "student/training.json").read_bytes())
    assert [point["updates"] for point in record["dev_scores"]] == [20, 40, 60, 80]
    assert errors.count("dev: {") == 4 and not (tmp_path / "student/.training").exists()
    shutil.rmtree("teacher")
    dev = stories(20, 26)
    scores = library.score(dev, library.load("student").stream(raw(dev)))
    assert scores["conll"] > 0.95 and scores["dropped_subjects"]["f1"] > 0.95


def test_a_head_linker_teaches_probabilities(korcoref, base, tmp_path, interrupt):
    interrupt(0)
    korcoref("distill", "--teacher", base, "texts.jsonl", *STUDENT, "-o", "out")
    labels = [lesson.labels for lesson in kept_lessons(tmp_path / "out")]
    mentions = np.concatenate([each.mention for each in labels])
    assert len(labels) == 20 and ((mentions > 0) & (mentions < 1)).any()
    assert all(each.has_subject_label.all() for each in labels)


@pytest.mark.parametrize("is_start", [True, False])
def test_a_teacher_keeps_its_states_only_for_a_student_that_starts_from_it(
    korcoref, base, tmp_path, interrupt, is_start
):
    interrupt(0)
    start = ("--start", base) * is_start
    korcoref("distill", "--teacher", base, *start, "texts.jsonl", *STUDENT, "-o", "out")
    kept = kept_lessons(tmp_path / "out")
    rows = [0 if lesson.states is None else len(lesson.states) for lesson in kept]
    assert len(kept) == 20 and rows == [len(lesson.inputs.keys) * is_start for lesson in kept]


@pytest.mark.parametrize(
    ("teacher", "subjects"), [("sieve", True), (FIXTURES / "package-v1", False)]
)
def test_any_other_model_teaches_its_answers(korcoref, tmp_path, interrupt, teacher, subjects):
    interrupt(0)
    korcoref("distill", "--teacher", teacher, "texts.jsonl", *STUDENT, "-o", "out")
    labels = [lesson.labels for lesson in kept_lessons(tmp_path / "out")]
    assert len(labels) == 20 and all(set(each.mention) <= {0, 1} for each in labels)
    assert all(each.has_subject_label.any() == subjects for each in labels)


def test_the_labels_of_the_raw_texts_are_not_read(korcoref, base, tmp_path, interrupt):
    library.write(stories(0, 20, links_places=True), "labelled.jsonl")
    found = []
    for name in ("texts", "labelled"):
        interrupt(0)
        korcoref("distill", "--teacher", base, f"{name}.jsonl", *STUDENT, "-o", name)
        found.append([lesson.labels.mention.tolist() for lesson in kept_lessons(tmp_path / name)])
    assert found[0] and found[0] == found[1]


def test_a_stopped_run_repeats_no_work_and_ends_as_an_unbroken_one(
    korcoref, base, interrupt, monkeypatch, tmp_path
):
    monkeypatch.setattr(lessons, "_CHARACTERS_A_PART", 200)
    arguments = ("distill", "--teacher", base, "texts.jsonl", "--gold", "dev.jsonl", *STUDENT)
    arguments += ("--updates", 8, "--dev", "dev.jsonl")
    korcoref(*arguments, "-o", "whole")
    steps = interrupt(5)
    assert korcoref(*arguments, "-o", "broken")[0] == 130
    monkeypatch.setattr(teachers, "_with_probabilities", lambda *_: pytest.fail("labelled again"))
    assert korcoref(*arguments, "-o", "broken")[0] == 0 and sum(steps) == 8
    first, second = (load_file(f"{folder}/weights.safetensors") for folder in ("whole", "broken"))
    assert all(first[name].equal(second[name]) for name in first)
    records = [(tmp_path / folder / "training.json").read_text() for folder in ("whole", "broken")]
    assert records[0] == records[1]


def test_a_run_with_other_labels_does_not_take_the_checkpoint(korcoref, interrupt):
    arguments = ("distill", "--gold", "dev.jsonl", *STUDENT, "--updates", 4, "-o", "out")
    steps = interrupt(2)
    assert korcoref(*arguments)[0] == 130
    library.write(stories(20, 26, links_places=True), "dev.jsonl")
    assert korcoref(*arguments)[0] == 0 and sum(steps) == 2 + 4


def test_workers_make_the_same_model(korcoref, base):
    arguments = ("distill", "--teacher", base, "texts.jsonl", *STUDENT, "--updates", 2)
    for jobs in (1, 2):
        assert korcoref(*arguments, "--jobs", jobs, "-o", jobs)[0] == 0
    first, second = (load_file(f"{jobs}/weights.safetensors") for jobs in (1, 2))
    assert all(first[name].equal(second[name]) for name in first)


def test_the_student_carries_its_teachers_licence_notice(korcoref, base, tmp_path):
    korcoref("export", base, "--notice", "For research only.", "-o", "teacher")
    korcoref("distill", "--teacher", "teacher", "texts.jsonl", *STUDENT, "--updates", 1, "-o", "a")
    assert "For research only." in json.loads((tmp_path / "a/model.json").read_bytes())["notice"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["texts.jsonl"], "give --teacher and texts"),
        (["--teacher", "sieve"], "give --teacher and texts"),
        (["--teacher", "nobody", "texts.jsonl"], "no model is named 'nobody'"),
        (["--gold", "texts.jsonl"], "has no coreference layer"),
        (["--gold", "dev.jsonl", "--gold-share", 0], "nothing to learn from"),
        (["--gold", "dev.jsonl", "--gold-share", 2], "gold_share is 2.0"),
        (["--gold", "dev.jsonl", "--updates", 0], "updates is 0"),
        (["--gold", "dev.jsonl", "--seed", -1], "seed is -1"),
        (["--gold", "dev.jsonl", "--student", FIXTURES / "package-v1"], "must be a head_linker"),
        (["--gold", "dev.jsonl", "--updates", 9, "--learning-rate", 1e30], "no longer finite"),
        (["--gold", "dev.jsonl", "-o", "."], "is not an empty folder"),
    ],
)
def test_bad_input_is_explained(korcoref, tmp_path, arguments, cause):
    status, _, errors = korcoref("distill", *STUDENT, "-o", "out", *arguments)
    assert status == 2 and cause in errors and not (tmp_path / "out/model.json").exists()

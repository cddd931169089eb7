import json
import subprocess
import sys

import pytest

from tests.support import NEURAL_CONFIGS, SEJONG, records, write_lines

HEADPTR, PLUS = NEURAL_CONFIGS[:2]
ONE_EPOCH = json.dumps({"trainer.num_epochs": 1})


def test_train_numbers_its_folder_and_says_the_sample_is_a_demonstration(allennlp, workspace):
    for folder in ("headptr", "headptr-2"):
        assert allennlp("train", HEADPTR, "-o", ONE_EPOCH)[0] == 0
        assert (workspace / "runs" / folder / "model.tar.gz").is_file()
    assert "KORCOREF_CORPUS" in (workspace / "runs/headptr/out.log").read_text("utf-8")


def test_training_recovers(allennlp, workspace):
    assert allennlp("train", HEADPTR, "-o", ONE_EPOCH)[0] == 0
    config = workspace / "runs/headptr/config.json"
    config.write_text(config.read_text().replace('"num_epochs": 1', '"num_epochs": 2'))
    assert allennlp("train", HEADPTR, "--recover")[0] == 0
    assert json.loads((workspace / "runs/headptr/metrics.json").read_text())["epoch"] == 1


@pytest.mark.parametrize(
    ("variables", "overrides", "advice"),
    [
        ({"CORPUS": "ecmtt"}, {}, "Set KORCOREF_CORPUS to sample, "),
        ({"CORPUS": "experiments"}, {}, "has no train file"),
        ({"CORPUS": "ecmt", "DATA": "."}, {}, "set KORCOREF_DATA"),
        ({"ENCODER": "./no/such/folder"}, {}, "Set KORCOREF_ENCODER"),
        ({"PROFILE": "gpu"}, {}, "use one of: cpu, paper, tiny"),
        ({"SEED": "x"}, {}, "use a whole number"),
        ({}, {"model.network.rnn.cell": "rnn"}, "'sru', 'lstm' or 'gru'"),
        ({}, {"model.network.rnn.size": 0}, "rnn.size is 0"),
        ({}, {"model.network.hiden": 3}, "hiden is not a setting"),
    ],
)
def test_bad_settings_say_what_to_do(
    allennlp, workspace, monkeypatch, variables, overrides, advice
):
    for name, value in variables.items():
        monkeypatch.setenv(f"KORCOREF_{name}", value)
    status, _, errors = allennlp("train", HEADPTR, "-o", json.dumps(overrides))
    assert status == 2 and advice in errors.splitlines()[-1]
    assert not (workspace / "runs/headptr").exists()


@pytest.mark.parametrize("name", [*NEURAL_CONFIGS, "baselines/sieve.jsonnet"])
def test_log_evaluate_and_score_give_one_value(allennlp, korcoref, trained, tmp_path, name):
    archive = trained(name) / "model.tar.gz"
    logged = json.loads((trained(name) / "metrics.json").read_text())["best_validation_conll"]
    evaluated = records(allennlp("evaluate", archive, "sample:dev")[1])[-1]["conll"]
    korcoref("predict", "sample:dev", "--model", archive, "-o", tmp_path / "out")
    scored = json.loads(korcoref("score", "sample:dev", tmp_path / "out", "--json")[1])["conll"]
    assert logged == pytest.approx(evaluated) == scored


def test_both_predict_commands_write_the_same(allennlp, korcoref, trained, tmp_path):
    archive = trained(PLUS) / "model.tar.gz"
    inputs = write_lines(tmp_path / "in", {"text": SEJONG, "url": "u"}, {"txt": ""}, {"text": ""})
    status, shown, errors = allennlp("predict", archive, inputs, "--output-file", tmp_path / "out")
    assert status == 2 and "line 2" in errors and "세종대왕" in shown
    written = (tmp_path / "out").read_text("utf-8")
    assert written == korcoref("predict", inputs, "--model", archive)[1]
    assert [bool(record["clusters"]) for record in records(written)] == [True, False]


def test_the_registered_predictor(trained):
    from allennlp.predictors import Predictor

    import korcoref

    archive = trained(PLUS) / "model.tar.gz"
    record = Predictor.from_path(archive).predict(SEJONG)
    found = [[mention["text"] for mention in cluster] for cluster in record["clusters"]]
    assert found == [[m.text for m in c] for c in korcoref.load(archive)(SEJONG).clusters]


def test_two_workers_score_uneven_documents_as_one_does(allennlp, workspace, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    overrides = {
        "distributed": {"cuda_devices": [-1, -1]},
        "trainer.num_epochs": 1,
        "validation_dataset_reader.max_instances": 5,
    }
    command = [
        sys.executable,
        "-m",
        "allennlp",
        "train",
        PLUS,
        "-s",
        "run",
        "-o",
        json.dumps(overrides),
    ]
    subprocess.run(command, check=True, capture_output=True)
    logged = json.loads((workspace / "run/metrics.json").read_text())["best_validation_conll"]
    alone = records(allennlp("evaluate", "run/model.tar.gz", "sample:dev")[1])[-1]["conll"]
    assert logged == pytest.approx(alone) and alone > 0

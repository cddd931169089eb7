import json
import shutil

import pytest
from safetensors.torch import load_file

import korcoref as library
from korcoref.training import adapt
from tests.support import FIXTURES, ROOT, marked
from tests.training.stories import raw, stories

QUICK = ("--epochs", 60, "--learning-rate", 1e-2)


@pytest.fixture(autouse=True)
def labels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(adapt, "_BATCH_MORPHEMES", 400)
    library.write(stories(0, 20, links_places=True), "labels.jsonl")
    library.write(stories(20, 26, links_places=True), "dev.jsonl")


def conll(model, gold):
    return 100 * library.score(gold, library.load(model).stream(raw(gold)))["conll"]


def test_it_learns_a_new_convention_and_prints_the_scores_of_both_models(korcoref, base):
    arguments = ("labels.jsonl", "--model", base, "--dev", "dev.jsonl", "-o", "mine", *QUICK)
    status, output, errors = korcoref("adapt", *arguments, "--json")
    result, dev = json.loads(output), list(library.read("dev.jsonl"))
    assert status == 0 and (result["training"], result["held_out"]) == (20, 6)
    assert result["before"]["conll"] == pytest.approx(conll(base, dev), abs=0.01)
    assert result["after"]["conll"] == pytest.approx(conll("mine", dev), abs=0.01)
    assert result["before"]["conll"] < 70 and result["after"]["conll"] > 95
    assert result["after"]["dropped_subjects"] > 95
    assert "training: 100%" in errors and "korcoref predict --model mine" in errors


def test_it_holds_out_a_fifth_and_keeps_the_encoder_and_the_notice(korcoref, base, tmp_path):
    shutil.copytree(base, "noted")
    record = json.loads((base / "model.json").read_bytes()) | {"notice": "For research only."}
    (tmp_path / "noted/model.json").write_text(json.dumps(record))
    _, output, _ = korcoref("adapt", "labels.jsonl", "--model", "noted", "-o", "mine")
    assert "Trained on 16 documents, and scored on 4 others." in output and " before, " in output
    assert json.loads((tmp_path / "mine/model.json").read_bytes()) == record
    old, new = (load_file(f"{folder}/weights.safetensors") for folder in ("noted", "mine"))
    changed = {name.partition(".")[0] for name in old if not old[name].equal(new[name])}
    assert changed == {"scorer"} and not (tmp_path / "mine/.training").exists()


def test_a_model_that_holds_its_encoder(korcoref, base, monkeypatch):
    # In float32, so that every CPU starts from the same model.
    monkeypatch.setattr("torch.cpu._is_avx512_bf16_supported", lambda: False)
    student = ("--student", ROOT / "experiments/small.jsonnet", "--updates", 1)
    korcoref("distill", "--gold", "labels.jsonl", *student, "--batch-morphemes", 50, "-o", "start")
    arguments = ("labels.jsonl", "--model", "start", "--dev", "dev.jsonl", "-o", "mine", *QUICK)
    assert korcoref("adapt", *arguments)[0] == 0
    shutil.rmtree("start")
    assert conll("mine", list(library.read("dev.jsonl"))) > 95


@pytest.mark.parametrize("name", ["package-v1", "archive-v1.tar.gz", "archive-c2f-v1.tar.gz"])
def test_any_saved_network_can_be_adapted(korcoref, name):
    arguments = ("labels.jsonl", "--model", FIXTURES / name, "--dev", "dev.jsonl", "--epochs", 2)
    result = json.loads(korcoref("adapt", *arguments, "-o", "mine", "--json")[1])
    dev = list(library.read("dev.jsonl"))
    assert result["after"]["conll"] == pytest.approx(conll("mine", dev), abs=0.01)


def test_a_stopped_run_goes_on_and_ends_as_an_unbroken_one(korcoref, base, interrupt):
    arguments = ("adapt", "labels.jsonl", "--model", base, "--epochs", 6, "--json")
    whole = korcoref(*arguments, "-o", "whole")[1]
    steps = interrupt(3)
    assert korcoref(*arguments, "-o", "broken")[0] == 130
    assert korcoref(*arguments, "-o", "broken")[1] == whole and 4 < len(steps) < 9
    first, second = (load_file(f"{folder}/weights.safetensors") for folder in ("whole", "broken"))
    assert all(first[name].equal(second[name]) for name in first)


def test_what_is_not_learned_from_is_counted(korcoref, base, caplog):
    library.write([*stories(18, 22, links_places=True), *raw(stories(0, 3))], "more.jsonl")
    arguments = ("more.jsonl", "--model", base, "--dev", "dev.jsonl", "--epochs", 1, "--json")
    assert json.loads(korcoref("adapt", *arguments, "-o", "mine")[1])["training"] == 2
    assert "3 document(s) have no labels" in caplog.text
    assert "2 document(s) have the text of a held-out one" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("few.jsonl -o out", "2 labelled document(s) are too few"),
        ("raw.jsonl -o out", "has no coreference layer"),
        ("verbs.jsonl --dev dev.jsonl -o out", "nothing to learn from"),
        ("dev.jsonl --dev dev.jsonl -o out", "nothing to learn from"),
        ("labels.jsonl -o .", "is not an empty folder"),
        ("labels.jsonl -o dev.jsonl/out", "Not a directory"),
        ("labels.jsonl -o out --epochs 0", "epochs is 0"),
        ("labels.jsonl -o out --model sieve", "sieve has nothing to train"),
        ("labels.jsonl -o out --model nowhere", "no packaged model"),
    ],
)
def test_bad_input_is_explained_before_any_training(korcoref, base, tmp_path, arguments, cause):
    library.write(stories(0, 2), "few.jsonl")
    library.write(raw(stories(0, 9)), "raw.jsonl")
    library.write([marked("웃었다.").with_clusters([])], "verbs.jsonl")
    status, _, errors = korcoref("adapt", "--model", base, *arguments.split())
    assert status == 2 and cause in errors and "training:" not in errors
    assert not (tmp_path / "out").exists()


def test_too_much_text_is_refused(korcoref, base, monkeypatch):
    monkeypatch.setattr(adapt, "MAX_CHARACTERS", 100)
    status, _, errors = korcoref("adapt", "labels.jsonl", "--model", base, "-o", "out")
    assert status == 2 and "korcoref distill --gold" in errors

import copy
import json
import logging
import math
import shutil
from dataclasses import replace

import pytest
import torch
from allennlp.training.optimizers import make_parameter_groups

import korcoref
from korcoref.core.values import Dependency, Labelled
from korcoref.corpora.sources import load_labelled
from korcoref.plugin.reader import CorefReader
from korcoref.plugin.training import gpu_usage
from tests.support import (
    NEURAL_CONFIGS,
    ROOT,
    SEJONG,
    config_on,
    load_config,
    marked,
    overfitting_config,
    spans,
    train_in_process,
    write_lines,
)

HEADPTR = NEURAL_CONFIGS[0]


def metrics(folder):
    return json.loads((folder / "metrics.json").read_text())


@pytest.mark.parametrize("name", NEURAL_CONFIGS)
def test_five_documents_are_overfitted_and_survive_save_and_load(tmp_path, name):
    gold = load_labelled("sample:train")[:5]
    config = overfitting_config(tmp_path, gold, name)
    if name == HEADPTR:
        config["model"]["network"]["rnn"]["layers"] = 2  # As published.
    else:
        config["trainer"]["learning_rate_scheduler"] = None
    model = train_in_process(config, tmp_path / "run")
    resolver = korcoref.load(tmp_path / "run" / "model.tar.gz")
    predicted = list(resolver.stream(gold))
    assert korcoref.score(gold, predicted)["conll"] > 0.95
    assert predicted == list(replace(resolver, _system=model.link).stream(gold))


@pytest.mark.parametrize("name", NEURAL_CONFIGS)
@pytest.mark.parametrize("setting", ["text", "gold"])
def test_documents_without_clusters_or_nouns_give_a_finite_loss(tmp_path, name, setting):
    sources = ["", "아주 빨리 갔다.", "민수", "[민수]a가 왔다. [그]a는 갔다."]
    gold = [marked(text, str(number)) for number, text in enumerate(sources)]
    train_in_process(config_on(tmp_path, gold, name, setting=setting), tmp_path / "run")
    assert all(
        math.isfinite(metrics(tmp_path / "run")[f"{x}_loss"]) for x in ("training", "validation")
    )


def test_one_seed_gives_one_result_and_another_seed_another(tmp_path, trained):
    def weights(folder):
        return torch.cat([w.flatten() for w in torch.load(folder / "best.th").values()])

    for seed in "12":
        train_in_process(load_config(HEADPTR, seed=seed), tmp_path / seed)
    assert torch.equal(weights(tmp_path / "1"), weights(trained(HEADPTR)))
    assert not torch.equal(weights(tmp_path / "2"), weights(trained(HEADPTR)))


@pytest.mark.parametrize("name", [*NEURAL_CONFIGS, "baselines/sieve.jsonnet"])
def test_text_only_predictions_ignore_every_gold_layer(trained, name):
    resolver = korcoref.load(trained(name))
    for gold in load_labelled("sample:train")[20:30]:
        labels = tuple(Labelled(*mention.span, "PER") for mention in gold.mentions)
        parse = tuple(Dependency(*label[:2], -1, "NP_OBJ") for label in labels)
        layered = replace(gold, entities=labels, speakers=labels, dependencies=parse)
        assert resolver(layered).clusters == resolver(gold.text).clusters


def test_a_long_document_is_cut_for_training_alone(tmp_path, caplog):
    gold = marked("[민수]a가 집에 왔다. [그]a는 밥을 먹었다. " * 150, "long")
    config = config_on(tmp_path, [gold])
    config["trainer"]["num_epochs"] = 1
    options = {k: v for k, v in config["dataset_reader"].items() if k != "type"}
    with caplog.at_level(logging.WARNING):
        assert len(list(CorefReader(**options).read(config["train_data_path"]))) == 2
    assert "is cut into 2 parts" in caplog.text
    train_in_process(config, tmp_path / "run")
    whole = korcoref.score([gold], [korcoref.load(tmp_path / "run")(gold)])
    assert metrics(tmp_path / "run")["best_validation_conll"] == pytest.approx(whole["conll"])


def test_sentence_windows_are_cumulative(tmp_path):
    path = write_lines(tmp_path / "a.jsonl", {"text": "민수가 왔다. " * 4, "clusters": []})
    examples = [i["examples"].metadata for i in CorefReader(max_window=3).read(path)]
    assert [len(example.text.sentences) for example in examples] == [4, 2, 2, 2, 3, 3]
    assert len(list(CorefReader(max_window=3, windows_per_document=2).read(path))) == 3


def test_an_archive_with_its_encoder_needs_no_other_file(tmp_path):
    from transformers import PreTrainedTokenizerFast

    from korcoref.encoders.sources import find_pretrained

    source, folder = find_pretrained("tiny-random"), tmp_path / "encoder"
    source.transformer(2).save_pretrained(folder)
    PreTrainedTokenizerFast(tokenizer_object=source.tokenizer).save_pretrained(folder)
    config = config_on(
        tmp_path, load_labelled("sample:train"), NEURAL_CONFIGS[1], encoder=str(folder)
    )
    model = train_in_process(config, tmp_path / "run")
    shutil.move(tmp_path / "run" / "model.tar.gz", tmp_path / "moved.tar.gz")
    for gone in (folder, tmp_path / "run"):
        shutil.rmtree(gone)
    (tmp_path / "data.jsonl").unlink()
    resolver = korcoref.load(tmp_path / "moved.tar.gz")
    assert spans(resolver(SEJONG)) and resolver(SEJONG) == replace(resolver, _system=model.link)(
        SEJONG
    )


def test_the_paper_profile_has_the_published_values_and_takes_steps(tmp_path):
    config = config_on(
        tmp_path, load_labelled("sample:train")[:2], profile="paper", encoder="tiny-random"
    )
    network, trainer = config["model"]["network"], config["trainer"]
    assert network["rnn"] == {"cell": "sru", "layers": 2, "size": 800, "rescale": True}
    assert (trainer["optimizer"]["lr"], trainer["num_epochs"], network["dropout"]) == (
        5e-5,
        70,
        0.1,
    )
    trainer["num_epochs"] = config["data_loader"]["batches_per_epoch"] = 1
    network["rnn"]["size"] = 16
    groups = copy.deepcopy(trainer["optimizer"]["parameter_groups"])
    model = train_in_process(config, tmp_path / "run")
    assert math.isfinite(metrics(tmp_path / "run")["training_loss"])
    assert all(
        weight.requires_grad for weight in model.network.inputs.encoder.embedded.parameters()
    )
    groups = make_parameter_groups(list(model.named_parameters()), groups)
    assert groups[0]["lr"] > 5e-5
    assert set(groups[1]["params"]) == set(model.network.inputs.encoder.parameters())


@pytest.mark.parametrize("profile", ["cpu", "paper"])
def test_every_config_is_valid(tmp_path, profile):
    from korcoref.core.configs import bundled_files
    from korcoref.systems.neural.registry import parse_settings

    names = [
        n for n in bundled_files() if n.suffix == ".jsonnet" and n.stem not in ("tables", "sieve")
    ]
    assert len(names) > 25
    # In one file, since jsonnet takes longer to start than to read a config.
    imports = ", ".join(f"import {json.dumps(str(ROOT / name))}" for name in names)
    (tmp_path / "all.jsonnet").write_text(f"[{imports}]")
    for config in load_config(tmp_path / "all.jsonnet", profile=profile):
        assert parse_settings(config["model"]["type"], config["model"]["network"])


@pytest.mark.parametrize(("last_epoch", "peak"), [(200, 300), (400, 400)])
def test_the_gpu_peak_is_that_of_the_fullest_epoch(tmp_path, monkeypatch, last_epoch, peak):
    """The GPU is made up: the trainer reads its counter before each epoch, and we after all."""
    readings = iter({0: megabytes * 2**20} for megabytes in (100, 300))
    monkeypatch.setattr("allennlp.common.util.peak_gpu_memory", lambda: next(readings))
    monkeypatch.setattr(
        "korcoref.systems.neural.gpu.usage", lambda _: {"gpu_peak_megabytes": last_epoch}
    )
    model = train_in_process("experiments/headptr.jsonnet", tmp_path)
    assert gpu_usage(model, tmp_path) == {"gpu_peak_megabytes": peak}

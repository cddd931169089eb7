"""What AllenNLP's users expect a config to take."""

import json

import pytest
import torch

import korcoref
from korcoref.systems.neural.registry import build_network
from tests.support import SEJONG, analyse, load_config, train_in_process

HEADPTR = "experiments/headptr.jsonnet"


def test_parts_by_registered_name_train_and_load(tmp_path):
    config = load_config(HEADPTR)
    config["trainer"]["num_epochs"] = 1
    config["model"]["network"] |= {
        "rnn": {"type": "lstm", "hidden_size": 6, "bidirectional": True},
        "attention": {"type": "bilinear", "use_input_biases": True},
        "inputs": {"embedder": {"type": "embedding", "embedding_dim": 4}},
    }
    model = train_in_process(config, tmp_path)
    built = {type(module).__name__ for module in model.modules()}
    assert {"LstmSeq2SeqEncoder", "BilinearMatrixAttention", "Embedding"} <= built
    assert not {"Sru", "Encoder"} & built
    loaded, text = korcoref.load(tmp_path)._system.network, analyse(SEJONG)
    torch.testing.assert_close(loaded(text).entity, model.network(text).entity)


def test_a_span_ranker_takes_a_transformer_for_its_rnn():
    network = load_config("baselines/e2e.jsonnet")["model"]["network"]
    network["rnn"] = {"type": "pytorch_transformer", "num_layers": 1, "num_attention_heads": 2}
    assert build_network("span_ranker", network)(analyse(SEJONG)).antecedent.isfinite().all()


@pytest.mark.parametrize(
    ("rnn", "message"),
    [
        ({"type": "lsmt"}, "lsmt not in acceptable choices"),
        ({"type": "lstm"}, "hidden_size"),
        ({"type": "os.mkdir"}, "would run code"),
        ({"type": "compose", "encoders": ["os.mkdir"]}, "would run code"),
        ({"cell": "lstm", "layers": 1}, r"model\.network\.rnn\.size is missing"),
    ],
)
def test_a_wrong_part_is_explained(rnn, message):
    network = load_config(HEADPTR)["model"]["network"] | {"rnn": rnn}
    with pytest.raises(korcoref.InputError, match=message):
        build_network("head_pointer", network)


def test_initializer_regularizer_parameter_groups_and_training_f1(tmp_path):
    config = load_config("experiments/headptr_plus.jsonnet")
    config["model"] |= {
        "initializer": {"regexes": [["detector.bias", {"type": "constant", "val": 0.25}]]},
        "regularizer": {"regexes": [["detector.bias", {"type": "l2", "alpha": 2}]]},
        "score_training": True,
    }
    config["trainer"]["num_epochs"] = 1
    config["trainer"]["optimizer"]["parameter_groups"] = [[["detector.bias"], {"lr": 0}]]
    train_in_process(config, tmp_path)
    metrics = json.loads((tmp_path / "metrics.json").read_text())
    assert korcoref.load(tmp_path)._system.network.finder.detector.bias.tolist() == [0.25] * 2
    assert metrics["training_reg_loss"] == pytest.approx(2 * 2 * 0.25**2)
    assert 0 < metrics["training_conll"] != metrics["validation_conll"]

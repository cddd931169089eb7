import json
import subprocess
import sys

import pytest
import torch
import transformers
from safetensors.torch import load_file

import korcoref as package
from korcoref.encoders.encoder import Encoder, EncoderSettings
from korcoref.pretrain import training
from korcoref.pretrain.examples import SentencePairs
from tests.support import NEURAL_CONFIGS, SEJONG, analyse, load_config, train_in_process

TINY = ("sample:train", "--preset", "tiny")


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    from korcoref.cli.main import main

    folder = tmp_path_factory.mktemp("pretrained") / "encoder"
    assert main(["pretrain", *TINY, "-o", str(folder)]) == 0
    return folder


def weights(folder):
    return transformers.AutoModel.from_pretrained(folder).embeddings.word_embeddings.weight


def test_the_result_is_an_ordinary_folder_that_knows_its_input(encoder):
    tokenizer = transformers.AutoTokenizer.from_pretrained(encoder)
    assert tokenizer.tokenize("그/NP 는/JX") == ["그/NP_", "는/JX_"]
    assert Encoder(EncoderSettings(name=str(encoder))).input_mode == "morph_pos"
    assert not (encoder / "unfinished").exists()


@pytest.mark.parametrize("name", NEURAL_CONFIGS)
def test_every_network_trains_and_predicts_on_it(encoder, tmp_path, name):
    config = load_config(name, encoder=str(encoder))
    config["trainer"]["num_epochs"] = 1
    train_in_process(config, tmp_path)
    assert json.loads((tmp_path / "metrics.json").read_text())["training_loss"] > 0
    assert package.load(tmp_path / "model.tar.gz")(SEJONG).text == SEJONG


def test_a_stopped_run_resumes_from_its_checkpoint(korcoref, encoder, tmp_path, monkeypatch):
    fetch, seen = SentencePairs.__getitem__, []

    def stop_midway(self, number):
        if len(self) == 160 and number == 100:
            raise KeyboardInterrupt
        return fetch(self, number)

    monkeypatch.setattr(SentencePairs, "__getitem__", stop_midway)
    assert korcoref("pretrain", *TINY, "-o", tmp_path)[0] == 130
    assert "other text or options" in korcoref("pretrain", *TINY, "--seed", 2, "-o", tmp_path)[2]
    monkeypatch.setattr(SentencePairs, "__getitem__", fetch)
    step = training._Trainer.training_step
    monkeypatch.setattr(training._Trainer, "training_step", lambda *a: seen.append(1) or step(*a))
    status, output, _ = korcoref("pretrain", *TINY, "-o", tmp_path)
    assert status == 0 and set(json.loads(output)) == {"held_out_loss", "unigram_loss"}
    assert 0 < len(seen) <= 10
    assert weights(tmp_path).shape == weights(encoder).shape


def test_an_encoder_is_trained_further(korcoref, encoder, tmp_path):
    assert korcoref("pretrain", *TINY, "--encoder", encoder, "-o", tmp_path)[0] == 0
    assert 0 < (weights(tmp_path) - weights(encoder)).abs().max() < 0.01
    assert Encoder(EncoderSettings(name=str(tmp_path))).input_mode == "morph_pos"


def test_no_steps_leave_the_starting_weights(korcoref, encoder, tmp_path):
    assert korcoref("pretrain", *TINY, "--steps", 0, "-o", tmp_path)[0] == 0
    assert not load_file(tmp_path / "model.safetensors")["cls.predictions.bias"].any()
    assert load_file(encoder / "model.safetensors")["cls.predictions.bias"].any()


def test_more_processes_than_gpus_are_explained(korcoref, tmp_path, monkeypatch):
    monkeypatch.setenv("LOCAL_WORLD_SIZE", "2")
    monkeypatch.setattr("torch.cuda.device_count", lambda: 1)
    status, _, errors = korcoref("pretrain", *TINY, "-o", tmp_path)
    assert status == 2 and "2 processes need a GPU each, and this machine has 1" in errors


def test_it_runs_under_torchrun(tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2"]
    command = [*launcher, "--master-addr", "127.0.0.1", "-m", "korcoref", "pretrain", *TINY]
    done = subprocess.run([*command, "-o", tmp_path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    assert done.stdout.count("held_out_loss") == 1 and (tmp_path / "model.safetensors").is_file()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n\n", "no text"),
        ("This is English. " * 99, "not Korean"),
        ("민수가 왔다. " * 99, "--vocabulary-size of"),
    ],
    ids=["empty", "english", "little"],
)
def test_unusable_text_is_explained(korcoref, tmp_path, text, cause):
    (tmp_path / "text").write_text(text, encoding="utf-8")
    status, _, errors = korcoref("pretrain", tmp_path / "text", "-o", tmp_path / "out")
    assert status == 2 and cause in errors


def test_a_korbert_folder_loads_and_a_morpheme_is_its_first_piece(tmp_path):
    entries = "[PAD] [UNK] [CLS] [SEP] [MASK] 세종 대왕/NNP_ 은/JX_ 가/VV_ ㄴ다/EF_".split()
    config = transformers.BertConfig(
        vocab_size=10,
        hidden_size=8,
        num_hidden_layers=1,
        num_attention_heads=1,
        intermediate_size=8,
    )
    torch.save(transformers.BertForPreTraining(config).state_dict(), tmp_path / "pytorch_model.bin")
    config.to_json_file(tmp_path / "bert_config.json")
    lines = ["n_iters=10000", "max_length=16", *(f"{entry}\t1" for entry in entries)]
    (tmp_path / "vocab.korean_morp.list").write_text("\n".join(lines), encoding="utf-8")
    text = analyse("세종대왕은 간다")
    tagged = [("세종대왕", "NNP"), ("은", "JX"), ("가", "VV"), ("ᆫ다", "EF")]
    morphemes = tuple(package.Morpheme(n, n + 1, *pair) for n, pair in enumerate(tagged))
    text = type(text)(text.raw, morphemes, (), [], [])
    loaded = Encoder(EncoderSettings(name=str(tmp_path)))
    assert loaded.pieces(text).ids.tolist() == [5, 6, 7, 8, 9]
    assert loaded.pieces(text).first.tolist() == [0, 2, 3, 4]
    assert loaded(text).shape == (4, 8)

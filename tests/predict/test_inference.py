import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file

import korcoref
from korcoref.corpora.sources import load_labelled
from korcoref.encoders.cpu import int8
from korcoref.encoders.cpu.packed import PackedTransformer, weight_names
from korcoref.encoders.cpu.weights import FileWeights, LoadedWeights
from korcoref.encoders.transformer import plain_run
from korcoref.predict.inference import Inference
from tests.support import NEURAL_CONFIGS, records, spans, write_lines

WINDOWS = [torch.arange(2, 2 + length) % 50 + 2 for length in (1, 7, 60, 33)]
TEXTS = ["", "네", *(document.text for document in load_labelled("sample:dev"))]
needs_int8 = pytest.mark.skipif(not int8.is_available(), reason="this torch has no int8 kernel")


def small(kind="bert"):
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_attention_heads": 4, "intermediate_size": 128}
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=60, num_hidden_layers=3, initializer_range=0.1, **sizes
    )
    return transformers.AutoModelForMaskedLM.from_config(config).eval().requires_grad_(False)


def flat(results):
    return torch.cat([state for states in results for state in states])


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlm-roberta"])
def test_packed_windows_from_a_file_equal_the_librarys_model(kind, tmp_path):
    model = small(kind)
    model.save_pretrained(tmp_path)
    weights = FileWeights.holding(tmp_path / "model.safetensors", weight_names(3))
    packed = PackedTransformer(model.config, weights, [3, 1], None)
    expected = plain_run(model.base_model, [3, 1])(WINDOWS)
    torch.testing.assert_close(flat(packed(WINDOWS)), flat(expected), atol=1e-4, rtol=0)


def test_a_file_that_is_cut_damaged_or_in_half_precision_is_not_read_directly(tmp_path):
    small().save_pretrained(tmp_path)
    path = tmp_path / "model.safetensors"
    whole = path.read_bytes()
    save_file({name: w.half() for name, w in load_file(path).items()}, tmp_path / "half")
    for content in (whole[: len(whole) // 2], b"not a header", (tmp_path / "half").read_bytes()):
        path.write_bytes(content)
        assert FileWeights.holding(path, weight_names(3)) is None


@needs_int8
def test_int8_is_close_to_float32_and_the_same_in_any_batch():
    model = small()
    weights = LoadedWeights(model.base_model.state_dict())
    exact, quick = (PackedTransformer(model.config, weights, [3], s) for s in (None, WINDOWS[2]))
    together, expected = flat(quick(WINDOWS)), flat(exact(WINDOWS))
    assert torch.equal(together, flat([quick([window])[0] for window in WINDOWS]))
    assert 0 < (together - expected).norm() / expected.norm() < 0.05


@pytest.mark.parametrize(
    "precision", ["float32", pytest.param("int8", marks=needs_int8), "bfloat16"]
)
@pytest.mark.parametrize("config", NEURAL_CONFIGS)
def test_a_batch_gives_each_text_its_own_clusters(trained, config, precision):
    resolver = korcoref.load(trained(config), precision=precision)
    batched = resolver.stream(TEXTS, batch_size=5)
    assert [spans(found) for found in batched] == [spans(resolver(text)) for text in TEXTS]


def test_an_open_ended_source_is_not_read_ahead(trained):
    resolver, source = korcoref.load(trained(NEURAL_CONFIGS[1])), iter(TEXTS)
    resolver._system.batch_size = 32
    next(resolver.stream(source))
    assert next(source) == TEXTS[1]


@needs_int8
def test_an_archive_is_float32_unless_asked(trained, korcoref, allennlp, tmp_path):
    from korcoref import load

    archive = trained(NEURAL_CONFIGS[1]) / "model.tar.gz"
    assert load(archive)._system.precision == "float32"
    korcoref("export", archive, "-o", tmp_path / "model", "--precision", "int8")
    assert load(tmp_path / "model")._system.precision == "int8"
    source = write_lines(tmp_path / "in.jsonl", *({"text": text} for text in TEXTS))
    options = ("--precision", "int8", "--batch-size", 3, "--output-file", tmp_path / "out")
    assert allennlp("predict", archive, source, *options)[0] == 0
    ours = records(korcoref("predict", source, "--model", tmp_path / "model")[1])
    assert records((tmp_path / "out").read_text("utf-8")) == ours


@needs_int8
def test_allennlp_predict_batches_a_file_in_int8(trained, allennlp, tmp_path, monkeypatch):
    sizes = []
    archive = trained(NEURAL_CONFIGS[1]) / "model.tar.gz"
    monkeypatch.setattr(Inference, "read_ahead", lambda self, texts: sizes.append(len(texts)))
    source = write_lines(tmp_path / "in.jsonl", *({"text": text} for text in TEXTS))
    assert allennlp("predict", archive, source, "--precision", "int8")[0] == 0
    assert sizes == [len(TEXTS)]


def test_without_int8_there_is_one_warning_and_float32(
    trained, korcoref, tmp_path, monkeypatch, caplog
):
    from korcoref import InputError, load

    korcoref("export", trained(NEURAL_CONFIGS[1]), "-o", tmp_path, "--precision", "int8")
    monkeypatch.setattr(int8, "is_available", lambda: False)
    for model, precision in [(tmp_path, None), (tmp_path, "int8"), ("sieve", "int8")]:
        caplog.clear()
        resolver = load(model, precision=precision)
        list(resolver.stream(TEXTS))
        assert ["int8" in message for message in caplog.messages] == [True]
        assert model == "sieve" or resolver._system.precision == "float32"
    with pytest.raises(InputError, match="use one of: float32"):
        load(tmp_path, precision="int4")

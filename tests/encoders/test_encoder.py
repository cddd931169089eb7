import pytest
import torch

from korcoref import InputError
from korcoref.encoders.encoder import Encoder, EncoderSettings
from korcoref.encoders.pooling import pool
from tests.support import analyse


def encoder(**settings):
    return Encoder(EncoderSettings(**{"name": "tiny-random", **settings}))


def test_a_text_longer_than_the_window_is_encoded_to_its_end():
    one, other = (analyse("민수가 왔다. " * 60 + last) for last in ("그는 웃었다", "그는 울었다"))
    vectors = encoder()(one)
    assert vectors.shape == (len(one), 32)
    assert not torch.allclose(vectors[-1], encoder()(other)[-1])


def test_morphemes_pool_the_pieces_that_overlap_them():
    pieces = encoder().pieces(analyse("민수는 의사다. 난"))
    pooled = pool(pieces, torch.arange(8.0)[:, None])[:, 0]
    assert pooled.tolist() == [0.5, 2, 3.5, 5, 5, 6, 7, 7]


def test_the_cache_is_keyed_by_input_and_survives_a_cut_file(tmp_path, monkeypatch):
    monkeypatch.setenv("KORCOREF_CACHE", str(tmp_path))
    text, writer = analyse("민수가 왔다"), encoder()
    expected = writer(text)
    assert not list(tmp_path.iterdir())  # Prediction writes nothing.
    writer.use_cache = True
    writer(analyse(text.raw))
    (file,) = tmp_path.rglob("*.npy")
    reader = encoder()
    reader.use_cache = True
    assert torch.equal(reader(text), expected)
    assert "frozen_transformer" not in vars(reader)
    assert not torch.equal(reader(analyse("민수가 갔다")), expected)
    file.write_bytes(file.read_bytes()[:200])
    assert torch.equal(reader(text), expected)
    other = encoder(window=16)
    other.use_cache = True
    other(text)
    assert len(list((tmp_path / "encoder").iterdir())) == 2


def test_only_a_fine_tuned_or_embedded_encoder_is_saved():
    assert list(encoder().state_dict()) == ["mix"]
    assert len(encoder(embed=True).state_dict()) > 1
    tuned = encoder(fine_tune=True)
    tuned(analyse("민수가 왔다")).square().sum().backward()
    assert tuned.embedded.embeddings.word_embeddings.weight.grad.any()


def test_gradient_checkpointing_runs_a_layer_again_for_the_same_gradient():
    def step(**settings):
        torch.manual_seed(1)
        tuned, calls = encoder(fine_tune=True, **settings).train(), []
        tuned.embedded.encoder.layer[0].attention.register_forward_pre_hook(
            lambda *_: calls.append(1)
        )
        tuned(analyse("민수가 왔다"))[:, 0].sum().backward()
        return len(calls), tuned.embedded.embeddings.word_embeddings.weight.grad

    (once, expected), (twice, gradient) = step(), step(gradient_checkpointing=True)
    assert (once, twice) == (1, 2)
    assert expected.any() and torch.equal(gradient, expected)


def test_windows_read_together_as_on_a_gpu_give_the_same_vectors(monkeypatch):
    text, windowed, shapes = analyse("민수가 왔다. 그는 웃었다. " * 9), encoder(window=32), []
    expected = windowed(analyse(text.raw))
    monkeypatch.setattr("korcoref.encoders.transformer._CPU_PIECES_A_CALL", 120)
    windowed.transformer().register_forward_pre_hook(
        lambda _, __, keywords: shapes.append(keywords["input_ids"].shape), with_kwargs=True
    )
    assert torch.allclose(windowed(text), expected, atol=1e-5)
    assert [windows for windows, _ in shapes] == [4, 3]


def test_a_missing_encoder_or_layer_says_what_to_do(tmp_path):
    with pytest.raises(InputError, match="Set KORCOREF_ENCODER"):
        encoder(name=str(tmp_path / "absent"))
    with pytest.raises(InputError, match="has layers 1 to 2"):
        encoder(layers=[8])
